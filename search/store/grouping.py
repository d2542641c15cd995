"""Sorting arriving records into papers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from itertools import pairwise

from paperdeck.search.store.identity import (
    AGREEING,
    Identity,
    conflicting_ids,
    may_be_edit,
    may_unite,
    overlap,
    respelt,
    same_paper,
)

# A key that many papers share is boilerplate: comparing them all would take quadratic time.
CANDIDATES_A_KEY = 12
ALL_PAIRS_LIMIT = 250_000


class Groups:
    """Disjoint sets of record numbers, starting from the papers that the library has."""

    def __init__(self, papers: Iterable[Sequence[int]], identity: Callable[[int], Identity]) -> None:
        self._identity = identity
        self._group = {record: group for group in papers for record in group}
        self._apart: defaultdict[int, set[int]] = defaultdict(set)

    def keep_apart(self, ones: Iterable[int], others: Collection[int]) -> None:
        """Stop the rules from putting any of the first records with any of the second."""
        for one in ones:
            self._apart[one].update(others)
            for other in others:
                self._apart[other].add(one)

    def _kept_apart(self, one: int, other: int) -> bool:
        if not self._apart:
            return False
        smaller, larger = sorted((one, other), key=lambda record: len(self.of(record)))
        shunned = (far for near in self.of(smaller) for far in self._apart.get(near, ()))
        return any(self.together(larger, record) for record in shunned)

    def regroup(self, records: Sequence[int], joined: Iterable[Sequence[int]] = ()) -> list[list[int]]:
        """Sort one paper's records anew, and return the papers that they make now.

        Each list in `joined` stays together whatever the rules say.
        """
        wanted = set(records)
        for group in {self.of(record)[0]: self.of(record) for record in records}.values():
            rest = [record for record in group if record not in wanted]
            self._group.update(dict.fromkeys(rest, rest))
        for record in records:
            self._group.pop(record, None)
        for group in joined:
            for one, other in pairwise(record for record in group if record in wanted):
                self.unite(one, other)
        self.match({record: self._identity(record).keys() for record in records}, ())
        parts = defaultdict(list)
        for record in records:
            parts[self.of(record)[0]].append(record)
        return list(parts.values())

    def of(self, record: int) -> Sequence[int]:
        return self._group.get(record) or (record,)

    def together(self, one: int, other: int) -> bool:
        return self.of(one)[0] == self.of(other)[0]

    def unite(self, one: int, other: int) -> None:
        if self.together(one, other):
            return
        # The larger group grows in place, so that a thousand copies of a paper take linear time.
        larger, smaller = sorted((self.of(one), self.of(other)), key=len, reverse=True)
        if not isinstance(larger, list):
            larger = list(larger)
            self._group.update(dict.fromkeys(larger, larger))
        larger.extend(smaller)
        self._group.update(dict.fromkeys(smaller, larger))

    def match(
        self, arrivals: Mapping[int, Sequence[int]], known: Iterable[tuple[int, Sequence[int]]]
    ) -> None:
        """Unite each arrival with the records of the same paper. Both come with their keys."""
        seen: set[int] = set()
        repeated: set[int] = set()
        for keys in arrivals.values():
            repeated.update(seen.intersection(keys))
            seen.update(keys)
        holders: defaultdict[int, list[int]] = defaultdict(list)
        for record, keys in known:
            for key in seen.intersection(keys):
                holders[key].append(record)
        repeated.update(holders)
        for record, keys in arrivals.items():
            shared = repeated.intersection(keys)
            for candidate in sorted({other for key in shared for other in holders[key][-CANDIDATES_A_KEY:]}):
                self._unite_if_same(candidate, record)
            for key in shared:
                holders[key].append(record)

    def _unite_if_same(self, known: int, arrival: int) -> None:
        identity = self._identity
        if self.together(known, arrival) or not same_paper(identity(known), identity(arrival)):
            return
        ones, others = (list(map(identity, self.of(one)[:CANDIDATES_A_KEY])) for one in (known, arrival))
        if may_unite(ones, others) and not self._kept_apart(known, arrival):
            self.unite(known, arrival)

    def follow_edits(
        self, leaving: Sequence[int], arriving: Sequence[int], held: Container[int]
    ) -> dict[int, int]:
        """Pair the records that a source has dropped with the ones that took their place.

        One that vanishes as a similar one appears is an edit, so less evidence is enough.
        `held` are the records that some source still has.
        """
        old = {record: self._identity(record) for record in leaving}
        new = {record: self._identity(record) for record in arriving} if old else {}

        followed: dict[int, int] = {}

        def follow(before: int, after: int) -> None:
            staying = [self._identity(other) for other in self.of(before)[:CANDIDATES_A_KEY] if other in held]
            vetoed = any(conflicting_ids(other, new[after]) for other in staying)
            if not (vetoed or self._kept_apart(before, after)) and may_be_edit(old[before], new[after]):
                self.unite(before, after)
                followed[before] = after
                del old[before], new[after]

        for trait in _TRAITS:
            before, after = _unique_by(trait, old), _unique_by(trait, new)
            for value in before:
                if value in after:
                    follow(before[value], after[value])
        if len(old) * len(new) <= ALL_PAIRS_LIMIT:
            for record, one in list(old.items()):
                likeness, nearest = max(
                    ((overlap(one, other), n) for n, other in new.items()), default=(0, 0)
                )
                if likeness >= AGREEING:
                    follow(record, nearest)
                elif one.title and not one.abstract:
                    mended = [n for n, other in new.items() if respelt(one, other)]
                    if len(mended) == 1:
                        follow(record, mended[0])
        return followed


_TRAITS: tuple[Callable[[Identity], object], ...] = (
    lambda identity: (b"".join(identity.title), b" ".join(identity.text)) if identity.text else None,
    lambda identity: tuple(identity.ids.items()),
    lambda identity: b"".join(identity.title),
    lambda identity: b" ".join(identity.abstract),
    lambda identity: identity.record.url and (identity.record.url, *identity.surnames[:1]),
    lambda identity: identity.record.cite_key and (identity.record.cite_key, *identity.surnames),
)


def _unique_by(trait: Callable[[Identity], object], identities: Mapping[int, Identity]) -> dict[object, int]:
    holders = defaultdict(list)
    for record, identity in identities.items():
        if value := trait(identity):
            holders[value].append(record)
    return {value: records[0] for value, records in holders.items() if len(records) == 1}
