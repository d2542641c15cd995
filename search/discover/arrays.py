"""Picking from arrays."""

import numpy as np

from paperdeck.search.index.postings import Array


def best(scores: Array, among: Array, most: int) -> Array:
    """Pick those of `among` that score highest, in no particular order."""
    return among if len(among) <= most else among[np.argpartition(-scores[among], most)[:most]]


def spread(items: Array, most: int) -> Array:
    """Take an even sample, the same every time."""
    return items if len(items) <= most else items[np.arange(most) * len(items) // most]


def standardised(scores: Array) -> Array:
    return np.asarray((scores - scores.mean()) / (scores.std() + 1e-9))
