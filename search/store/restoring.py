"""Merging what a backup holds into the library."""

from collections.abc import Sequence
from typing import NamedTuple

from paperdeck.search.store.catalog import Follow
from paperdeck.search.store.change import Change
from paperdeck.search.store.database import Database
from paperdeck.search.store.ids import ID_LENGTH
from paperdeck.search.store.marks import TimedMarks, unite_marks
from paperdeck.search.store.origins import Origin, completed, read_origins, shared_out, write_origins
from paperdeck.search.store.papers import paper_number
from paperdeck.search.store.pins import Pin, pin_name
from paperdeck.search.store.staging import digest_of
from paperdeck.seeds.paper.correction import combined
from paperdeck.seeds.paper.paper import fullness
from paperdeck.seeds.paper.record import Record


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
    """Give it the pins first, then the papers, and then call `publish`."""

    def __init__(self, database: Database, change: Change) -> None:
        self._database, self._change, self._stage = database, change, change.stage
        self._decided = {pin.digest for pin in change.pins}
        self._pinned: dict[str, int] = {}  # a record of the library for each id in the backup's pins
        self._papers: list[tuple[SavedPaper, int]] = []  # each with a record of its paper here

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
        described = sorted(
            (record for record in saved.records if not record.role), key=fullness, reverse=True
        )
        record = self._record_here(saved.id, described)
        if record is None or stage.owner[record] not in change.before.sourced:
            numbers = change.take_in(described, record)
            record = record or numbers[0]
        if name := stage.names.get(record):
            stage.names[record] = saved.id
            change.alias(name[:ID_LENGTH], record)
        change.alias(saved.id, record)
        self._attach(saved, record)
        attached = [digest_of(each) for each in saved.records if each.role]
        origins = completed(saved.origins, saved.marks.marks, attached, digest_of(described[0]))
        self._papers.append((saved._replace(origins=origins), record))

    def _record_here(self, paper_id: str, records: Sequence[Record]) -> int | None:
        """Find the paper by its records before its id, which another library may have split differently."""
        known = (self._stage.known(digest_of(record)) for record in records)
        if record := next(filter(None, known), None) or self._pinned.get(paper_id):
            return record
        by_id = self._stage.described(paper_number(self._database, paper_id) or 0)
        return by_id[0] if by_id else None

    def _attach(self, saved: SavedPaper, record: int) -> None:
        """Attach the records whose role is free. A correction here gains the fields that it lacks."""
        stage = self._stage
        homes = {digest: stage.known(origin.record) for origin in saved.origins for digest in origin.attached}
        for arriving in saved.records:
            if not arriving.role:
                continue
            home = homes.get(digest_of(arriving)) or record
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
        arriving: list[tuple[int, Origin]] = []
        for saved, record in self._papers:
            placed = [
                (paper_of[self._stage.known(origin.record) or record], origin._replace(paper=0))
                for origin in saved.origins
            ]
            if len(papers := {paper for paper, _ in placed}) > 1:
                shares += shared_out(saved.marks, placed).items()
            else:
                shares.append((min(papers, default=paper_of[record]), saved.marks))
            arriving += placed
        unite_marks(self._database, shares)
        origins = read_origins(self._database, {paper for paper, _ in arriving})
        for paper, origin in arriving:
            origins.setdefault(paper, []).append(origin)
        write_origins(self._database, origins)
