"""For you beside ASReview, on the decisions of the people who screened papers for literature reviews."""

import argparse
import hashlib
import json
import subprocess
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bench.discovery_data import Reader, embed, in_parallel, library_of, rows
from bench.screening_protocol import cold_precision, screening_loss
from paperdeck.search.discover.suggest import model

HERE = Path(__file__).parent
# The constants that are chosen anew for each review, on the others alone. One choice is the product's.
CHOICES = [
    {"PENALTY": penalty, "THEMES_WEIGHT": themes}
    for penalty, themes in [(0.02, 0.05), (0.007, 0.05), (0.06, 0.05), (0.02, 0.025), (0.02, 0.1)]
]


def asreview(review, python, cache):
    """Its figures are kept until the review, the protocol or its version changes."""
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
        found["no skips"] = {
            "loss": screening_loss(included, lambda stars, others: reader.suggest(stars, read=others))
        }
        for place, choice in enumerate(CHOICES):
            with patch.multiple(model, **choice):
                found[place] = figures(reader.suggest)
        found["paperdeck"] = found[CHOICES.index({name: getattr(model, name) for name in CHOICES[0]})]
        if not options.base:
            embed(library, options.cache / "vectors" / review.name.partition(".")[0])
            found["with vectors"] = figures(reader.suggest)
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
        found["left out"] = found[place]
        print(f"Without {name}: {CHOICES[place]}")


def print_table(title, figure, results):
    columns = ["ASReview", "left out", "paperdeck", "no skips", "with vectors"]
    columns = [column for column in columns if figure in next(iter(results.values())).get(column, ())]
    table = np.array([[found[column][figure] for column in columns] for found in results.values()])
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, row in zip([*results, "Mean"], [*table, table.mean(axis=0)], strict=True):
        print(f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |")
    print(
        f"| Times ASReview's | {' | '.join(f'{ratio:.2f}' for ratio in table.sum(0) / table[:, 0].sum())} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--asreview", type=Path, required=True, help="a Python that has ASReview installed")
    parser.add_argument(
        "--cache", type=Path, default=Path(".cache/screening"), help="for vectors and ASReview"
    )
    parser.add_argument("--base", action="store_true", help="leave out what needs the extra")
    parser.add_argument("--jobs", type=int, help="how many processes; one for each core by default")
    options = parser.parse_args()
    options.asreview = options.asreview.absolute()
    options.cache.mkdir(parents=True, exist_ok=True)
    reviews = sorted((options.data / "screening").resolve().glob("*.jsonl.gz"))
    names = [review.name.partition(".")[0] for review in reviews]
    results = dict(zip(names, in_parallel(measure, reviews, options), strict=True))
    choose_without_each(results)
    print_table("Loss", "loss", results)
    print_table("Average precision from five stars", "cold", results)


if __name__ == "__main__":
    main()
