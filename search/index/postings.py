"""One field's postings as flat arrays, and making them from documents."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paperdeck.search.index.analysis import GAP

Array = NDArray[Any]


class Postings(NamedTuple):
    terms: list[bytes]  # sorted
    starts: Array  # where each term's postings start, and where the last one's end
    documents: Array  # one for each posting
    counts: Array  # one for each posting
    positions: Array  # `count` for each posting, within its document


class Inverter:
    """Collects a field's words, document by document, and sorts them into postings at once."""

    def __init__(self, documents: int) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {GAP: 0})
        self._stream: list[int] = []
        self._lengths = [0] * documents

    def add(self, document: int, stream: Sequence[str]) -> None:
        """Add a later document than any so far. Those in between have no words."""
        self._stream.extend(map(self._numbers.__getitem__, stream))
        self._lengths[document] = len(stream)

    def add_numbered(self, first: int, words: Sequence[str], stream: Array, lengths: Array) -> None:
        """Add documents from this number on, whose words are given end to end as places in `words`."""
        numbers = np.array(list(map(self._numbers.__getitem__, words)), object)
        self._stream += numbers[stream].tolist()
        self._lengths[first : first + len(lengths)] = lengths.tolist()

    def postings(self) -> Postings:
        spelt = [word.encode("utf-8", "replace") for word in self._numbers]
        terms = sorted(dict.fromkeys(spelt))
        rank = dict(zip(terms, count()))
        stream = np.fromiter(map(rank.__getitem__, spelt), np.int64, len(spelt))
        stream = stream[np.fromiter(self._stream, np.uint32, len(self._stream))]
        lengths = np.asarray(self._lengths, np.int64)
        places = np.flatnonzero(stream)
        packed = np.sort(stream[places] << 32 | places)
        numbers, places = packed >> 32, packed & 0xFFFFFFFF
        documents = np.repeat(np.arange(len(lengths)), lengths)[places]
        firsts = np.flatnonzero(np.diff(numbers << 32 | documents, prepend=-1))
        return Postings(
            terms=terms[1:],
            starts=np.searchsorted(numbers[firsts], np.arange(1, len(terms) + 1)),
            documents=documents[firsts],
            counts=np.diff(firsts, append=len(places)),
            positions=places - offsets(lengths)[documents],
        )


def offsets(lengths: Array) -> Array:
    """Return where each run of these lengths starts, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
