"""One field of one segment, laid out so that a prefix is one slice and a phrase is a few comparisons."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np

from paperdeck.search.index.postings import Array, Postings, offsets
from paperdeck.search.index.word_choice import WordChoice

Ranges = list[tuple[int, int]]  # of term numbers

COMMON = 4  # A term or prefix is common if it has a posting for one document in this many.
LONGEST_COMMON_PREFIX = 7
REMEMBERED_PHRASES = 12
REMEMBERED_CHOICES = 40

_NOWHERE = np.zeros(0, np.intp)


def term_arrays(postings: Postings) -> dict[str, Array]:
    # One byte wider than the longest term, so that cutting a longer key to fit cannot make it match.
    width = max(map(len, postings.terms), default=0) + 1
    return {
        "terms": np.array(postings.terms, f"S{width}"),
        "starts": postings.starts.astype(np.uint32),
        "documents": postings.documents.astype(np.uint16),
        "counts": np.minimum(postings.counts, 255).astype(np.uint8),
    }


def text_arrays(postings: Postings, documents: int) -> dict[str, Array]:
    """Lay out a field of running text, each of whose documents ends with a gap or is empty."""
    arrays, gap = term_arrays(postings), len(postings.terms)
    gaps_before = np.flatnonzero(postings.stream == gap).searchsorted(postings.document_starts)
    return {
        **arrays,
        **_common_arrays(postings, arrays["terms"], documents),
        "place_starts": postings.place_starts.astype(np.uint32),
        "places": postings.places,
        "stream": postings.stream.astype(np.min_scalar_type(gap)),
        "document_starts": postings.document_starts.astype(np.uint32),
        "lengths": np.diff(postings.document_starts - gaps_before).astype(np.uint32),
    }


def _common_arrays(postings: Postings, terms: Array, documents: int) -> dict[str, Array]:
    """Count each common term or prefix in every document, so that "t" is as quick as a word."""
    common: set[tuple[int, int]] = set()
    for length in (*range(1, LONGEST_COMMON_PREFIX + 1), terms.itemsize):
        heads = terms.astype(f"S{length}")
        bounds = np.concatenate([[0], np.flatnonzero(heads[1:] != heads[:-1]) + 1, [len(terms)]])
        chosen = np.flatnonzero(COMMON * np.diff(postings.starts[bounds]) > max(documents, 100))
        common.update(zip(bounds[chosen].tolist(), bounds[chosen + 1].tolist(), strict=True))
    ranges, rows = sorted(common), np.zeros((len(common), documents), np.uint8)
    for row, (first, end) in zip(rows, ranges, strict=True):
        run = slice(postings.starts[first], postings.starts[end])
        row[:] = np.minimum(np.bincount(postings.documents[run], postings.counts[run], documents), 255)
    return {"common_ranges": np.array(ranges, np.uint32).ravel(), "common_counts": rows.ravel()}


class Table:
    """Term `t` is in `documents[starts[t] : starts[t + 1]]`, `counts` times each."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.terms, self.starts = arrays["terms"], arrays["starts"]
        self.documents, self.counts = arrays["documents"], arrays["counts"]
        self._ranges: dict[WordChoice, Ranges] = {}

    def ranges(self, choice: WordChoice) -> Ranges:
        """Return the runs of term numbers that the choice admits. The list is cached, so never change it."""
        if (ranges := self._ranges.get(choice)) is None:
            if len(self._ranges) >= REMEMBERED_CHOICES:
                self._ranges = {}
            found = iter(self.terms.searchsorted(choice.bounds(self.terms.itemsize)).tolist())
            ranges = self._ranges[choice] = [(first, end) for first in found if first < (end := next(found))]
        return ranges

    def first_from(self, text: bytes) -> int:
        """Return the number of the first term that does not sort before the text."""
        return bisect_left(self.terms, text, key=bytes)

    def number_of(self, term: bytes) -> int | None:
        number = self.first_from(term)
        return number if self.terms[number : number + 1].tolist() == [term] else None

    def postings(self, first: int, end: int) -> slice:
        return slice(self.starts[first], self.starts[end])

    def contents(self, wanted: Array) -> tuple[list[bytes], Array, Array]:
        """Return the wanted documents' vocabulary, their text as places in it, and their lengths."""
        stream, lengths = self._text(len(wanted))
        stream = stream[np.repeat(wanted, lengths)]
        used = np.bincount(stream, minlength=len(self.terms) + 1) > 0
        return self.terms[used[:-1]].tolist(), offsets(used)[stream], lengths[wanted]

    def _text(self, documents: int) -> tuple[Array, Array]:
        terms = np.repeat(np.arange(len(self.terms)), np.diff(self.starts))
        return terms[self.documents.argsort(kind="stable")], np.bincount(self.documents, minlength=documents)


class TextTable(Table):
    """`stream` is every document's words as term numbers, with `gap` between them.

    Term `t` stands at `places[place_starts[t] : place_starts[t + 1]]` of the stream.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        super().__init__(arrays)
        self.place_starts, self.places, self.stream = (
            arrays["place_starts"],
            arrays["places"],
            arrays["stream"],
        )
        self.document_starts, self.lengths = arrays["document_starts"], arrays["lengths"]
        self.gap = len(self.terms)
        self._common_ranges, self._common_counts = arrays["common_ranges"], arrays["common_counts"]
        self._phrases: dict[tuple[WordChoice, ...], Array] = {}

    def common_counts(self, first: int, end: int) -> Array | None:
        """Return these terms' count in each document, if they are common enough for it to be kept."""
        if (row := self._common_rows.get((first, end))) is None:
            return None
        return self._common_counts[row * len(self.lengths) : (row + 1) * len(self.lengths)]

    @cached_property
    def _common_rows(self) -> dict[tuple[int, int], int]:
        return {
            (first, end): row for row, (first, end) in enumerate(self._common_ranges.reshape(-1, 2).tolist())
        }

    def _text(self, documents: int) -> tuple[Array, Array]:
        return self.stream[1:], np.diff(self.document_starts)

    def documents_at(self, places: Array) -> Array:
        return np.asarray(self.document_starts[1:].searchsorted(places.astype(np.uint32), "right"))

    def positions(self, term: int, document: int) -> list[int]:
        """Return where the term stands in the document, counted in words from its start."""
        places = self.places[self.place_starts[term] : self.place_starts[term + 1]]
        bounds = self.document_starts[document : document + 2]
        return list((places[slice(*places.searchsorted(bounds))] - bounds[0]).tolist())

    def phrase(self, choices: Sequence[WordChoice]) -> Array:
        """Find the places where the choices follow one another. The result is cached, so never change it."""
        if len(choices) < 3:
            return self._remembered(tuple(choices))
        # While a word is typed, the words before it are looked for once.
        found = self._remembered(tuple(choices[:-1]))
        if not len(found):
            return found
        return np.asarray(found[_within(self.stream[found + len(choices) - 1], self.ranges(choices[-1]))])

    def _remembered(self, choices: tuple[WordChoice, ...]) -> Array:
        if (found := self._phrases.get(choices)) is None:
            if len(self._phrases) >= REMEMBERED_PHRASES:
                self._phrases = {}
            found = self._phrases[choices] = self._in_a_row(choices)
        return found

    def _in_a_row(self, choices: Sequence[WordChoice]) -> Array:
        """Find a phrase by checking the neighbours of its rarest word."""
        if not (wanted := self._all_ranges(choices)):
            return _NOWHERE
        if len(wanted) == 1:
            return self._places(wanted[0])
        rarest, *others = sorted(range(len(choices)), key=lambda n: self._occurrences(wanted[n]))
        found = self._places(wanted[rarest]) - rarest
        for offset in others:
            if not len(found):
                break
            neighbours = self.stream.take(found + offset, mode="clip")  # Both ends are gaps.
            found = found[_within(neighbours, wanted[offset])]
        return found

    def together(self, choices: Sequence[WordChoice]) -> Array:
        """Find the start of each stretch between gaps that has a word for every choice, in any order."""
        if not (wanted := self._all_ranges(choices)):
            return _NOWHERE
        firsts = np.sort(self.next_gaps(self._places(min(wanted, key=self._occurrences)), -1)) + 1
        firsts = firsts[np.append(True, firsts[1:] != firsts[:-1])]
        lengths = self.next_gaps(firsts) - firsts
        starts = offsets(lengths)[:-1]
        words = self.stream[np.repeat(firsts - starts, lengths) + np.arange(lengths.sum())]
        fits = np.array([_within(words, ranges) for ranges in wanted])
        # One word must not fill two choices: "Li Li" is not "Wei Li".
        enough = np.add.reduceat(fits.any(axis=0), starts, dtype=np.intp) >= len(choices)
        return np.asarray(firsts[enough & np.logical_or.reduceat(fits, starts, axis=1).all(axis=0)])

    def next_gaps(self, places: Array, step: int = 1) -> Array:
        """Find the nearest gap after each of these words, or before it if `step` is -1."""
        found = places + step
        while (going := self.stream.take(found) != self.gap).any():
            found += step * going
        return found

    def _all_ranges(self, choices: Sequence[WordChoice]) -> list[Ranges]:
        """Return each choice's ranges, or an empty list if any choice has no term."""
        wanted = list(takewhile(bool, map(self.ranges, choices)))
        return wanted if len(wanted) == len(choices) else []

    def _occurrences(self, ranges: Ranges) -> int:
        return sum(int(self.place_starts[end] - self.place_starts[first]) for first, end in ranges)

    def _places(self, ranges: Ranges) -> Array:
        starts = self.place_starts
        return np.concatenate(
            [self.places[starts[first] : starts[end]] for first, end in ranges], dtype=np.intp
        )


def _within(words: Array, ranges: Ranges) -> Array:
    fits = np.zeros(len(words), bool)
    for first, end in ranges:
        fits |= words == first if end == first + 1 else (words >= first) & (words < end)
    return fits
