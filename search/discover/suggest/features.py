"""Every paper as a row of weighted words and word pairs, for the model to learn from and to score."""

import io
import mmap
import tempfile
from contextlib import suppress
from typing import IO, NamedTuple

import numpy as np

from paperdeck.search.discover.arrays import best, spread
from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.discover.vocabulary import ABSTRACT, Passage, Vocabulary, hashed, spans, vocabulary_of
from paperdeck.search.index.postings import Array, offsets
from paperdeck.search.index.snapshot import Snapshot

STEM = 6  # bytes of a word that are kept, so that "randomised" and "randomization" are one feature
TITLE_WEIGHT = 2  # A word in the title or the keywords counts as this many in the abstract.
RARITY_POWER = 0.8  # A subject shows in fairly common words, which plain IDF would drown.
PAIR_WEIGHT = 0.7
SHORTEST = 0.6  # of the median length, so that the few words of a bare title do not outweigh an abstract

FEATURES = 1 << 16  # so that a feature's number takes two bytes. Feature 0 stands for none, and weighs 0.
MOST_WORDS = 30_000
PAIR_SAMPLE = 3500  # papers in which the recurring pairs are sought
PAIR_BITS = 22
MOST_IN_MEMORY = 200_000  # papers. The counts of more are mapped from files, which the system can page out.
BLOCK = 256  # papers at a time: a row's number takes a byte, and the arrays stay in the processor's cache
_STEPS = 32  # A count is kept in a byte, as its damped value in steps of one part in this many.
_DAMPED = np.round(_STEPS * (1 + np.log(np.arange(256).clip(1)))).astype(np.uint8)


class Matrix(NamedTuple):
    """Some papers' features. Row `r` is `starts[r] : starts[r + 1]` of the other arrays, and never empty."""

    starts: Array
    features: Array
    values: Array

    def times(self, weights: Array) -> Array:
        """Multiply each row with a weight for each feature."""
        return np.asarray(np.add.reduceat(weights.take(self.features) * self.values, self.starts[:-1]))

    def summed(self, pulls: Array) -> Array:
        """Add up the rows, each multiplied by its pull."""
        sums = np.zeros(FEATURES, np.float32)
        np.add.at(
            sums, self.features, np.repeat(pulls.astype(np.float32), np.diff(self.starts)) * self.values
        )
        return sums

    def mean(self) -> Array:
        size = len(self.starts) - 1
        return self.summed(np.full(size, 1 / size))


class Features:
    """TF-IDF of the whole library, in three bytes for each word or pair of a paper."""

    def __init__(self, snapshot: Snapshot, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._of_word = _number_words(vocabulary)
        first_pair = int(self._of_word.max()) + 1
        sample = vocabulary.passage(spread(np.flatnonzero(snapshot.indexed), PAIR_SAMPLE))
        self._of_pair = _number_pairs(sample.words, first_pair)

        self._counts, users = self._count(snapshot)
        users[0] = 0
        rarity = np.log((snapshot.count + 1) / (users + 0.5)) ** RARITY_POWER * (users > 1)
        rarity[first_pair:] *= PAIR_WEIGHT
        self._rarity = rarity.astype(np.float32)

        squares, blocks = self._rarity**2, self._blocks()
        lengths = np.sqrt(
            np.concatenate([
                block._replace(values=np.square(block.values, dtype=np.float32)).times(squares)
                for block in blocks
            ])
        )  # fmt: skip
        self._lengths = np.maximum(lengths, max(SHORTEST * float(np.median(lengths[snapshot.indexed])), 1))

    def rows(self, papers: Array) -> Matrix:
        """Return these papers' rows, each of about unit length."""
        starts, ends = self._counts.starts[papers], self._counts.starts[papers + 1]
        places = spans(starts, ends)
        features = self._counts.features.take(places).astype(np.intp)
        values = self._counts.values.take(places) * self._rarity.take(features)
        values /= np.repeat(self._lengths[papers], ends - starts)
        return Matrix(offsets(ends - starts), features, values)

    def scores(self, weights: Array) -> Array:
        """Multiply every paper's row with a weight for each feature, once for each row of `weights`."""
        weights, products = weights * self._rarity, []
        for starts, features, values in self._blocks():
            block = Matrix(starts, features.astype(np.intp), values.astype(np.float32))
            products.append([block.times(row) for row in weights])
        return np.asarray(np.concatenate(products, axis=1) / self._lengths)

    def at_each_place(self, words: Array) -> tuple[Array, Array]:
        """Return the feature of each word of a passage, and that of the pair which the word starts."""
        return self._of_word.take(words), self._of_pair.take(_pair_slots(words))

    def _blocks(self) -> list[Matrix]:
        starts, features, values = self._counts
        bounds = (starts[first : first + BLOCK + 1] for first in range(0, len(starts) - 1, BLOCK))
        return [Matrix(own - own[0], features[own[0] : own[-1]], values[own[0] : own[-1]]) for own in bounds]

    def _count(self, snapshot: Snapshot) -> tuple[Matrix, Array]:
        """Return every paper's damped counts, and the number of papers that have each feature."""
        if snapshot.count > MOST_IN_MEMORY:
            with (
                suppress(OSError),  # as when the cache is read-only or full
                tempfile.TemporaryFile(dir=snapshot.folder.parent) as features,
                tempfile.TemporaryFile(dir=snapshot.folder.parent) as values,
            ):
                starts, users = self._count_into(snapshot, features, values)
                return Matrix(starts, _mapped(features, np.uint16), _mapped(values, np.uint8)), users
        buffers = io.BytesIO(), io.BytesIO()
        starts, users = self._count_into(snapshot, *buffers)
        features_bytes, values_bytes = (buffer.getvalue() for buffer in buffers)
        return Matrix(
            starts, np.frombuffer(features_bytes, np.uint16), np.frombuffer(values_bytes, np.uint8)
        ), users

    def _count_into(self, snapshot: Snapshot, features: IO[bytes], values: IO[bytes]) -> tuple[Array, Array]:
        """Write every paper's features and counts. Return where each row starts, and each feature's users."""
        starts = np.zeros(snapshot.size + 1, np.intp)
        users = np.zeros(FEATURES, np.intp)
        for first in range(0, snapshot.size, BLOCK):
            size = min(BLOCK, snapshot.size - first)
            indexed = np.flatnonzero(snapshot.indexed[first : first + size])
            words, owners, fields = self.vocabulary.passage(first + indexed)
            block = self._counted(Passage(words, indexed.astype(np.uint8).take(owners), fields), size)
            starts[first : first + size + 1] = starts[first] + block.starts
            features.write(block.features.tobytes())
            values.write(block.values.tobytes())
            users += np.bincount(block.features, minlength=FEATURES)
        return starts, users

    def _counted(self, passage: Passage, size: int) -> Matrix:
        """Count the features in each row of a block. Each row gets feature 0 too, so that none is empty."""
        found_rows, found = [np.arange(size, dtype=np.uint8)], [np.zeros(size, np.uint16)]
        in_title = np.repeat(np.flatnonzero(passage.fields != ABSTRACT), TITLE_WEIGHT - 1)
        for features in self.at_each_place(passage.words):
            for places in (np.flatnonzero(features != 0), in_title):
                found_rows.append(passage.owners.take(places))
                found.append(features.take(places))
        rows, features = np.concatenate(found_rows), np.concatenate(found)
        # Keys of one or two bytes get a radix sort, which is several times quicker than one sort by both.
        order = features.argsort(kind="stable")
        order = order.take(rows.take(order).argsort(kind="stable"))
        rows, features = rows.take(order), features.take(order)
        firsts = np.flatnonzero(np.append(True, (features[1:] != features[:-1]) | (rows[1:] != rows[:-1])))
        counts, features = np.diff(firsts, append=len(order)), features.take(firsts)
        starts = np.append(np.flatnonzero(features == 0), len(features))
        return Matrix(starts, features, _DAMPED.take(counts, mode="clip"))


def features_of(corpus: Corpus) -> Features:
    return corpus.derived("features", lambda: Features(corpus.snapshot, vocabulary_of(corpus)))


def _mapped(file: IO[bytes], dtype: type) -> Array:
    """Map a file, which may then be closed."""
    file.flush()
    return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), dtype)


def _number_words(vocabulary: Vocabulary) -> Array:
    """Give each word the feature of its stem. The stems that are too rare to teach anything get 0."""
    stems, users = np.zeros(len(vocabulary), np.uint64), np.zeros(len(vocabulary))
    for _, table, _, words in vocabulary.parts:
        stems[words[:-1]] = hashed(table.terms.astype(f"S{STEM}"))
        np.add.at(users, words[:-1], np.diff(table.starts).astype(float))
    stem_of = np.unique(stems, return_inverse=True)[1]
    return np.asarray(_number_commonest(np.bincount(stem_of, users), 1, MOST_WORDS)[stem_of])


def _number_pairs(words: Array, first: int) -> Array:
    """Give a feature to the slot of each pair that recurs among these words."""
    slots = _pair_slots(words)[:-1][(words[:-1] > 0) & (words[1:] > 0)]
    slots, counts = np.unique(slots, return_counts=True)
    features = np.zeros(1 << PAIR_BITS, np.uint16)
    features[slots] = _number_commonest(counts, first, FEATURES - first)
    return features


def _number_commonest(counts: Array, first: int, most: int) -> Array:
    """Number the commonest of what was counted at least twice, from `first` on. The rest get 0."""
    chosen = best(counts, np.flatnonzero(counts > 1), most)
    numbers = np.zeros(len(counts), np.uint16)
    numbers[chosen] = np.arange(first, first + len(chosen))
    return numbers


def _pair_slots(words: Array) -> Array:
    """Hash each word with the next. About one unknown pair in a hundred lands on a known pair's slot."""
    mixed = words.astype(np.uint32) * np.uint32(0x9E3779B1)
    mixed ^= mixed >> 15
    mixed[:-1] += words[1:].astype(np.uint32)
    mixed *= np.uint32(0x85EBCA6B)
    return mixed >> (32 - PAIR_BITS)
