"""For you: what the reader has not seen yet, ranked from their stars and skips."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from paperdeck.search.discover.arrays import best, spread, standardised
from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.discover.similar.likeness import Comparison, Likeness
from paperdeck.search.discover.suggest.interests import averaging, fair_order, interests
from paperdeck.search.index.postings import Array
from paperdeck.search.query.results import Results
from paperdeck.search.store.marks import State

SHORTLIST = 350
EACH_INTEREST = 25  # more papers on the shortlist
CONTEXT = 100  # the library's best, in the view or not, so that a narrow view's papers have neighbours
MOST_STARS, MOST_SKIPS = 250, 100
# The least likeness between two groups of stars that are one interest. The first is a cosine, and strict,
# since an interest that is missed has nothing on the shortlist. The second is about that of any two papers.
SURELY_RELATED, RELATED = 0.07, -0.005
DIRECT_SHARE = 0.15
SKIP_WEIGHT = 0.5
NO_STARS = "there are no stars yet: star a few papers, and unread ones like them appear here"


def suggest(corpus: Corpus, view: Results) -> Results:
    snapshot = corpus.snapshot
    states = np.frombuffer(corpus.library_state.book.states(snapshot.size), np.uint8)
    starred = states & int(State.STARRED) != 0
    stars = spread(np.flatnonzero(starred & snapshot.indexed), MOST_STARS)
    if not len(stars):
        notice = "the starred papers are not indexed yet" if starred[snapshot.missing].any() else NO_STARS
        return replace(view, numbers=[], notices=[*view.notices, notice])
    skips = np.flatnonzero((states & int(State.SKIPPED) != 0) & ~starred & snapshot.indexed)
    unseen = snapshot.indexed & (states & int(State.STARRED | State.READ | State.SKIPPED) == 0)
    papers = np.asarray(view.numbers, np.intp)
    papers = papers[papers < snapshot.size]
    papers = papers[unseen[papers]]
    partial = view.partial or bool(len(snapshot.missing))
    if not len(papers):
        return replace(view, numbers=papers, partial=partial)
    likeness = Likeness(corpus)
    ranked, closest = _ranked(likeness, papers, stars, skips, np.flatnonzero(unseen))
    return replace(view, numbers=ranked, partial=partial, reason=_reasons(corpus, likeness, stars, closest))


def _ranked(
    likeness: Likeness, papers: Array, stars: Array, skips: Array, unseen: Array
) -> tuple[Array, dict[int, int]]:
    """The papers in order, and the closest star of each that was compared with them all."""
    groups = interests(likeness.terms.rows(stars).products(), SURELY_RELATED)
    by_interest = likeness.sweep(stars, averaging(groups))
    rough = np.array(list(map(len, groups)), np.float32) @ by_interest
    picks = [best(rough, papers, SHORTLIST), *(best(row, papers, EACH_INTEREST) for row in by_interest)]
    listed = np.isin(papers, np.concatenate(picks))
    shortlist, rest = papers[listed], papers[~listed]
    # The skips that most resemble the stars are the ones with something to correct.
    marked = np.append(stars, best(rough, skips, MOST_SKIPS))
    context = np.setdiff1d(best(rough, unseen, CONTEXT), shortlist)
    compared = likeness.compare(np.concatenate([marked, shortlist, context]))
    columns = slice(len(marked), len(marked) + len(shortlist))
    order = _order(compared, len(stars), columns)
    closest = stars[compared.direct[: len(stars), columns].argmax(axis=0)]
    related = rough[shortlist] > 0
    ranked = np.append(shortlist[order], rest[np.argsort(-rough[rest], kind="stable")])
    return ranked, dict(zip(shortlist[related].tolist(), closest[related].tolist(), strict=True))


def _order(compared: Comparison, stars: int, shortlist: slice) -> Array:
    """The comparison has the stars first, and the skips between them and the shortlist."""
    broad, direct = compared.broadly(stars), compared.direct[: shortlist.start]
    groups = interests((broad + direct[:stars])[:, :stars] / 2, RELATED)
    to_stars = _in_deviations(((1 - DIRECT_SHARE) * broad + DIRECT_SHARE * direct[:stars])[:, shortlist])
    near = _in_deviations(direct[:, shortlist])
    # Skipped papers are mostly on the subject too, so they count only against what is nearer to them.
    dislike = SKIP_WEIGHT * (near[stars:] - near[:stars].max(axis=0)).max(axis=0, initial=0)
    # The root prefers a paper that is like several stars to one that is very like one.
    overall = np.sqrt(np.maximum(to_stars + 0.5, 0)).mean(axis=0) ** 2 - dislike
    by_interest = averaging(groups) @ (to_stars + near[:stars]) / 2
    homes, own = by_interest.argmax(axis=0), by_interest.max(axis=0) - dislike
    order = np.argsort(-standardised(own) - standardised(overall), kind="stable")
    order = order[own[order] > 0]
    return fair_order(overall, [order[homes[order] == home] for home in range(len(groups))], groups)


def _in_deviations(likeness: Array) -> Array:
    return np.asarray(likeness / (likeness.std() + 1e-9))


def _reasons(
    corpus: Corpus, likeness: Likeness, stars: Array, closest: dict[int, int]
) -> Callable[[int], str]:
    theirs = likeness.terms.rows(stars)

    def by_words(paper: int) -> int | None:
        own = likeness.terms.rows(np.array([paper]))
        weights = np.bincount(own.features, own.weights, len(likeness.terms.rarity))
        products = np.bincount(theirs.owners, theirs.weights * weights[theirs.features], len(stars))
        return int(stars[products.argmax()]) if products.any() else None

    def reason(paper: int) -> str:
        star = closest.get(paper) or by_words(paper)
        found = corpus.library_state.papers([star]) if star else {}
        return f"Close to ★ {found[star].label}" if star in found else "Not close to any starred paper"

    return reason
