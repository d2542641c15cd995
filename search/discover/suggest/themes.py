"""The main directions in which a library's papers differ.

Stretching the features along them lets a handful of stars speak for words that none of them uses.
"""

import numpy as np

from paperdeck.search.discover.arrays import spread
from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.discover.suggest.features import Matrix, features_of
from paperdeck.search.index.postings import Array

THEMES, ROUNDS = 12, 3
SAMPLE = 2000  # papers


class Themes:
    """Found by subspace iteration. Each counts by its variance, so it matters little how many are kept."""

    def __init__(self, rows: Matrix) -> None:
        size = len(rows.starts) - 1
        along = np.random.default_rng(0).standard_normal((THEMES, size), np.float32)
        for _ in range(ROUNDS):
            pulls = np.linalg.qr(along.T)[0].T
            self._axes = np.array([rows.summed(row - row.mean()) for row in pulls])
            along = np.array([rows.times(axis) for axis in self._axes])
            along -= along.mean(axis=1, keepdims=True)
        # So that a paper's themes are on average as long as its row.
        self._axes /= max(float(np.sqrt(np.square(along).sum() / size)), 1e-6)

    def stretched(self, weights: Array, amount: float) -> Array:
        """Add to the features' weights this amount of their themes."""
        return np.asarray(weights + (np.float32(amount) * (self._axes @ weights)) @ self._axes)


def themes_of(corpus: Corpus) -> Themes:
    def make() -> Themes:
        return Themes(features_of(corpus).rows(spread(np.flatnonzero(corpus.snapshot.indexed), SAMPLE)))

    return corpus.derived("themes", make)
