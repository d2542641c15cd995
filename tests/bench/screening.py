"""For you beside ASReview, on the decisions of the people who screened papers for literature reviews."""

import argparse
import csv
import hashlib
import json
import subprocess
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bench.discovery_data import Reader, add_options, embed, in_parallel, library_of, prepare_cache, rows
from bench.screening_protocol import cold_precision, screening_loss
from paperdeck.search.discover.suggest import model

HERE = Path(__file__).parent
# The constants that are chosen anew for each review, on the others alone. One choice is the product's.
CHOICES = [
    {"PENALTY": penalty, "THEMES_WEIGHT": themes}
    for penalty, themes in [(0.02, 0.05), (0.007, 0.05), (0.06, 0.05), (0.02, 0.025), (0.02, 0.1)]
]


def asreview(review, python, cache):
    """Measure ASReview, whose figures are kept until the review, the protocol or its version changes."""
    script = HERE / "screening_asreview.py"
    ask = "import importlib.metadata as m; print(m.version('asreview'), m.version('scikit-learn'))"
    inputs = [subprocess.check_output([python, "-c", ask])]
    inputs += [path.read_bytes() for path in (review, script, HERE / "screening_protocol.py")]
    kept = cache / f"asreview-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}.json"
    if not kept.exists():
        # In the cache, because importing ASReview leaves a file in the working folder.
        kept.write_bytes(subprocess.check_output([python, script, review], cwd=cache))
    return json.loads(kept.read_bytes())


def measure(review, options):
    papers = rows(review)
    included = np.array([row["included"] for row in papers], bool)

    def figures(rank):
        return {"loss": screening_loss(included, rank), "cold": cold_precision(included, rank)}

    found = {"ASReview": asreview(review, options.asreview, options.cache)}
    with library_of(papers) as library:
        reader = Reader(library)
        found["No skips"] = {
            "loss": screening_loss(included, lambda stars, others: reader.suggest(stars, read=others))
        }
        for place, choice in enumerate(CHOICES):
            with patch.multiple(model, **choice):
                found[place] = figures(reader.suggest)
        found["paperdeck"] = found[CHOICES.index({name: getattr(model, name) for name in CHOICES[0]})]
        if not options.base:
            embed(library, options.cache, review.name.partition(".")[0])
            found["With vectors"] = figures(reader.suggest)
    return found


def choose_without_each(results):
    """Give each review the figures of the choice that is best on the other reviews, by both ratios."""

    def merit(place, others):
        loss, cold = (
            sum(found[place][figure] for found in others) / sum(found["ASReview"][figure] for found in others)
            for figure in ("loss", "cold")
        )
        return cold / loss

    for name, found in results.items():
        others = [other for other in results.values() if other is not found]
        place = max(range(len(CHOICES)), key=lambda place, others=others: merit(place, others))
        found["Left out"] = found[place]
        print(f"Without {name}: {CHOICES[place]}")


def print_table(title, figure, results):
    columns = ["ASReview", "Left out", "paperdeck", "No skips", "With vectors"]
    columns = [column for column in columns if figure in next(iter(results.values())).get(column, ())]
    table = np.array([[found[column][figure] for column in columns] for found in results.values()])
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, row in zip(results, table, strict=True):
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |")
    theirs, *ours = table.mean(axis=0)
    print(f"| Mean | {theirs:.3f} | {' | '.join(f'{mean:.3f} ({mean / theirs:.2f}×)' for mean in ours)} |")


def reviews_in(folder):
    """Map who labelled each review to its file. The largest come first, so that the cores finish together."""
    with (folder / "index.tsv").open(encoding="utf-8", newline="") as lines:
        listed = sorted(csv.DictReader(lines, delimiter="\t"), key=lambda row: -int(row["records"]))
    return {row["labelled_by"]: folder.resolve() / row["file"] for row in listed}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--asreview", type=Path, required=True, help="a Python that has ASReview installed")
    add_options(parser)
    options = parser.parse_args()
    options.asreview = options.asreview.absolute()
    prepare_cache(options)
    reviews = reviews_in(options.data / "screening")
    found = in_parallel(partial(measure, review, options) for review in reviews.values())
    results = dict(sorted(zip(reviews, found, strict=True), key=lambda pair: pair[0].casefold()))
    choose_without_each(results)
    print_table("Loss", "loss", results)
    print_table("Average precision", "cold", results)


if __name__ == "__main__":
    main()
