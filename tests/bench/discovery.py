"""For you, more like this and meaning, beside their baselines, on papers that nobody has labelled.

In the venue test, each small venue of a pool of papers stands for one reader's subject.
"""

import argparse
import hashlib
import json
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from bench.discovery_data import Reader, add_options, embed, in_parallel, library_of, prepare_cache, rows
from bench.discovery_interests import measure_interests
from bench.ranking import bm25s_rankings, gains, paperdeck_rankings, scifact

STARS, SUGGESTED, SIMILAR = 5, 20, 10
DRAWS = 3
FEWEST_PAPERS, LARGEST_SHARE, MOST_TOPICS = 30, 0.1, 25  # of the venues that count as topics


class Pool(NamedTuple):
    corpus: str
    first: int
    last: int
    tuned_on: bool

    def __str__(self):
        return f"{self.corpus.upper()} {self.first}-{self.last}{', tuned on' if self.tuned_on else ''}"


POOLS = [
    Pool("acl", 2022, 2024, tuned_on=True),
    Pool("acl", 2018, 2019, tuned_on=True),
    Pool("pmlr", 2020, 2022, tuned_on=True),
    Pool("acl", 2020, 2021, tuned_on=False),
    Pool("pmlr", 2023, 2025, tuned_on=False),
    Pool("pmlr", 2010, 2019, tuned_on=False),
]


def draws(members):
    """The first draw stars papers k*n//5 of a topic's n, and the others are shifted along from it."""
    count = len(members)
    return [
        members[np.arange(STARS) * count // STARS + draw * count // (STARS * DRAWS)] for draw in range(DRAWS)
    ]


def top(scores, without, count):
    order = np.argsort(-np.ravel(scores), kind="stable")[: count + len(without)]
    return order[~np.isin(order, without)][:count]


class Baselines:
    """TF-IDF and a linear SVM, with the settings of arxiv-sanity-lite."""

    def __init__(self, papers):
        self._tfidf = TfidfVectorizer(
            strip_accents="unicode",
            stop_words="english",
            token_pattern=r"(?u)\b[a-zA-Z_][a-zA-Z0-9_]+\b",
            ngram_range=(1, 2),
            max_features=20_000,
            sublinear_tf=True,
            max_df=0.1,
            min_df=5,
        ).fit_transform(f"{row['title']} {row.get('abstract') or ''}" for row in papers)

    def svm(self, stars):
        starred = np.isin(np.arange(self._tfidf.shape[0]), stars)
        machine = LinearSVC(class_weight="balanced", C=0.01, max_iter=10_000)
        return top(machine.fit(self._tfidf, starred).decision_function(self._tfidf), stars, SUGGESTED)

    def cosine(self, paper):
        return top(self._tfidf @ self._tfidf[paper].toarray()[0], [paper], SIMILAR)


def topics_of(papers):
    """List the papers of each small venue, for an even sample of such venues."""
    venues = np.array([row["venue"] for row in papers])
    sizes = sorted(Counter(venues).items())
    names = [name for name, size in sizes if FEWEST_PAPERS <= size <= LARGEST_SHARE * len(papers)]
    count = min(len(names), MOST_TOPICS)
    return [np.flatnonzero(venues == names[step * len(names) // count]) for step in range(count)]


def precisions(topics, suggest, similar):
    """Give each topic's precision in both tests. A list that is too short counts as wrong for the rest."""

    def precision(found, members, length):
        return np.isin(found[:length], members).sum() / length

    return {
        "For you": [
            np.mean([precision(suggest(stars), members, SUGGESTED) for stars in draws(members)])
            for members in topics
        ],
        "More like this": [
            np.mean([precision(similar(paper), members, SIMILAR) for paper in np.ravel(draws(members))])
            for members in topics
        ],
    }


def baseline_precisions(papers, topics, cache):
    """Measure the baselines, whose figures are kept until the papers, this file or scikit-learn changes."""
    inputs = [json.dumps(papers).encode(), Path(__file__).read_bytes(), sklearn.__version__.encode()]
    kept = cache / f"baselines-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}.json"
    if not kept.exists():
        baselines = Baselines(papers)
        kept.write_text(json.dumps(precisions(topics, baselines.svm, baselines.cosine)), encoding="utf-8")
    return json.loads(kept.read_bytes())


def measure_pool(pool, options):
    """Return the pool's row of the table. A ratio's standard error is over topics."""
    papers = rows(options.data / "corpus" / f"{pool.corpus}.jsonl.gz")
    papers = [row for row in papers if pool.first <= row["year"] <= pool.last]
    topics = topics_of(papers)
    baselines = baseline_precisions(papers, topics, options.cache)
    with library_of(papers) as library:
        reader = Reader(library)
        found = precisions(topics, reader.suggest, reader.similar)
    cells = [str(pool), f"{len(papers):,}", str(len(topics))]
    for test, scores in found.items():
        ours, theirs = np.array(scores), np.array(baselines[test])
        ratio = ours.mean() / theirs.mean()
        error = np.std(ours - ratio * theirs, ddof=1) / len(ours) ** 0.5 / theirs.mean()
        cells += [f"{theirs.mean():.3f}", f"{ours.mean():.3f} ({ratio:.2f}× ± {error:.2f})"]
    return f"| {' | '.join(cells)} |"


def measure_meaning(options):
    if options.base:
        return "Meaning was left out."
    collection = scifact(options.data)
    with library_of(collection.papers) as library:
        embed(library, options.cache, "scifact")
        ours = np.mean(gains(collection, paperdeck_rankings(collection, library, "meaning")))
    theirs = np.mean(gains(collection, bm25s_rankings(collection)))
    return (
        "| nDCG@10 | bm25s | By meaning |\n|---|--:|--:|\n"
        f"| SciFact | {theirs:.3f} | {ours:.3f} ({ours / theirs:.2f}×) |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    add_options(parser)
    options = parser.parse_args()
    prepare_cache(options)
    # The longest come first, so that the cores finish together.
    meaning, *pools, interests = in_parallel(
        [
            partial(measure_meaning, options),
            *(partial(measure_pool, pool, options) for pool in POOLS),
            partial(measure_interests, options.data / "corpus"),
        ]
    )
    print("| Pool | Papers | Topics | arxiv-sanity | For you | TF-IDF cosine | More like this |")
    print(f"|---|{'--:|' * 6}", *pools, "", interests, "", meaning, sep="\n")


if __name__ == "__main__":
    main()
