"""One change to the library's papers: staged in short transactions, then published at once."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.lock import locked
from paperdeck.search.runtime.progress import Progress
from paperdeck.search.store.catalog import Catalog, Follow, Source, unique_name
from paperdeck.search.store.database import Database
from paperdeck.search.store.grouping import Groups
from paperdeck.search.store.ids import ID_LENGTH, Namer
from paperdeck.search.store.marks import TimedMarks, move_marks, unite_marks
from paperdeck.search.store.packing import pack, unpack
from paperdeck.search.store.papers import paper_number
from paperdeck.search.store.staging import Stage
from paperdeck.seeds.paper.record import Record, Role

# Which of a source's earlier records stay. "others" are those of the papers that it does not list now.
Keep = Literal["none", "others", "all"]


@contextmanager
def changing(database: Database, progress: Progress) -> Iterator["Change"]:
    """Take the change lock and begin a change. Unless `publish` is reached, the library stays as it was."""
    lock = database.path.with_suffix(".lock")
    with locked(lock, lambda: progress("Waiting for another paperdeck", 0, None)):
        change = Change(database)
        try:
            yield change
        except Exception:
            change.sweep()
            raise
        change.sweep()  # Not on Ctrl-C, which should be prompt: the next change sweeps for it.


class _Restored(NamedTuple):
    ids: Sequence[str]
    record: int
    marks: TimedMarks


class Change:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.before = Catalog.read(database)
        with database.decoding("a paper"):
            self._stage = Stage(database, self.before)
            rows = database.rows("SELECT name, records FROM sources")
            self._records: dict[str, Sequence[int]] = {name: unpack(records) for name, records in rows}
        # A sweep deletes whatever seems unused, which in a damaged library could be anything.
        if not self._stage.is_sound(self.before, chain.from_iterable(self._records.values())):
            raise database.damaged("its tables disagree")
        self._groups = Groups(self._stage.papers.values(), self._stage.identity)
        self._released: set[int] = set()  # records that a source has let go of
        self._dropped: list[Source] = []
        self._written: Source | None = None
        self._previous: Sequence[int] = ()  # the written source's records until now
        self._keep: Keep = "none"
        self._restored: list[_Restored] = []
        self._detached: set[int] = set()
        self._follows: list[Follow] = []
        self._paper_of = dict(self._stage.owner)

    def drop(self, source: Source) -> None:
        self._released.update(self._records.pop(source.name))
        self._dropped.append(source)

    def write(self, source: Source, records: Iterable[Record], keep: Keep = "none") -> None:
        """Make these the source's records."""
        earlier = self.before.at(source.kind, source.location)
        name = earlier.name if earlier else unique_name(source.name, self._records)
        self._previous, self._keep = self._records.get(name, ()), keep
        self._records[name] = list(dict.fromkeys(map(self._stage.add, records)))
        self._released.update(self._previous)
        self._written = replace(
            source,
            name=name,
            updated=time.time(),
            papers=earlier.papers if earlier else (),
            mine=source.mine or bool(earlier and earlier.mine),
        )

    def attach(self, paper: int, role: Role, record: Record | None) -> None:
        """Pin a record to a paper in place of its earlier one of that role. None only removes that."""
        records = self._stage.papers[paper]
        earlier = [number for number in records if self._stage.roles.get(number) == role]
        self._detached.update(earlier)
        self._released.update(earlier)
        if record is not None:
            self._groups.unite(records[0], self._stage.add(record.with_role(role)))

    def follow(self, follows: Iterable[Follow]) -> None:
        """Take in a backup's follows. One whose name is in use is left out."""
        self._follows += follows

    def distrust(self) -> None:
        """Have the written source read again next time, so that its bad records are reported again."""
        assert self._written
        self._written = replace(self._written, validators={})

    def restore(self, paper_id: str, records: Sequence[Record], marks: TimedMarks) -> None:
        """Take in a marked paper from a backup. Its records count only where no source gives any."""
        paper = paper_number(self._database, paper_id) or 0
        numbers = list(self._stage.papers.get(paper, ()))
        if paper not in self.before.sourced:
            numbers += [self._stage.add(record) for record in records if not record.role]
        roles = {self._stage.roles.get(number) for number in self._groups.of(numbers[0])}
        numbers += [self._stage.add(record) for record in records if record.role and record.role not in roles]
        for number in numbers:
            if number in self._stage.arrivals:
                self._groups.unite(numbers[0], number)
        ids = [paper_id]
        if name := self._stage.names.get(numbers[0]):
            self._stage.names[numbers[0]] = paper_id
            ids.append(name[:ID_LENGTH])
        self._restored.append(_Restored(ids, numbers[0], marks))

    def publish(self) -> Catalog:
        self._stage.flush()
        self._groups.match(self._stage.arrivals, self._stage.known_keys())
        self._keep_earlier()
        held = set(chain.from_iterable(self._records.values()))
        self._follow_edits(held)
        namer = Namer(self._database, self._stage.papers, self._stage.names.values())
        revised, orphans = self._revise(namer, held)
        for restored in self._restored:
            for paper_id in restored.ids:
                namer.alias(paper_id, self._paper_of[restored.record])
        namer.stage()
        stamps = list(self.before.stamps)
        stamps += [0] * (max(revised, default=0) + 1 - len(stamps))
        for paper, stamp in self._stage.add_revisions(revised).items():
            stamps[paper] = stamp
        for paper in namer.merges:
            if paper < len(stamps):
                stamps[paper] = 0
        self._commit(stamps, orphans, namer.merges)
        return Catalog.read(self._database)

    def sweep(self) -> None:
        with suppress(LibraryError):  # What stays behind is invisible, and the next change tries again.
            self._stage.sweep(Catalog.read(self._database))

    def _keep_earlier(self) -> None:
        if self._written is None or self._keep == "none":
            return
        records, earlier = self._records[self._written.name], self._previous
        if self._keep == "others":
            listed = {self._groups.of(record)[0] for record in records}
            earlier = [record for record in earlier if self._groups.of(record)[0] not in listed]
        self._records[self._written.name] = list(dict.fromkeys(chain(records, earlier)))

    def _follow_edits(self, held: set[int]) -> None:
        if self._written is None or not self._previous:
            return
        # A group is known by its first record.
        now = {self._groups.of(record)[0]: record for record in self._records[self._written.name]}
        then = {self._groups.of(record)[0]: record for record in self._previous}
        leaving = [record for group, record in then.items() if group not in now]
        arriving = [record for group, record in now.items() if group not in then]
        self._groups.follow_edits(leaving, arriving, held)

    def _revise(self, namer: Namer, held: set[int]) -> tuple[dict[int, Sequence[int]], list[int]]:
        """Return the papers whose records change, and those that are left with no source."""
        stage = self._stage
        starter = self._written if self._written and self._written.kind == "starter" else self.before.starter
        deck = set(self._records[starter.name]) if starter and starter not in self._dropped else set()
        written = self._records[self._written.name] if self._written else ()
        revised: dict[int, Sequence[int]] = {}
        orphans, done = [], set[int]()
        for record in chain(written, stage.arrivals, self._released - held):
            if record in done:
                continue
            group = self._groups.of(record)
            done.update(group)
            members = {stage.owner[other] for other in group if other in stage.owner}
            paper = namer.paper_for(members, [stage.names[other] for other in group if other in stage.names])
            self._paper_of.update(dict.fromkeys(group, paper))
            # A record with no source gives way to one that has a source, but not to the starter deck's.
            sourced = [other for other in group if other in held]
            records = [other for other in group if other not in self._detached]
            if not deck.issuperset(sourced):
                records = [other for other in records if other in held or other in stage.roles]
            if not sourced:
                orphans.append(paper)
            if sorted(records) != sorted(stage.papers.get(paper, ())):
                revised[paper] = records
        return revised, orphans

    def _commit(self, stamps: list[int], orphans: list[int], merges: dict[int, int]) -> None:
        database, packed = self._database, bytearray(pack(stamps, "q"))
        sources = self._source_rows(merges)
        corrected = {
            self._paper_of[record]
            for record, role in self._stage.roles.items()
            if role == "correction" and record in self._paper_of and record not in self._detached
        }
        reread = self._written and self.before.at(self._written.kind, self._written.location)
        added, refreshed = arrival_times(self.before, stamps, merges), set(self.before.refreshed)
        if reread:
            refreshed.update(n for n, stamp in enumerate(stamps) if stamp and not self.before.stamp(n))
        with database.writing():
            database.run_many(
                "UPDATE papers SET merged_into = ? WHERE number = ?",
                [(into, n) for n, into in merges.items()],
            )
            move_marks(database, merges)
            unite_marks(database, ((self._paper_of[record], marks) for _, record, marks in self._restored))
            # Decided here, so that a mark made while the change was being staged still keeps its paper.
            marked = {paper for (paper,) in database.rows("SELECT paper FROM marks")} if orphans else set()
            for paper in set(orphans) - marked - corrected:
                packed[8 * paper : 8 * paper + 8] = bytes(8)
            database.run_many("DELETE FROM sources WHERE name = ?", [(old.name,) for old in self._dropped])
            database.run_many(
                "INSERT INTO sources (name, kind, location, validators, updated, papers, new_papers, records,"
                " mine) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET validators = ?4,"
                " updated = ?5, papers = ?6, new_papers = ?7, records = ?8, mine = ?9",
                sources,
            )
            database.run_many("INSERT OR IGNORE INTO follows VALUES (?, ?, ?)", self._follows)
            database.rows(
                "UPDATE catalog SET generation = generation + 1, stamps = ?, added = ?, refreshed = ?,"
                " corrected = ?",
                packed,
                pack(added, "d"),
                pack(sorted(refreshed)),
                pack(sorted(corrected)),
            )

    def _source_rows(self, merges: dict[int, int]) -> list[tuple[object, ...]]:
        """Make the rows of the written source, and of every other that holds a merged paper."""
        known = [*self.before.sources, *filter(None, [self.before.starter])] if merges else []
        changed = {
            source.name: source
            for source in known
            if source not in self._dropped and not source.members.isdisjoint(merges)
        }
        if self._written:
            changed[self._written.name] = self._written
        rows: list[tuple[object, ...]] = []
        for source in changed.values():
            records = self._records[source.name]
            papers = dict.fromkeys(self._paper_of[record] for record in records)
            new = [merges.get(paper, paper) for paper in source.new_papers]
            if source is self._written and self.before.at(source.kind, source.location):
                earlier = {merges.get(paper, paper) for paper in source.papers}
                new = [paper for paper in papers if paper not in earlier]
            # The location is stored as JSON because a path need not be valid Unicode.
            place = (source.name, source.kind, json.dumps(source.location), json.dumps(source.validators))
            rows.append(
                (*place, source.updated, pack(papers), pack(dict.fromkeys(new)), pack(records), source.mine)
            )
        return rows


def arrival_times(before: Catalog, stamps: Sequence[int], merges: dict[int, int]) -> list[float]:
    """Return when each paper arrived: now if it is new, and for a merged one the earliest of its times."""
    added, now = [*before.added, *[0] * (len(stamps) - len(before.added))], time.time()
    for paper, stamp in enumerate(stamps):
        if stamp and not before.stamp(paper):
            added[paper] = now
    for paper, into in merges.items():
        if before.stamp(paper):
            added[into] = min(added[into], added[paper])
    return added


def note_mine(database: Database, sources: Iterable[Source]) -> None:
    """Record that these sources are the reader's own library."""
    with database.writing():
        database.run_many("UPDATE sources SET mine = 1 WHERE name = ?", [(each.name,) for each in sources])
        database.rows("UPDATE catalog SET generation = generation + 1")


def note_unchanged(database: Database, source: Source) -> None:
    """Record that a fetch found nothing new."""
    with database.writing():
        database.rows(
            "UPDATE sources SET new_papers = x'', updated = ? WHERE name = ?", time.time(), source.name
        )
        database.rows("UPDATE catalog SET generation = generation + 1")
