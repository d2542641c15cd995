"""CSV for spreadsheets, in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Iterator

from paperdeck.seeds.export.fields import Entry, Warn, paper_row, warn_if_untitled
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.text import printable

COLUMNS = (
    *("paperdeck_id", "title", "authors", "year", "venue", "abstract", "url", "pdf", "doi", "code"),
    *("links", "keywords", "decision", "starred", "status", "tags", "note"),
)


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    yield _line(COLUMNS)
    for paper, marks in entries:
        warn_if_untitled(paper, warn)
        yield _line(map(_guarded, _cells(paper, marks)))


def _cells(paper: Paper, marks: Marks) -> list[str]:
    row = paper_row(paper, marks) | {
        "paperdeck_id": paper.id,
        "authors": _listed(paper.authors),
        "links": " ".join(f"{link.kind}={link.url}" for link in paper.links),
        "keywords": _listed(paper.keywords),
        "starred": "true" if marks.starred else "false",
        "tags": _listed(marks.tags),
    }
    return [printable(str(row[column] or "")) for column in COLUMNS]


def _listed(items: Iterable[str]) -> str:
    return "; ".join(item.replace(";", ",") for item in items)


def _guarded(cell: str) -> str:
    """An apostrophe makes a cell text. One that is already there is guarded too, so that it reads back."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "'")) else cell


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
