"""Telling what became of each source, as it is read."""

from collections.abc import Iterable

from paperdeck.search import Library, Report
from paperdeck.tui.cli import streams


def report_and_index(library: Library, reports: Iterable[Report]) -> int:
    """Report on each source, index what came, and return the exit status."""
    flawed = any_read = False
    for report in library.indexing_meanwhile(reports):
        flawed |= bool(report.problems)
        if report.outcome == "failed":
            streams.complain(report)
            continue
        any_read = True
        for problem in report.problems:
            streams.say(problem)
        streams.say(report)
        for note in report.notes:
            streams.say(f"  {note}")
    if any_read:
        library.finish_index()
    return int(flawed)
