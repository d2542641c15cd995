"""What may stand at one place in a text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from paperdeck.search.index.postings import Array


@dataclass(frozen=True)
class WordChoice:
    """Any of these terms, or any term that starts with one of these prefixes. None covers another."""

    terms: frozenset[str]
    prefixes: tuple[str, ...] = ()
    _bounds: dict[int, Array] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, terms: Iterable[str] = (), prefixes: Iterable[str] = ()) -> Self:
        shortest: tuple[str, ...] = ()
        for prefix in sorted(prefixes):
            if not prefix.startswith(shortest):
                shortest += (prefix,)
        return cls(frozenset(term for term in terms if not term.startswith(shortest)), shortest)

    def admits(self, word: str) -> bool:
        return word in self.terms or word.startswith(self.prefixes)

    def bounds(self, width: int) -> Array:
        """The start and end of each of its stretches of a sorted dictionary of this width."""
        if (found := self._bounds.get(width)) is None:
            ends = [(term, b"\x01") for term in self.terms] + [(prefix, b"\xff") for prefix in self.prefixes]
            keys = [text.encode("utf-8", "replace") + tail for text, end in ends for tail in (b"", end)]
            found = self._bounds[width] = np.array(keys, f"S{width}")
        return found
