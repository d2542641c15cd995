"""Telling a reader's interests apart, and giving each its turn."""

import numpy as np

from paperdeck.search.discover.arrays import spread
from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.discover.similar.terms import terms_of
from paperdeck.search.discover.suggest.features import features_of
from paperdeck.search.discover.suggest.taste import Taste
from paperdeck.search.index.postings import Array

MOST_GROUPED = 200  # stars, and as many of the reader's own papers
RELATED = 0.07  # the least average cosine between two groups of papers that are one interest
MOST_INTERESTS = 16
CANDIDATES = 3000  # the model's best papers, among which each interest finds its own
RESERVED = 0.65  # the most of any stretch of the list that is dealt out among the interests
LONE_CLAIM = 0.6  # beside the square root of a group's size
LEAST_CLAIMED = 1.5  # so that lone stars by themselves do not take all that is reserved
ENOUGH_STARS = 4  # more earn an interest no larger a share, so that a small one is heard beside it
SURE_STARS, SURE_PLACES = 3, 20  # An interest with this many stars is sure of one of the first places.
FIT_WEIGHT = 1.0
LEAST_FIT = 1.0


def with_every_interest(corpus: Corpus, taste: Taste, ranked: Array, scores: Array) -> Array:
    """Move papers up the ranking wherever one of the reader's interests would have less than its share."""
    groups = _interests(corpus, taste)
    if len(groups) < 2:
        return ranked
    candidates = ranked[:CANDIDATES]
    fits = _fits(corpus, taste, groups, candidates)
    homes, fit = fits.argmax(axis=0), fits.max(axis=0)
    merit = scores[candidates] / (scores[taste.unjudged].std() + 1e-9) + FIT_WEIGHT * fit
    order = np.argsort(-merit, kind="stable")
    order = order[fit[order] > LEAST_FIT]
    places = np.arange(len(candidates), dtype=float)
    sizes = np.array(list(map(len, groups)))
    for home, share in enumerate(_shares(sizes)):
        queue = order[homes[order] == home]
        turns = np.arange(1, len(queue) + 1) / share - 1
        if sizes[home] >= SURE_STARS:
            turns[:1] = np.minimum(turns[:1], (SURE_PLACES - len(groups)) / 2)
        places[queue] = np.minimum(places[queue], turns)
    return np.append(candidates[np.argsort(places, kind="stable")], ranked[CANDIDATES:])


def _interests(corpus: Corpus, taste: Taste) -> list[Array]:
    """Group the liked papers by subject, and return the largest groups."""
    papers = np.concatenate([spread(kind, MOST_GROUPED) for kind in np.split(taste.liked, [taste.stars])])
    groups = _grouped(terms_of(corpus).rows(papers).products())
    return [papers[group] for group in sorted(groups, key=len, reverse=True)[:MOST_INTERESTS]]


def _grouped(likeness: Array) -> list[list[int]]:
    """Join groups for as long as some two of them are related."""
    groups = {paper: [paper] for paper in range(len(likeness))}
    links = (likeness + likeness.T) / 2
    np.fill_diagonal(links, -np.inf)
    while True:
        kept, joined = divmod(int(links.argmax()), len(links))
        if links[kept, joined] < RELATED:
            return list(groups.values())
        sizes = len(groups[kept]), len(groups[joined])
        links[kept] = links[:, kept] = (sizes[0] * links[kept] + sizes[1] * links[joined]) / sum(sizes)
        links[joined] = links[:, joined] = -np.inf
        groups[kept] += groups.pop(joined)


def _fits(corpus: Corpus, taste: Taste, groups: list[Array], papers: Array) -> Array:
    """Measure each paper's likeness to each group, in standard deviations of the library's."""
    features = features_of(corpus)
    sample = spread(np.flatnonzero(taste.unjudged), 500)
    usual, rows = features.rows(sample), features.rows(papers)
    average = usual.summed(np.full(len(sample), 1 / len(sample)))
    fits = []
    for group in groups:
        weights = features.rows(group).summed(np.full(len(group), 1 / len(group))) - average
        others = usual.times(weights)
        fits.append((rows.times(weights) - others.mean()) / (others.std() + 1e-9))
    return np.array(fits)


def _shares(sizes: Array) -> Array:
    """Lone stars divide one share between them: where there are several, they are seldom each an interest."""
    claims = np.sqrt(np.minimum(sizes, ENOUGH_STARS))
    claims[sizes == 1] = LONE_CLAIM / max(1, sizes.tolist().count(1))
    return np.asarray(RESERVED * claims / max(claims.sum(), LEAST_CLAIMED))
