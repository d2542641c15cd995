"""Rows on their way into the library, and out of it. No reader sees either."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import ROWS_A_STATEMENT, ROWS_A_TRANSACTION, Database
from paperdeck.search.store.identity import Identity
from paperdeck.search.store.marks import marked_papers
from paperdeck.search.store.packing import pack, unpack
from paperdeck.search.store.papers import read_records
from paperdeck.seeds.paper.record import Record, Role

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Stage:
    """Writes rows that no reader sees yet. Only the holder of the change lock may use it."""

    def __init__(self, database: Database, catalog: Catalog) -> None:
        self._database = database
        self.revisions = {
            (paper, stamp): unpack(records) for paper, stamp, records in self._scan("revisions", "paper")
        }
        self.papers = {
            paper: records
            for (paper, stamp), records in self.revisions.items()
            if catalog.stamp(paper) == stamp
        }
        self.owner = {record: paper for paper, records in self.papers.items() for record in records}
        self.digests: dict[int, int] = {}
        self._known_keys: dict[int, bytes] = {}
        self._by_digest: dict[int, int] = {}
        self.roles: dict[int, Role] = {}  # of the records that are attached to a paper
        for record, digest, keys, role in self._scan("fingerprints", "record"):
            self.digests[record] = digest
            if role:
                self.roles[record] = role
            if record in self.owner:
                self._known_keys[record], self._by_digest[digest] = keys, record
        self.arrivals: dict[int, Sequence[int]] = {}  # the keys of each record that is new to the library
        self.names: dict[int, str] = {}
        self._last = database.value("SELECT seq FROM sqlite_sequence WHERE name = 'records'") or 0
        self._pending: list[tuple[int, str]] = []
        self.identity = lru_cache(maxsize=2000)(self._read_identity)

    def is_sound(self, catalog: Catalog, held: Iterable[int]) -> bool:
        """Check that every paper is there, the marked ones too, and every record that a source holds."""
        return (
            len(self.papers) == len(catalog.stamps) - catalog.stamps.count(0)
            and self.papers.keys() >= set(marked_papers(self._database))
            and self._known_keys.keys() == self.owner.keys() >= set(held)
        )

    def described(self, paper: int) -> list[int]:
        """Return the paper's records that came from a source."""
        return [record for record in self.papers.get(paper, ()) if record not in self.roles]

    def attached(self, paper: int) -> list[int]:
        return [record for record in self.papers.get(paper, ()) if record in self.roles]

    def compared(self, paper: int) -> Sequence[int]:
        """Return the paper's records that take part in finding duplicates."""
        records = self.papers[paper]
        if len(records) == 1:
            return records
        return [record for record in records if self.roles.get(record) in (None, "lookup")]

    def known(self, digest: int) -> int | None:
        """Return the record from a source that has this digest, if the library had it before the change."""
        record = self._by_digest.get(digest)
        return record if record in self.owner and record not in self.roles else None

    def _scan(self, table: str, key: str) -> Iterator[Any]:
        last = self._database.value(f"SELECT max({key}) FROM {table}") or 0
        for start in range(0, last + 1, ROWS_A_TRANSACTION):
            sql = f"SELECT * FROM {table} WHERE {key} >= ? AND {key} < ?"
            yield from self._database.rows(sql, start, start + ROWS_A_TRANSACTION)

    def add(self, record: Record) -> int:
        """Stage a record and return its number. One that the library has already keeps its own.

        An attached record is always new, since two papers can be given the same correction.
        """
        content = _content(record)
        digest = _digest(content)
        if record.role or digest not in self._by_digest:
            self._last = number = self._last + 1
            identity = Identity(record)
            self._by_digest[digest], self.digests[number] = number, digest
            self.arrivals[number] = ()
            if record.role in (None, "lookup"):
                self.arrivals[number] = unpack(pack(identity.keys()))
            if record.role:
                self.roles[number] = record.role
            else:
                self.names[number] = identity.name
            self._pending.append((number, content.decode()))
            if len(self._pending) >= ROWS_A_STATEMENT:
                self.flush()
        return self._by_digest[digest]

    def flush(self) -> None:
        fingerprints = [
            (n, self.digests[n], pack(self.arrivals[n]), self.roles.get(n, "")) for n, _ in self._pending
        ]
        with self._database.writing():
            self._database.run_many("INSERT INTO records VALUES (?, ?)", self._pending)
            self._database.run_many("INSERT INTO fingerprints VALUES (?, ?, ?, ?)", fingerprints)
        self._pending.clear()

    def discard(self, records: Iterable[int]) -> None:
        """Leave flushed arrivals out of the change, as when their file proves unreadable half way."""
        for record in records:
            del self.arrivals[record], self.names[record]

    def known_keys(self) -> Iterator[tuple[int, Sequence[int]]]:
        with self._database.decoding("a record's keys"):
            for record, keys in self._known_keys.items():
                yield record, unpack(keys)

    def _read_identity(self, number: int) -> Identity:
        if self._pending and number >= self._pending[0][0]:
            self.flush()
        if not (found := read_records(self._database, [number])):
            raise self._database.damaged("a record is missing")
        return Identity(found[number])

    def add_revisions(self, papers: Mapping[int, Sequence[int]]) -> dict[int, int]:
        """Store each paper as these records, and return its stamp.

        A stamp depends only on the id and the content, so no copy of an index can mistake one revision
        for another.
        """
        ids = dict(
            self._database.rows_for("SELECT number, id FROM papers WHERE number IN ({})", list(papers))
        )
        stamps = {}
        for paper, records in papers.items():
            content = pack(sorted(self.digests[record] for record in records), "q")
            stamps[paper] = _digest(ids[paper].encode() + content) or 1
        rows = [(paper, stamp, pack(papers[paper])) for paper, stamp in sorted(stamps.items())]
        self._database.run_in_steps("REPLACE INTO revisions VALUES (?, ?, ?)", rows)
        self.revisions.update(((paper, stamp), unpack(records)) for paper, stamp, records in rows)
        return stamps

    def sweep(self, catalog: Catalog) -> None:
        """Delete what the catalog does not use, whether it was replaced or never published."""
        unused = [key for key in self.revisions if catalog.stamp(key[0]) != key[1]]
        self._database.run_in_steps("DELETE FROM revisions WHERE paper = ? AND stamp = ?", unused)
        used = _records_of(
            held for (paper, stamp), held in self.revisions.items() if catalog.stamp(paper) == stamp
        )
        garbage = [(record,) for record in self.digests if record not in used]
        # Fingerprints go last: they are how a later sweep finds the records, if this one is cut short.
        self._database.run_in_steps("DELETE FROM records WHERE number = ?", garbage, ROWS_A_STATEMENT)
        self._database.run_in_steps("DELETE FROM fingerprints WHERE record = ?", garbage)


def _records_of(groups: Iterable[Sequence[int]]) -> set[int]:
    return {record for group in groups for record in group}


def digest_of(record: Record) -> int:
    """Return a number that stands for the record's whole content, in any library."""
    return _digest(_content(record))


def _content(record: Record) -> bytes:
    return _encode(record.to_dict()).encode("utf-8", "replace")


def _digest(content: bytes) -> int:
    return int.from_bytes(blake2b(content, digest_size=8).digest(), "little", signed=True)
