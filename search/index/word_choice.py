"""The words that a query accepts at one place in a text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from paperdeck.search.index.postings import Array


@dataclass(frozen=True)
class WordChoice:
    """Admits any of `terms`, and any word that starts with one of `prefixes`."""

    terms: frozenset[str]
    prefixes: tuple[str, ...] = ()
    _bounds: dict[int, Array] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, terms: Iterable[str] = (), prefixes: Iterable[str] = ()) -> Self:
        """Make a choice, leaving out each term or prefix that a shorter prefix covers."""
        shortest: tuple[str, ...] = ()
        for prefix in sorted(prefixes):
            if not prefix.startswith(shortest):
                shortest += (prefix,)
        return cls(frozenset(term for term in terms if not term.startswith(shortest)), shortest)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Worked out once, since every segment looks the choice up."""
        return hash((self.terms, self.prefixes))

    def admits(self, word: str) -> bool:
        return word in self.terms or word.startswith(self.prefixes)

    def bounds(self, width: int) -> Array:
        """Return pairs of keys, between which its words lie in a sorted array of strings of this width."""
        if (found := self._bounds.get(width)) is None:
            found = self._bounds[width] = np.array(self._keys, f"S{width}")
        return found

    @cached_property
    def _keys(self) -> list[bytes]:
        # Scores are summed in this order. A set's would round them differently in each process.
        ends = [(term, b"\x01") for term in sorted(self.terms)]
        ends += [(prefix, b"\xff") for prefix in self.prefixes]
        return [text.encode("utf-8", "replace") + tail for text, end in ends for tail in (b"", end)]
