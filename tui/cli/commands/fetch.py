"""`paperdeck fetch`."""

from argparse import Namespace

from paperdeck.search import catalogue
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import whole_number
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser, text
from paperdeck.tui.cli.reports import report_and_index
from paperdeck.tui.cli.table import Column, table

DESCRIPTION = """\
Download papers and add them, to read offline from then on. With no venue,
refresh all that was fetched: marks stay, and `is:new` finds what came.
A fetch that fails or is cancelled leaves the library as it was."""

COLUMNS = (Column("NAME"), Column("CONFERENCE", min_width=10))


def declare(parser: Parser) -> None:
    help = "such as icml2025, icml2020-2025, papercopilot:iclr2025, programme:icml2025, pmlr:v267, "
    help += "openreview:VENUE_ID or arxiv:QUERY"
    parser.add_argument("venues", metavar="VENUE", nargs="*", type=text, help=help)
    help = "list the known conferences, or those whose names have these words"
    parser.add_argument("--list", action="store_true", help=help)
    help = "how many of the newest papers to take from arXiv, which gives 10,000 at most"
    parser.add_argument("--limit", metavar="N", type=whole_number(1), help=help)


def run(arguments: Namespace) -> int:
    if arguments.list:
        _list(" ".join(arguments.venues).casefold().split())
        return 0
    with open_library(to_download=True) as library:
        names = _with_years_joined(arguments.venues) or library.fetched()
        if not names:
            streams.say("nothing has been fetched yet: `paperdeck fetch --list` shows the conferences")
        reports = (report for name in names for report in library.importer.fetch(name, arguments.limit))
        return report_and_index(library, reports)


def _list(words: list[str]) -> None:
    rows = [(target.name, target.title) for target in catalogue()]
    rows = [row for row in rows if all(word in " ".join(row).casefold() for word in words)]
    streams.emit_lines(table(COLUMNS, rows))
    if not rows:
        streams.say("no known conference has that name")


def _with_years_joined(words: list[str]) -> list[str]:
    """Join a year to the name before it, so that `fetch ICML 2025` needs no quotes."""
    names: list[str] = []
    for word in words:
        venue = names[-1].removeprefix("papercopilot:").removeprefix("programme:") if names else ""
        if venue.isalpha() and word.replace("-", "").isdecimal():
            names[-1] += f" {word}"
        else:
            names.append(word)
    return list(dict.fromkeys(names))
