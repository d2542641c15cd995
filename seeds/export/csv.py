"""CSV for spreadsheets, in which no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from paperdeck.seeds.export.entry import Entry, Warn, warn_if_untitled
from paperdeck.seeds.paper.field import Field, Type
from paperdeck.seeds.paper.fields import FIELDS
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.text import printable

# Scripts may count on the places of these columns, so any other field comes after them.
_FIRST_COLUMNS = (
    *("paperdeck_id", "title", "authors", "year", "venue", "abstract", "url", "pdf", "doi", "code"),
    *("links", "keywords", "decision", "starred", "status", "tags", "note"),
)
_EXPORTED = {name: field for name, field in FIELDS.items() if "csv" in field.exported}
COLUMNS = tuple(dict.fromkeys([*_FIRST_COLUMNS, *_EXPORTED]))
# The keys of `extra` also get columns of their own. Only the first papers can add to the header.
LOOK_AHEAD = 5000
_EXTRA_PREFIX = "extra:"


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    entries = iter(entries)
    first = list(islice(entries, LOOK_AHEAD))
    extras = list(dict.fromkeys(name for paper, _ in first for name in paper.extra))
    yield _line([*COLUMNS, *map(_heading, extras)])
    for paper, marks in chain(first, entries):
        warn_if_untitled(paper, warn)
        yield _line(map(_guarded, _cells(paper, marks, extras)))


def _heading(extra: str) -> str:
    """Name an extra column so that it cannot be taken for one of paperdeck's, as "Status" could."""
    taken = extra.lower() in (*COLUMNS, *FIELDS) or extra.startswith(_EXTRA_PREFIX)
    return _guarded(printable(_EXTRA_PREFIX + extra if taken else extra))


def _cells(paper: Paper, marks: Marks, extras: Sequence[str]) -> list[str]:
    row = {name: _cell(field, paper) for name, field in _EXPORTED.items() if name != "links"} | {
        "paperdeck_id": paper.id,
        "links": " ".join(f"{link.kind}={link.url}" for link in paper.links),
        "starred": "true" if marks.starred else "false",
        "status": marks.status,
        "tags": _listed(marks.tags),
        "note": marks.note,
    }
    cells = [*(row[column] for column in COLUMNS), *(str(paper.extra.get(name, "")) for name in extras)]
    return list(map(printable, cells))


def _cell(field: Field, paper: Paper) -> str:
    texts = field.texts(getattr(paper, field.name))
    return _listed(texts) if field.type in (Type.TEXTS, Type.NUMBERS) else "".join(texts)


def _listed(items: Iterable[str]) -> str:
    return "; ".join(item.replace(";", ",") for item in items)


def _guarded(cell: str) -> str:
    """Put an apostrophe before a cell that could be a formula, or that starts with one of its own."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@", "'")) else cell


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()
