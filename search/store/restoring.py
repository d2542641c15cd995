"""Merging what a backup holds into the library."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from paperdeck.search.store.catalog import Follow
from paperdeck.search.store.change import Change
from paperdeck.search.store.database import Database
from paperdeck.search.store.identity import Identity, may_be_edit, same_paper
from paperdeck.search.store.ids import ID_LENGTH
from paperdeck.search.store.marks import NO_MARKS, TimedMarks, read_marks, unite_marks
from paperdeck.search.store.origins import (
    Origin,
    completed,
    marks_beyond,
    read_origins,
    shared_out,
    write_origins,
)
from paperdeck.search.store.papers import paper_number
from paperdeck.search.store.pins import Pin, pin_name
from paperdeck.search.store.staging import digest_of
from paperdeck.seeds.paper.correction import combined
from paperdeck.seeds.paper.paper import fullness
from paperdeck.seeds.paper.record import Record

Placed = list[tuple[int, Origin]]  # each origin with the number of its record in this library


class SavedPaper(NamedTuple):
    id: str
    records: list[Record]
    marks: TimedMarks
    origins: list[Origin]


class SavedPins(NamedTuple):
    """The records that the reader has made one paper."""

    id: str  # empty if they are yet to be a paper
    records: list[tuple[int, str]]  # the digest and the name of each


class Restorer:
    """Merges a backup into the library. Give it the pins, then the papers, and then call `publish`."""

    def __init__(self, database: Database, change: Change) -> None:
        self._database, self._change, self._stage = database, change, change.stage
        self._decided = {pin.digest for pin in change.pins}
        self._decided_papers = {pin.paper for pin in change.pins}
        self._pinned: dict[str, int] = {}  # a record of the library for each id in the backup's pins
        self._marks: list[tuple[TimedMarks, Placed]] = []

    def pin(self, saved: SavedPins) -> None:
        """Repeat a merge or a split, unless the reader has decided about these records here too."""
        records = [record for digest, name in saved.records if (record := self._find(digest, name))]
        digests = [*(digest for digest, _ in saved.records), *(self._stage.digests[n] for n in records)]
        if not self._decided.isdisjoint(digests):
            return
        self._decided.update(digests)
        owners = sorted({self._stage.owner[record] for record in records})
        ids = self._database.rows_for("SELECT id, number FROM papers WHERE number IN ({})", owners)
        pin = self._change.arrange(records, dict(ids).get(saved.id))
        self._change.pins += [Pin(digest, name, pin) for digest, name in saved.records]
        if records and saved.id:
            self._pinned[saved.id] = records[0]
            self._change.alias(saved.id, records[0])

    def _find(self, digest: int, name: str) -> int | None:
        stage = self._stage
        if record := stage.known(digest):
            return record
        paper = paper_number(self._database, name[:ID_LENGTH]) or 0
        named = [record for record in stage.described(paper) if pin_name(stage.identity(record)) == name]
        return named[0] if len(named) == 1 else None

    def take_in(self, saved: SavedPaper) -> None:
        """Take in a marked paper. Its records count only where no source gives any."""
        stage, change = self._stage, self._change
        ranked = sorted((each for each in saved.records if not each.role), key=fullness, reverse=True)
        described = {digest_of(each): each for each in ranked}
        attached = [digest_of(each) for each in saved.records if each.role]
        origins = completed(saved.origins, saved.marks.marks, attached, list(described))
        record = self._record_here(saved.id, described)
        shown = {origin.record: described[origin.record] for origin in origins}
        if record and stage.owner[record] in self._decided_papers:
            homes = {digest: self._home(each, record, len(ranked) > 1) for digest, each in shown.items()}
        elif record and change.before.sources_of(stage.owner[record]):
            homes = {digest: self._home(each, record, False) for digest, each in shown.items()}
        else:
            homes = dict(zip(described, change.take_in(described.values(), record), strict=True))
            record = record or next(iter(homes.values()))
        if name := stage.names.get(record):
            stage.names[record] = saved.id
            change.alias(name[:ID_LENGTH], record)
        change.alias(saved.id, record)
        placed = [(homes[origin.record], origin) for origin in origins]
        self._attach(saved.records, placed)
        self._marks.append((saved.marks, placed))

    def _record_here(self, paper_id: str, by_digest: Mapping[int, Record]) -> int | None:
        """Find the paper by its records before its id, which another library may have split differently."""
        known = map(self._stage.known, by_digest)
        if record := next(filter(None, known), None) or self._pinned.get(paper_id):
            return record
        by_id = self._stage.described(paper_number(self._database, paper_id) or 0)
        saved = list(map(Identity, by_digest.values()))
        if by_id and not _only_namesakes(saved, list(map(self._stage.identity, by_id))):
            return by_id[0]
        return None

    def _home(self, saved: Record, near: int, may_be_split: bool) -> int:
        """Return the record that stands for a saved one now: itself, or its like in the paper of `near`."""
        stage = self._stage
        if record := stage.known(digest_of(saved)):
            return record
        records = stage.described(stage.owner[near])
        if len(records) == 1 and not may_be_split:
            return near
        identity = Identity(saved)
        for is_like in (same_paper, may_be_edit):
            if like := [record for record in records if is_like(identity, stage.identity(record))]:
                return like[0]
        # The rules look for it among all papers. If they fail, it becomes a paper, which loses nothing.
        return self._change.take_in([saved])[0] if may_be_split else near

    def _attach(self, records: Sequence[Record], placed: Placed) -> None:
        """Attach the records whose role is free. A correction here gains the fields that it lacks."""
        stage = self._stage
        homes = {digest: record for record, origin in placed for digest in origin.attached}
        for arriving in records:
            if not arriving.role:
                continue
            home = homes[digest_of(arriving)]
            paper = stage.owner.get(home, 0)
            here = [
                stage.identity(n).record for n in stage.attached(paper) if stage.roles[n] == arriving.role
            ]
            if not here:
                self._change.take_in([arriving], home)
            elif arriving.role == "correction":
                here.sort(key=fullness, reverse=True)
                if (both := combined([*here, arriving])) != combined(here):
                    self._change.attach(paper, "correction", both)

    def publish(self, follows: Sequence[Follow]) -> None:
        def commit() -> None:
            self._restore_marks()
            self._database.run_many("INSERT OR IGNORE INTO follows VALUES (?, ?, ?)", follows)

        self._change.publish(also=commit)

    def _restore_marks(self) -> None:
        """Give each mark to the paper that has the record it was made on, in case of a split since."""
        paper_of, shares = self._change.paper_of, list[tuple[int, TimedMarks]]()
        arriving: Placed = []
        for marks, by_record in self._marks:
            placed = [(paper_of[record], origin) for record, origin in by_record]
            if len(papers := {paper for paper, _ in placed}) > 1:
                shares += shared_out(marks, placed).items()
            else:
                shares += [(paper, marks) for paper in papers]
            arriving += by_record
        papers = {paper for paper, _ in shares}
        had, origins = read_marks(self._database, papers), read_origins(self._database, papers)
        unite_marks(self._database, shares)
        for record, origin in arriving:
            # The library knows best where the marks that it has already were made.
            new = marks_beyond(origin.marks, [had.get(paper_of[record], NO_MARKS).marks])
            if new or origin.attached:
                origin = Origin(self._stage.digests[record], new, origin.attached)
                origins.setdefault(paper_of[record], []).append(origin)
        write_origins(self._database, origins)


def _only_namesakes(saved: Sequence[Identity], here: Sequence[Identity]) -> bool:
    """Say whether these are two papers that were given one id, as one title in two journals can be."""
    pairs = list(product(saved, here))
    if any(same_paper(*pair) or may_be_edit(*pair) for pair in pairs):
        return False
    return any(one.name == other.name for one, other in pairs)
