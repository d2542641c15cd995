"""One change to the library's papers: staged in short transactions, then published at once."""

import time
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.garbage import no_garbage_collection
from paperdeck.search.runtime.lock import locked
from paperdeck.search.runtime.progress import Progress
from paperdeck.search.store.catalog import Catalog, Source
from paperdeck.search.store.database import Database
from paperdeck.search.store.ids import Namer
from paperdeck.search.store.inheritance import Inheritance
from paperdeck.search.store.inventory import Numbering, end_to_end, packed_once_each
from paperdeck.search.store.packing import pack
from paperdeck.search.store.pins import Pin, pin_name, read_pins, replace_pins
from paperdeck.search.store.readings import Keep, Readings
from paperdeck.search.store.revising import Reviser
from paperdeck.search.store.sorting import Sorter
from paperdeck.search.store.staging import Stage
from paperdeck.seeds.paper.record import Record, Role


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


class Change:
    """Collects additions, removals and arrangements, which `publish` makes visible together."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.before = Catalog.read(database)
        with database.decoding("a paper"):
            self.stage = Stage(database, self.before)
            self._readings = Readings(database, self.before)
        # A sweep deletes whatever seems unused, which in a damaged library could be anything.
        if not self.stage.is_sound(self.before, self._readings.records.values()):
            raise database.damaged("its tables disagree")
        self._pins_before = read_pins(database)
        self.pins = list(self._pins_before)
        self._sorter = Sorter(self.stage, self.pins)
        self._reviser = Reviser(database, self.stage, self._sorter, self._readings)
        self._inheritance = Inheritance(database, self.stage, self._sorter)
        self.paper_of: Mapping[int, int] = self._reviser.paper_of  # by record; complete once published
        self._sourceless: set[int] = set()  # arrivals that are wanted although no source has them
        self._aliases: list[tuple[str, int]] = []

    def drop(self, source: Source) -> None:
        self._readings.drop(source)

    def write(self, source: Source, records: Iterable[Record], keep: Keep = "none") -> str:
        """Make these the source's records, and return its name. If reading them fails, it stays as it was."""
        return self._readings.write(source, self.stage.add(records), keep)

    def distrust(self, name: str) -> None:
        """Have a written source read again next time, so that its bad records are reported again."""
        self._readings.distrust(name)

    def attach(self, paper: int, role: Role, record: Record | None) -> None:
        """Pin a record to a paper in place of its earlier one of that role. None only removes that."""
        self._reviser.detached.update(n for n in self.stage.attached(paper) if self.stage.roles[n] == role)
        if record is not None:
            self.take_in([record.with_role(role)], self.stage.described(paper)[0])

    def take_in(self, records: Iterable[Record], beside: int | None = None) -> list[int]:
        """Stage records that have no source as one paper, that of the record `beside`, and number them."""
        numbers = self.stage.add(records)
        for number in numbers:
            if number in self.stage.arrivals:
                self._sourceless.add(number)
                if number in self.stage.roles:
                    self._reviser.attached[number] = beside or numbers[0]
                if self.stage.roles.get(number) in (None, "lookup"):
                    self._sorter.groups.unite(beside or numbers[0], number)
        return numbers

    def alias(self, paper_id: str, record: int) -> None:
        """Let an id from another library stand for this record's paper, unless it is taken."""
        self._aliases.append((paper_id, record))

    def arrange(self, records: Sequence[int], paper: int | None = None) -> int:
        """Make these records one paper for good, with this number if given. Return their `Pin.paper`."""
        return self._sorter.arrange(records, paper)

    @no_garbage_collection()
    def publish(self, *, pinning: bool = True, also: Callable[[], None] = lambda: None) -> Catalog:
        """Make the change visible. `also` runs in the same transaction.

        Without `pinning`, what was arranged holds for now, and later changes may regroup it.
        """
        stage, readings, sorter = self.stage, self._readings, self._sorter
        stage.flush()
        stage.discard(set(stage.arrivals).difference(readings.just_read(), self._sourceless))
        sorter.match(self.pins, readings.replaced("none"))
        readings.keep_earlier(sorter.groups.of)
        for before, after in readings.replaced("none", "others"):
            sorter.follow_edits(before, after)
        held = Numbering.of(end_to_end(readings.records.values()), 1)  # the records that some source has
        sorter.finish(held)
        namer = self._reviser.revise(self._inheritance.divisions(), held)
        self._keep_cite_keys()
        for paper_id, record in self._aliases:
            namer.alias(paper_id, self.paper_of[record])
        namer.stage()
        if pinning:
            self._pin_revised()
        self._commit(self._stamps(namer.merges), namer, also)
        return Catalog.read(self._database)

    def sweep(self) -> None:
        with suppress(LibraryError):  # What stays behind is invisible, and the next change tries again.
            self.stage.sweep(Catalog.read(self._database))

    def _keep_cite_keys(self) -> None:
        if papers := sorted(paper for paper in self._reviser.revised if paper in self.stage.papers):
            from paperdeck.search.store.cite_keys import KeyKeeper

            KeyKeeper(self._database, self.stage, self._reviser, self._sorter.successors).keep(papers)

    def _pin_revised(self) -> None:
        """Move the pins to the papers that their records are in now, and pin those papers' other records."""
        stage, reviser = self.stage, self._reviser
        moved = {pin: paper for paper, pin in reviser.pinned.items()}
        for paper, into in reviser.merges.items():
            moved.setdefault(paper, into)
        pins = {pin.digest: pin._replace(paper=moved.get(pin.paper, pin.paper)) for pin in self.pins}
        for paper in reviser.pinned:
            for record in reviser.revised.get(paper) or stage.papers[paper]:
                if record not in stage.roles:
                    digest = stage.digests[record]
                    pins[digest] = Pin(digest, pin_name(stage.identity(record)), paper)
        self.pins = list(pins.values())

    def _stamps(self, merges: Mapping[int, int]) -> Sequence[int]:
        stamps, revised = array("q", self.before.stamps), self._reviser.revised
        stamps.extend([0] * (max(revised, default=0) + 1 - len(stamps)))
        for paper, stamp in self.stage.add_revisions(revised):
            stamps[paper] = stamp
        for paper in merges:
            if paper < len(stamps):
                stamps[paper] = 0
        return stamps

    def _commit(self, stamps: Sequence[int], namer: Namer, also: Callable[[], None]) -> None:
        database, reviser, merges = self._database, self._reviser, namer.merges
        sources = self._readings.rows(self.paper_of, merges, reviser.divided)
        packed, corrected, reshaped = bytearray(pack(stamps, "q")), reviser.corrected(), reviser.reshaped()
        lists = pack(self._arrival_times(stamps), "d"), pack(self._refreshed()), pack(sorted(corrected))
        sourced = packed_once_each(self._readings.listed(sources))
        with database.writing():
            namer.commit()
            self._inheritance.commit(reshaped, self.paper_of, merges, reviser.divided)
            also()
            # Decided here, so that a mark made while the change was being staged still keeps its paper.
            if orphans := reviser.orphans - corrected:
                for paper in orphans - {paper for (paper,) in database.rows("SELECT paper FROM marks")}:
                    packed[8 * paper : 8 * paper + 8] = bytes(8)
            replace_pins(database, self._pins_before, self.pins)
            self._readings.commit(sources)
            database.rows(
                "UPDATE catalog SET generation = generation + 1, stamps = ?, added = ?, refreshed = ?,"
                " corrected = ?, sourced = ?",
                packed,
                *lists,
                sourced,
            )

    def _arrival_times(self, stamps: Sequence[int]) -> Sequence[float]:
        """Return when each paper arrived. A merge keeps the earliest time, and a part has its whole's."""
        before, reviser, now = self.before, self._reviser, time.time()
        added = array("d", before.added)
        added.extend([0.0] * (len(stamps) - len(added)))
        for paper in reviser.revised:
            if paper in reviser.parted_from:
                added[paper] = added[paper] or added[reviser.parted_from[paper]]
            elif not before.stamp(paper):
                added[paper] = now
        for paper, into in reviser.merges.items():
            if before.stamp(paper):
                added[into] = min(added[into], added[paper])
        return added

    def _refreshed(self) -> list[int]:
        """Return the papers that have arrived, now or earlier, by a known source being read again."""
        reread = chain.from_iterable(after for _, after in self._readings.replaced("none", "others", "all"))
        papers = {self.paper_of[record] for record in reread} - self._reviser.parted_from.keys()
        earlier = set(self.before.refreshed)
        parts = {part for part, whole in self._reviser.parted_from.items() if whole in earlier}
        return sorted(earlier | parts | {paper for paper in papers if not self.before.stamp(paper)})
