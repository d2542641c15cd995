"""From a change's groups of records to its papers: which number each has, and which records it keeps."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import chain

from paperdeck.search.store.database import Database
from paperdeck.search.store.ids import Namer
from paperdeck.search.store.inheritance import Division
from paperdeck.search.store.inventory import Numbering
from paperdeck.search.store.marks import read_marks
from paperdeck.search.store.readings import Readings
from paperdeck.search.store.sorting import Sorter
from paperdeck.search.store.staging import Stage


class Reviser:
    """Turns a change's groups of records into numbered papers."""

    def __init__(self, database: Database, stage: Stage, sorter: Sorter, readings: Readings) -> None:
        self._database, self._stage, self._sorter, self._readings = database, stage, sorter, readings
        self.attached: dict[int, int] = {}  # for each newly attached record, a record of its paper
        self.detached: set[int] = set()
        # The rest is filled in by `revise`.
        self.paper_of = Numbering(stage.owner.by_row())  # by record
        self.revised: dict[int, Sequence[int]] = {}  # the papers whose records change
        self.orphans: set[int] = set()  # those that are left with no source
        self.pinned: dict[int, int] = {}  # the `Pin.paper` that each of the reader's papers had
        self.parted_from: dict[int, int] = {}
        self.merges: Mapping[int, int] = {}
        self.divided: Mapping[int, Division] = {}

    def revise(self, divisions: Mapping[int, Division], held: Container[int]) -> Namer:
        """Work out the papers, and return the namer with their new ids. `held` is every sourced record."""
        stage, groups, readings = self._stage, self._sorter.groups, self._readings
        self.divided = divisions
        self._place_attached()
        names = {n: stage.identity(n).name for paper in divisions for n in stage.described(paper)}
        namer = Namer(self._database, stage.papers, [*stage.names.values(), *names.values()])
        self.merges = namer.merges
        promised = {pin for pin in groups.pinned.values() if pin > 0}
        namer.reserve(promised)
        returned = defaultdict(list)
        for paper, record in chain.from_iterable(each.returned.items() for each in divisions.values()):
            if paper not in promised:
                returned[groups.of(record)[0]].append(paper)
                namer.reserve([paper])
        deck, done = readings.starter_deck(), set[int]()
        for record in chain(
            *(readings.records[name] for name in readings.written),
            stage.arrivals,
            (record for record in readings.released if record not in held),
            self.detached,
            *map(stage.described, sorted(self._sorter.disturbed)),
        ):
            if record not in done:
                done.update(group := groups.of(record))
                paper = self._number(namer, group, returned.get(group[0], ()), names)
                for member in group:
                    self.paper_of[member] = paper
                self._choose_records(paper, group, held, deck)
        return namer

    def _place_attached(self) -> None:
        """Put each attached record with its paper. Most have had no part in matching."""
        stage = self._stage
        homes = {n: stage.described(stage.owner[n])[0] for n in stage.roles if n in stage.owner}
        for division in self.divided.values():
            homes |= division.attached
        for record, home in (homes | self.attached).items():
            self._sorter.groups.move(record, home)

    def _number(
        self, namer: Namer, group: Sequence[int], returned: Sequence[int], names: Mapping[int, str]
    ) -> int:
        stage, groups = self._stage, self._sorter.groups
        owners = {stage.owner[record] for record in group if record in stage.owner}
        left = {
            paper
            for paper in owners
            if paper in self.divided and not groups.together(group[0], self.divided[paper].keeper)
        }
        arriving = [stage.names[record] for record in group if record in stage.names]
        papers = [*sorted(owners - left), *sorted(returned)]
        if (pin := groups.pin_of(group[0])) and pin > 0:
            papers.insert(0, pin)
        if not left:
            paper = namer.paper_for(papers, arriving, reviving=not (pin and papers))
        else:
            whole = min(left)
            ours = [names[record] for record in group if record in names]
            theirs = [names[record] for record in stage.described(whole) if record not in group]
            paper = namer.part_of(whole, papers, ours, theirs)
            namer.paper_for([paper], arriving, reviving=False)
            if paper not in stage.papers:
                self.parted_from[paper] = whole
        if pin:
            self.pinned[paper] = pin
        return paper

    def _choose_records(self, paper: int, group: Sequence[int], held: Container[int], deck: set[int]) -> None:
        stage = self._stage
        records = [record for record in group if record not in self.detached]
        sourced = [record for record in group if record in held]
        # A record with no source gives way to one that has a source, but not to the starter deck's.
        if len(sourced) < len(records) and not deck.issuperset(sourced):
            spared = self._spared(group) if paper in self.pinned else ()
            records = [n for n in records if n in held or n in stage.roles or n in spared]
        if not sourced:
            self.orphans.add(paper)
        if paper not in stage.papers or sorted(records) != sorted(stage.papers[paper]):
            self.revised[paper] = records

    def _spared(self, group: Sequence[int]) -> set[int]:
        """Return the records that a marked and pinned paper keeps, so that it can be split again."""
        owners = {self._stage.owner[record] for record in group if record in self._stage.owner}
        marked = any(timed.marks for timed in read_marks(self._database, owners).values())
        if not (marked or any(self._stage.roles.get(record) == "correction" for record in group)):
            return set()
        return {record for record in group if record in self._stage.owner} - self._sorter.successors.keys()

    def corrected(self) -> set[int]:
        """Return the papers that have a correction."""
        return {
            self.paper_of[record]
            for record, role in self._stage.roles.items()
            if role == "correction" and record in self.paper_of and record not in self.detached
        }

    def reshaped(self) -> list[int]:
        """Return the known papers that merge, part, or change in any of their records."""
        papers = {*self.revised, *self.merges, *self.merges.values(), *self.divided}
        return sorted(papers & self._stage.papers.keys())
