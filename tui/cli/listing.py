"""Papers on standard output: a table, or an export."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from paperdeck.search import Entry, Marks, Paper, Results, counted, export
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.cells import cut, shown
from paperdeck.tui.cli.library import HOW_TO_START
from paperdeck.tui.cli.table import Column, table

COLUMNS = (
    Column("ID", style="dim"),
    Column(),
    Column("YEAR", right=True),
    Column("VENUE", least=5),
    Column("CODE", style="dim"),
    Column("TITLE", least=30),
    Column("WHY", least=20, style="dim"),
)
WIDEST_VENUE = 16
NARROW_SCREEN = 60
FEWEST_ROWS = 10
LINES_AROUND_ROWS = 4  # the command, the headings, the count and the next prompt
STATUS_SIGNS = {"unread": "", "read": "·", "skipped": "x"}


def list_papers(results: Results, format: str, limit: int | None) -> None:
    screen = streams.screen(sys.stdout) if format == "table" else None
    if screen and limit is None:
        limit = max(FEWEST_ROWS, screen.lines - LINES_AROUND_ROWS)
    listed = replace(results, numbers=results.numbers[:limit])
    if format == "table":
        streams.emit_lines(table(COLUMNS, _rows(listed, screen.columns if screen else None)))
    else:
        emit_export(listed.entries(), format)
    if screen and results:
        rest = f"; the first {len(listed):,} are shown (--limit)" if len(listed) < len(results) else ""
        streams.say(f"{len(results):,} of {counted(results.total, 'paper')}{rest}")


def emit_export(entries: Iterable[Entry], format: str) -> None:
    streams.emit(export(entries, format, streams.complain))


def say_notices(results: Results) -> None:
    if not results.total:
        streams.say(f"the library has no papers: {HOW_TO_START}")
        return
    for notice in results.notices:
        streams.say(notice)


def headline(paper: Paper) -> str:
    """Return the title, or a stand-in that cannot be taken for one."""
    return paper.title or f"[no title] {paper.label}"


def _rows(results: Results, screen_width: int | None) -> Iterator[list[str]]:
    for number, (paper, marks) in zip(results.numbers, results.entries(), strict=True):
        year, venue = str(paper.year or ""), paper.venue or ""
        reason = results.reason(int(number)) if results.reason else ""
        if screen_width:
            venue = cut(shown(venue), WIDEST_VENUE)
        if screen_width and screen_width < (2 if reason else 1) * NARROW_SCREEN:
            year = venue = ""
        title = f"[{paper.decision}] {headline(paper)}" if paper.rejected else headline(paper)
        yield [paper.id, _signs(marks), year, venue, "code" if paper.code else "", title, reason]


def _signs(marks: Marks) -> str:
    return ("★" if marks.starred else "") + STATUS_SIGNS[marks.status]
