"""Which records are one paper after a change: first as merged or split by hand, then by the rules."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, combinations, count

from paperdeck.search.store.grouping import CANDIDATES_A_KEY, Groups
from paperdeck.search.store.identity import Identity, conflicting_ids
from paperdeck.search.store.pins import Pin, pin_name
from paperdeck.search.store.staging import Stage


class PinnedGroups(Groups):
    """Groups that never unite records which the reader has put in different papers."""

    def __init__(self, papers: Iterable[Sequence[int]], identity: Callable[[int], Identity]) -> None:
        super().__init__(papers, identity)
        self.pinned: dict[int, int] = {}  # each pinned record's `Pin.paper`

    def pin_of(self, record: int) -> int | None:
        if not self.pinned:
            return None
        return next((self.pinned[other] for other in self.of(record) if other in self.pinned), None)

    def unite(self, one: int, other: int) -> None:
        if len({self.pin_of(one), self.pin_of(other)} - {None}) < 2:
            super().unite(one, other)

    def move(self, record: int, beside: int) -> None:
        """Take a record out of its group, and put it in another's."""
        if not self.together(record, beside):
            self.pinned.pop(record, None)
            self.regroup([record])
            self.unite(beside, record)


class Sorter:
    """Sorts one change's records. Call `match`, then `follow_edits` for each source, then `finish`."""

    def __init__(self, stage: Stage, pins: Sequence[Pin]) -> None:
        self._stage, self._pins = stage, pins
        self.groups = PinnedGroups(map(stage.compared, stage.papers.with_several()), stage.identity)
        self.successors: dict[int, int] = {}  # the record that a source has in place of an earlier one
        self.disturbed: set[int] = set()  # the papers whose records may have been parted
        self._doubted: list[int] = []  # records whose edit may have undone what held their paper together
        self._unused_pins = count(min([0, *(pin.paper for pin in pins)]) - 1, -1)
        self._arranged: dict[int, int] = {}
        for paper in {pin.paper for pin in pins} & stage.papers.keys():
            self.groups.pinned.update(dict.fromkeys(stage.compared(paper), paper))

    def arrange(self, records: Sequence[int], paper: int | None) -> int:
        """Make these records one paper, apart from all others so arranged. Return their `Pin.paper`."""
        pin = paper or next(self._unused_pins)
        self._arranged.update(dict.fromkeys(records, pin))
        return pin

    def match(self, pins: Sequence[Pin], replaced: Iterable[tuple[Sequence[int], Sequence[int]]]) -> None:
        """Put each arrival with its paper. `replaced` has each source's records, before and after."""
        stage, groups = self._stage, self.groups
        self._apply_arrangements()
        self._pin_arrivals(pins)
        if groups.pinned and stage.arrivals:
            # A merge may join records that contradict each other, and then nothing would match the whole.
            for records in self._by_pin().values():
                if known := [record for record in records if record in stage.owner]:
                    groups.regroup(known)
        for before, after in replaced if groups.pinned else ():
            self._follow_pinned(_missing(before, after), _missing(after, before))
        groups.match(*stage.shared_keys())
        self._unite_pinned()

    def _apply_arrangements(self) -> None:
        stage, arranged = self._stage, self._arranged
        for record, pin in list(arranged.items()):
            if (paper := stage.owner.get(record)) and paper not in self.disturbed:
                self.disturbed.add(paper)
                for other in stage.compared(paper):
                    self.groups.pinned.pop(other, None)
                    self.groups.regroup([other])
                for other in stage.described(paper):  # One that a backup does not know stays.
                    arranged.setdefault(other, pin)
        self.groups.pinned.update(arranged)

    def _pin_arrivals(self, pins: Sequence[Pin]) -> None:
        by_digest, by_name = {pin.digest: pin.paper for pin in pins}, defaultdict(set)
        for pin in pins:
            by_name[pin.name].add(pin.paper)
        names = {name.partition(" ")[0] for name in by_name}
        for record, name in self._stage.names.items() if pins else ():
            if paper := by_digest.get(self._stage.digests[record]):
                self.groups.pinned.setdefault(record, paper)
            elif name in names and len(papers := by_name[pin_name(self._stage.identity(record))]) == 1:
                self.groups.pinned.setdefault(record, *papers)

    def _by_pin(self) -> dict[int, list[int]]:
        records = defaultdict(list)
        for record, pin in self.groups.pinned.items():
            records[pin].append(record)
        return records

    def _unite_pinned(self) -> None:
        for first, *others in self._by_pin().values():
            for other in others:
                self.groups.unite(first, other)

    def _follow_pinned(self, leaving: list[int], arriving: list[int]) -> None:
        """Follow a pinned record's edit before matching, which might give it to its former paper."""
        pinned = self.groups.pinned
        pairs = self._pairs([old for old in leaving if old in pinned], [n for n in arriving if n in pinned])
        if any(old in pinned and old not in pairs for old in leaving):
            pairs |= self._pairs(_missing(leaving, pairs), _missing(arriving, pairs.values()))
        for old, new in pairs.items():
            if old in pinned and pinned.setdefault(new, pinned[old]) == pinned[old]:
                self.successors[old] = new

    def _pairs(self, leaving: Sequence[int], arriving: Sequence[int]) -> dict[int, int]:
        """Find which arriving record is the edit of which leaving one."""
        if not (leaving and arriving):
            return {}
        old, new = self._by_name(leaving), self._by_name(arriving)
        pairs = {record: new[name] for name, record in old.items() if name in new}
        leaving, arriving = _missing(leaving, pairs), _missing(arriving, pairs.values())
        return pairs | self._edits(leaving, arriving)

    def _edits(self, leaving: Sequence[int], arriving: Sequence[int]) -> dict[int, int]:
        if not (leaving and arriving):
            return {}
        return Groups([], self._stage.identity).follow_edits(leaving, arriving, ())

    def _by_name(self, records: Sequence[int]) -> dict[str, int]:
        holders = defaultdict(list)
        for record in records:
            holders[pin_name(self._stage.identity(record))].append(record)
        return {name: found[0] for name, found in holders.items() if len(found) == 1}

    def follow_edits(self, before: Sequence[int], after: Sequence[int]) -> None:
        """Pair the records that a source has dropped with those that took their place."""
        leaving, arriving = _missing(before, after), _missing(after, before)
        old, new = self._by_group(_missing(leaving, self.successors)), self._by_group(arriving)
        pairs: dict[int, int] = {}
        for group in old.keys() & new.keys():
            if len(old[group]) == len(new[group]) == 1 and not self.groups.pin_of(group):
                pairs[old[group][0]] = new[group][0]
            else:
                pairs |= self._pairs(old[group], new[group])
        was_listed, is_listed = self._by_group(before), self._by_group(after)
        strangers = [records[0] for group, records in new.items() if group not in was_listed]
        pairs |= self._edits([found[0] for group, found in old.items() if group not in is_listed], strangers)
        # A paper that lives on loses a record to another only through a corrected id.
        rest = _missing(chain.from_iterable(old.values()), pairs)
        for record, edit in self._edits(rest, _missing(strangers, pairs.values())).items():
            if self._ids_corrected(record, edit):
                pairs[record] = edit
        for record, edit in pairs.items():
            self.groups.unite(record, edit)
            if self.groups.together(record, edit):
                self.successors[record] = edit
                self._doubted.append(record)

    def _by_group(self, records: Iterable[int]) -> dict[int, list[int]]:
        """Sort records by their group, which is known by its first record."""
        found = defaultdict(list)
        for record in records:
            found[self.groups.of(record)[0]].append(record)
        return found

    def _ids_corrected(self, old: int, new: int) -> bool:
        before, after = self._stage.identity(old).record, self._stage.identity(new).record
        return any(before.get(kind) not in (None, after.get(kind)) for kind in ("doi", "arxiv", "openreview"))

    def finish(self, held: Collection[int]) -> None:
        """Part the records that only an id, now corrected, held together. `held` are those with a source."""
        for edited in self._by_group(self._doubted).values():
            if self.groups.pin_of(edited[0]):
                continue
            records = [record for record in self.groups.of(edited[0]) if record not in self._stage.roles]
            current = [record for record in records if record in held or record not in self.successors]
            if len(current) > 1 and self._in_doubt(edited, current):
                self._sort_anew(edited, records, current, held)

    def _in_doubt(self, edited: Sequence[int], current: Sequence[int]) -> bool:
        if any(self._ids_corrected(record, self.successors[record]) for record in edited):
            return True
        identities = map(self._stage.identity, current[:CANDIDATES_A_KEY])
        return any(conflicting_ids(*pair) for pair in combinations(identities, 2))

    def _sort_anew(
        self, edited: Sequence[int], records: Sequence[int], current: list[int], held: Collection[int]
    ) -> None:
        stage = self._stage
        edits = [self.successors[record] for record in edited]
        for record in current:
            if record not in held:  # A file may have listed the paper twice, and mended both.
                self.successors |= self._edits([record], edits)
        current = [record for record in current if record in held or record not in self.successors]
        papers = {stage.owner[record] for record in records if record in stage.owner}
        untouched = papers - {stage.owner[record] for record in edited}
        self.groups.regroup(current, [stage.described(paper) for paper in untouched])
        for record in _missing(records, current):
            self.groups.move(record, self.successors[record])
        self.disturbed.update(papers)


def _missing(records: Iterable[int], others: Iterable[int]) -> list[int]:
    """Return the records that are not among the others."""
    excluded = set(others)
    return [record for record in records if record not in excluded]
