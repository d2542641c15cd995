"""Starting and ending follows. `Catalog.follows` lists them."""

import time

from paperdeck.search.store.catalog import Catalog, Follow
from paperdeck.search.store.database import Database
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.text import one_line

LONGEST_NAME = 80


def start_following(database: Database, name: str, query: str) -> Follow:
    """Follow a query from now on. A name that is in use takes the new query, and keeps its start."""
    name = one_line(name.encode("utf-8", "replace").decode())
    if not 0 < len(name) <= LONGEST_NAME:
        raise PaperdeckError(f"a follow needs a name of 1 to {LONGEST_NAME} characters")
    with database.writing():
        earlier = _named(database, name) or Follow(name, query, time.time())
        follow = earlier._replace(query=query.encode("utf-8", "replace").decode())
        database.rows("REPLACE INTO follows (name, query, since) VALUES (?, ?, ?)", *follow)
        database.rows("UPDATE catalog SET generation = generation + 1")
    return follow


def stop_following(database: Database, name: str) -> Follow:
    with database.writing():
        if not (follow := _named(database, one_line(name))):
            raise PaperdeckError(f"no follow is called {name!r}: `paperdeck follow` lists them")
        database.rows("DELETE FROM follows WHERE name = ?", follow.name)
        database.rows("UPDATE catalog SET generation = generation + 1")
    return follow


def _named(database: Database, name: str) -> Follow | None:
    follows = Catalog.read(database).follows
    return next((follow for follow in follows if follow.name.casefold() == name.casefold()), None)
