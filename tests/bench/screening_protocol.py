"""How a ranker is measured on a literature review. It needs only NumPy, so ASReview's side shares it.

A ranker is a function of the wanted papers and the unwanted ones so far, that lists the rest, best first.
"""

import numpy as np

SEEDS, COLD_SEEDS = range(3), range(1000, 1010)
PAGE, STARS = 25, 5


def loss(labels):
    """ASReview's normalised loss: the share of (wanted, unwanted) pairs that were read in the wrong order."""
    return np.cumsum(~labels)[labels].sum() / (labels.sum() * (~labels).sum())


def average_precision(labels):
    return (np.cumsum(labels) / np.arange(1, len(labels) + 1))[labels].mean()


def screening_loss(included, rank):
    """Start from one paper of each kind, and judge a page of suggestions at a time."""
    losses = []
    for seed in SEEDS:
        chance = np.random.default_rng(seed)
        read = np.array([chance.choice(np.flatnonzero(included)), chance.choice(np.flatnonzero(~included))])
        while included[read].sum() < included.sum():
            page = rank(read[included[read]], read[~included[read]])[:PAGE]
            assert len(page) and not np.isin(page, read).any()
            read = np.append(read, page)
        # The order of the rest, which are all unwanted, makes no difference.
        losses.append(loss(np.append(included[read[2:]], np.delete(included, read))))
    return float(np.mean(losses))


def cold_precision(included, rank, *, skips=0):
    """Star five included papers. A ranker that cannot start without them is given `skips` excluded ones."""
    precisions = []
    for seed in COLD_SEEDS:
        chance = np.random.default_rng(seed)
        stars = chance.choice(np.flatnonzero(included), STARS, replace=False)
        ranked = rank(stars, chance.choice(np.flatnonzero(~included), skips, replace=False))
        precisions.append(average_precision(included[ranked]))
    return float(np.mean(precisions))
