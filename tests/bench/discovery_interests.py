"""Whether each of a reader's subjects is in the first twenty, in a library of several conferences.

A paper is on a subject if its title or abstract matches the subject's pattern; stars match in their title.
"""

import re

import numpy as np

from bench.discovery_data import Reader, library_of, rows

SUBJECTS = [
    "speculative decoding",
    "sparse autoencoder",
    "robot",
    "federated",
    "conformal",
    "protein",
    "time.series",
    "differential(ly)? priva",
    "watermark",
    "bandit",
    "unlearning",
    "graph neural",
    "jailbreak",
    "optimal transport",
    "molecul",
    "fairness",
    "quantiz",
    "neural operator",
    "causal discovery",
    "continual learning",
    "mixture.of.experts",
    "video",
    "bayesian optimi",
    "spiking",
]
READERS = [(10, 5, 3), (30, 3, 3), (10, 5, 3, 3, 3, 3)]  # stars on each subject
DRAWS, FIRST = 20, 20


def matches(papers, *keys):
    texts = [" ".join(row.get(key) or "" for key in keys).lower() for row in papers]
    return np.array([[bool(pattern.search(text)) for text in texts] for pattern in map(re.compile, SUBJECTS)])


def draw_stars(titled, counts, seed):
    """Pick a subject for each count, and that many of its papers. Seed 0 takes the subjects in order."""
    chance = np.random.default_rng(seed)
    order = list(chance.permutation(len(SUBJECTS)) if seed else range(len(SUBJECTS)))
    stars = {}
    for count in counts:
        subject = next(subject for subject in order if titled[subject].sum() >= count + 5)
        order.remove(subject)
        stars[subject] = chance.choice(np.flatnonzero(titled[subject]), count, replace=False)
    return stars


def count_shown(titled, about, suggest):
    """For each reader: how many subjects were shown, of how many, and the share of papers on any of them."""
    found = {}
    for counts in READERS:
        shown, on_subject = [], []
        for seed in range(DRAWS):
            stars = draw_stars(titled, counts, seed)
            first = about[list(stars)][:, suggest(np.concatenate(list(stars.values())))[:FIRST]]
            shown += first.any(axis=1).tolist()
            on_subject.append(first.any(axis=0).mean())
        found[counts] = sum(shown), len(shown), np.mean(on_subject)
    return found


def measure_interests(corpus):
    """Return the table, with a row for each reader."""
    papers = rows(corpus / "icml2025.jsonl.gz") + rows(corpus / "openreview.jsonl.gz")
    titled, about = matches(papers, "title"), matches(papers, "title", "abstract")
    with library_of(papers) as library:
        found = count_shown(titled, about, Reader(library).suggest)
    lines = ["| Stars on each subject | Subjects shown | Papers on one of them |", "|---|--:|--:|"]
    for counts, (shown, subjects, share) in found.items():
        lines.append(f"| {', '.join(map(str, counts))} | {shown} of {subjects} | {share:.0%} |")
    return "\n".join(lines)
