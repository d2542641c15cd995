"""Telling a reader's interests apart, and giving each its turn."""

import numpy as np

from paperdeck.search.index.postings import Array

MOST_INTERESTS = 8
RESERVED = 0.65  # the most of any stretch of the list that is dealt out among the interests
LONE_CLAIM = 0.6  # beside the square root of a group's size
LEAST_CLAIMED = 1.5  # so that lone stars by themselves do not take all that is reserved
ENOUGH_STARS = 4  # more earn an interest no larger a share, so that a small one is heard beside it


def interests(likeness: Array, least: float) -> list[Array]:
    """Groups of stars, joined for as long as two groups' average likeness reaches `least`."""
    groups = {star: [star] for star in range(len(likeness))}
    links = (likeness + likeness.T) / 2
    np.fill_diagonal(links, -np.inf)
    while len(groups) > 1:
        kept, joined = divmod(int(links.argmax()), len(links))
        if links[kept, joined] < least and len(groups) <= MOST_INTERESTS:
            break
        sizes = len(groups[kept]), len(groups[joined])
        links[kept] = links[:, kept] = (sizes[0] * links[kept] + sizes[1] * links[joined]) / sum(sizes)
        links[joined] = links[:, joined] = -np.inf
        groups[kept] += groups.pop(joined)
    return [np.array(group) for group in groups.values()]


def averaging(groups: list[Array]) -> Array:
    """The matrix that turns a row for each star into the mean of each group's."""
    matrix = np.zeros((len(groups), sum(map(len, groups))), np.float32)
    for row, group in zip(matrix, groups, strict=True):
        row[group] = 1 / len(group)
    return matrix


def fair_order(scores: Array, queues: list[Array], groups: list[Array]) -> Array:
    """Best first, except that each interest's queue of papers moves up to fill its reserved places."""
    places = np.empty(len(scores))
    places[np.argsort(-scores, kind="stable")] = np.arange(len(scores))
    for queue, share in zip(queues, _shares(groups), strict=True):
        places[queue] = np.minimum(places[queue], np.arange(1, len(queue) + 1) / (share * RESERVED) - 1)
    return np.argsort(places, kind="stable")


def _shares(groups: list[Array]) -> Array:
    """Lone stars divide one share between them: where there are several, they are seldom each an interest."""
    sizes = np.array(list(map(len, groups)))
    claims = np.sqrt(np.minimum(sizes, ENOUGH_STARS))
    claims[sizes == 1] = LONE_CLAIM / max(1, sizes.tolist().count(1))
    return np.asarray(claims / max(claims.sum(), LEAST_CLAIMED))
