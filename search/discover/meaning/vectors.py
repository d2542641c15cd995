"""The vectors of a corpus's papers, as far as they have been made. Reading them needs no extra."""

from functools import cached_property

import numpy as np

from paperdeck.search.discover.arrays import spread
from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.discover.meaning.model import Choice, remembered
from paperdeck.search.discover.meaning.vector_file import BLOCK, VectorFile, decoded, rows_with
from paperdeck.search.index.postings import Array

CENTRE_SAMPLE = 2000


class Vectors:
    def __init__(self, choice: Choice, file: VectorFile, stamps: Array) -> None:
        self.choice = choice
        self._rows, sound = file.read()
        self._row_of = rows_with(self._rows["stamp"], sound, stamps)
        self.embedded: Array = self._row_of >= 0

    @cached_property
    def _centre(self) -> Array:
        sample = spread(self._row_of[self.embedded], CENTRE_SAMPLE)
        # Shrunk, so that in a tiny library a paper is not mostly measured against itself.
        return np.asarray(decoded(self._rows[sample]).sum(axis=0) / (len(sample) + 10))

    def centred(self, papers: Array) -> Array:
        """Return what sets each paper apart from the library, at unit length; zeros if not embedded."""
        known = self.embedded[papers]
        found = np.zeros((len(papers), self.choice.dimensions), np.float32)
        apart = decoded(self._rows[self._row_of[papers[known]]]) - self._centre
        found[known] = apart / np.linalg.norm(apart, axis=1, keepdims=True)
        return found

    def dot(self, vectors: Array) -> Array:
        """Multiply each vector with every paper's, a row each. A paper that is not embedded gives 0."""
        vectors = vectors.astype(np.float32)
        products = np.zeros((len(vectors), len(self._rows) + 1), np.float32)
        for start in range(0, len(self._rows), BLOCK):
            rows = self._rows[start : start + BLOCK]
            with np.errstate(all="ignore"):  # A damaged row may hold anything, and is never picked.
                # Not BLAS, whose threads would wait for each other at every block on a busy machine.
                block = np.einsum("ij,kj->ki", rows["vector"].astype(np.float32), vectors) * rows["scale"]
            products[:, start : start + len(rows)] = block
        return np.asarray(products[:, self._row_of])


def vectors_of(corpus: Corpus) -> Vectors | None:
    """Load the vectors made so far, by any process. Returns None until some paper is embedded."""
    if not (choice := remembered(corpus.library_state.home)):
        return None
    file, stamps = VectorFile(corpus.library_state.home, choice), corpus.snapshot.catalog.stamps
    vectors = corpus.derived(
        "vectors",
        lambda: Vectors(choice, file, np.array(stamps or [0], np.int64)),
        (choice, file.signature()),
    )
    return vectors if vectors.embedded.any() else None
