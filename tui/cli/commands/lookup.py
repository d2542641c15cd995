"""`paperdeck lookup`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import say_notices_for
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Fill in the titles, authors and abstracts of papers that are known only by a
DOI or an arXiv id, from Crossref and arXiv. Ids and marks stay. After an
interruption, what had come is kept: run it again for the rest."""


def declare(parser: Parser) -> None:
    declare_query(parser, "look only among the papers that match, or at one paper's id")


def run(arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    with open_library(to_download=True) as library:
        say_notices_for(library, query)
        report = library.lookup(query)
    for problem in report.problems:
        streams.complain(problem)
    streams.say(f"of those that match, {report}" if query.strip() and not report.wanted else report)
    return int(bool(report.problems))
