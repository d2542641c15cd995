"""Duplicates found and false merges, on three search exports from medical literature reviews.

PYTHONPATH=tests python -m bench.duplicates DATA [--errors]

Rathbone et al. (2015) labelled the duplicates; the files come from github.com/CoLRev-Environment/bib-dedupe.
DATA/duplicates holds NAME.csv, and NAME.groups.txt with the IDs of one paper on each line.
"""

import argparse
import csv
import tempfile
from pathlib import Path

from paperdeck.search import Library
from paperdeck.seeds.formats import read_file


def papers_made_from(path, rows):
    """Add the file to a new library, and return the IDs of each paper's rows."""
    with tempfile.TemporaryDirectory() as home, Library.open(home) as library:
        library.add(path)
        paper_of = {record: paper.id for paper in library.search() for record in paper.records}
    papers = {}
    for row_id, record in zip(rows, read_file(path), strict=True):
        # A row that the reader refuses is in no paper, and so counts as not merged.
        papers.setdefault(paper_of.get(record, row_id), []).append(row_id)
    return list(papers.values())


def cut(groups, by):
    """Return each group as the parts that the other grouping cuts it into."""
    label = {row_id: number for number, group in enumerate(by) for row_id in group}
    for group in groups:
        parts = {}
        for row_id in group:
            parts.setdefault(label.get(row_id, row_id), []).append(row_id)
        yield list(parts.values())


def show(heading, parts, rows):
    print(heading)
    for part in parts:
        row = rows[part[0]]
        place = "{journal} {year};{volume}({number}):{pages}".format(**row)
        print(f"  {row['title']} | {row['author'][:40]} | {place}")


def measure(path, errors):
    """Return the duplicates in the file, how many were found, and the false merges."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = {row["ID"]: row for row in csv.DictReader(file)}
    labels = path.with_suffix(".groups.txt").read_text(encoding="utf-8")
    truth = [line.split() for line in labels.splitlines() if line.strip()]
    papers = papers_made_from(path, rows)
    missed = [parts for parts in cut(truth, papers) if len(parts) > 1]
    mixed = [parts for parts in cut(papers, truth) if len(parts) > 1]
    if errors:
        for parts in missed:
            show("missed", parts, rows)
        for parts in mixed:
            show("false merge", parts, rows)
    duplicates = joins(truth)
    return duplicates, duplicates - joins(missed), joins(mixed)


def joins(groups):
    """Return how many merges it takes to make each group one."""
    return sum(len(group) - 1 for group in groups)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="print every miss and false merge")
    arguments = parser.parse_args()
    paths = sorted((arguments.data / "duplicates").glob("*.csv"))
    if not paths:
        parser.error(f"no CSV files in {arguments.data / 'duplicates'}")
    results = {path.stem: measure(path, arguments.errors) for path in paths}
    results["all"] = tuple(map(sum, zip(*results.values(), strict=True)))
    for name, (duplicates, found, false) in results.items():
        print(f"{name:12} found {found} of {duplicates} ({found / duplicates:.1%}), false merges {false}")


if __name__ == "__main__":
    main()
