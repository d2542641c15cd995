"""Aligned columns. A terminal gets headings and lines that fit; a pipe gets each row uncut."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.cells import cut, shown, styled
from paperdeck.tui.model.line import width_of

GAP = "  "
# Rows are measured a block at a time, so that the first ones appear at once. Columns only ever widen.
BLOCK = 1000


class Column(NamedTuple):
    heading: str = ""
    right: bool = False
    min_width: int | None = None  # the width that it may be cut to; with None it is never cut
    style: str = ""


def table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Lay rows out as lines. A column with nothing in it is left out."""
    screen, remaining = streams.screen(sys.stdout), iter(rows)
    headings = [column.heading for column in columns]
    headings_due = bool(screen and any(headings))
    needed = [0] * len(columns)
    while block := [list(map(shown, row)) for row in islice(remaining, BLOCK)]:
        for place, cells in enumerate(zip(*block, strict=True)):
            if widest := max(map(width_of, cells)):
                needed[place] = max(needed[place], widest, len(headings[place]) if screen else 0)
        widths = _fitted(columns, needed, screen.columns) if screen else needed
        if headings_due:
            headings_due = False
            yield _line([column._replace(style="bold") for column in columns], widths, headings)
        for row in block:
            yield _line(columns, widths, row)


def _fitted(columns: Sequence[Column], needed: Sequence[int], room: int) -> list[int]:
    """Cut each column in proportion to what it can spare, and drop the last ones if that is not enough."""
    widths = [min(width, room) for width in needed]
    spare = [
        0 if column.min_width is None else max(0, width - column.min_width)
        for column, width in zip(columns, widths, strict=True)
    ]
    excess = _extent(widths) - room
    for place in sorted(range(len(widths)), key=spare.__getitem__):
        if excess > 0 and spare[place]:
            taken = min(spare[place], ceil(excess * spare[place] / sum(spare)))
            widths[place], excess, spare[place] = widths[place] - taken, excess - taken, 0
    for place in reversed(range(len(widths))):
        widths[place] = max(0, widths[place] - max(0, _extent(widths) - room))
    return widths


def _extent(widths: Sequence[int]) -> int:
    return sum(width + len(GAP) for width in widths if width) - len(GAP)


def _line(columns: Sequence[Column], widths: Sequence[int], row: Sequence[str]) -> str:
    cells = []
    for column, width, text in zip(columns, widths, row, strict=True):
        if width:
            text = cut(text, width)
            padding, text = " " * (width - width_of(text)), styled(text, column.style)
            cells.append(padding + text if column.right else text + padding)
    return GAP.join(cells).rstrip(" ")
