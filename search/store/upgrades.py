"""What each step of schema.py does to the rows that an earlier release stored."""

import json
from sqlite3 import Connection

from paperdeck.search.store.identity import Identity
from paperdeck.search.store.locations import public_location
from paperdeck.search.store.packing import pack, united, unpack
from paperdeck.seeds.paper.record import Record


def upgrade_rows(sqlite: Connection, version: int) -> None:
    """Bring the rows up to this format, once its tables are there."""
    if version == 2:
        _date_papers(sqlite)
        _list_papers(sqlite)
        _renew_sources(sqlite)
        _recompute_keys(sqlite)


def _date_papers(sqlite: Connection) -> None:
    """Take each paper to have arrived when the earliest of its sources was last read."""
    [(stamps,)] = sqlite.execute("SELECT stamps FROM catalog")
    added = [0.0] * len(unpack(stamps, "q"))
    for updated, papers in sqlite.execute("SELECT updated, papers FROM sources ORDER BY updated DESC"):
        for paper in unpack(papers):
            if paper < len(added):
                added[paper] = updated
    sqlite.execute("UPDATE catalog SET added = ?", [pack(added, "d")])


def _list_papers(sqlite: Connection) -> None:
    sources = sqlite.execute("SELECT number, kind, papers FROM sources ORDER BY number").fetchall()
    members = [(pack(sorted(unpack(papers))), number) for number, _, papers in sources]
    sqlite.executemany("UPDATE sources SET members = ? WHERE number = ?", members)
    sourced = united(unpack(papers) for _, kind, papers in sources if kind != "starter")
    sqlite.execute("UPDATE catalog SET sourced = ?", [pack(sourced)])


def _renew_sources(sqlite: Connection) -> None:
    """Have each source read afresh next time, since more is read from it now, and forget passwords."""
    sources = sqlite.execute("SELECT number, location, validators FROM sources WHERE kind != 'starter'")
    for number, location, validators in sources.fetchall():
        public = public_location(json.loads(location))
        # A download's other validators, such as its limit, do not say whether it has changed.
        kept = {
            name: value for name, value in json.loads(validators).items() if name not in ("stat", "files")
        }
        sqlite.execute(
            "UPDATE sources SET location = ?, validators = ? WHERE number = ?",
            [json.dumps(public), json.dumps(kept), number],
        )


def _recompute_keys(sqlite: Connection) -> None:
    keys = [
        (pack(Identity(Record.from_dict(json.loads(text))).keys()), number)
        for number, text in sqlite.execute("SELECT number, json FROM records")
    ]
    sqlite.executemany("UPDATE fingerprints SET keys = ? WHERE record = ?", keys)
