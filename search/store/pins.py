"""The reader's merges and splits: which paper a record belongs to, whatever the rules say.

A pin knows its record by content, so it outlives the record's source and can be carried in a backup.
"""

from collections.abc import Iterable
from typing import NamedTuple

from paperdeck.search.store.database import Database
from paperdeck.search.store.identity import Identity


class Pin(NamedTuple):
    digest: int  # of the whole record
    name: str  # still finds the record when only its lesser fields have changed
    paper: int  # below zero for records, known from a backup, that are yet to be a paper here


def pin_name(identity: Identity) -> str:
    venue = (identity.record.venue or "").encode("utf-8", "replace").decode()
    return f"{identity.name} {venue}"


def read_pins(database: Database) -> list[Pin]:
    return [Pin(*row) for row in database.rows("SELECT digest, name, paper FROM pins")]


def replace_pins(database: Database, before: Iterable[Pin], after: Iterable[Pin]) -> None:
    """Store the difference between two lists of pins. Call it within `writing`."""
    old, new = set(before), set(after)
    database.run_many("DELETE FROM pins WHERE digest = ?", [(pin.digest,) for pin in old - new])
    database.run_many("REPLACE INTO pins VALUES (?, ?, ?)", sorted(new - old))
