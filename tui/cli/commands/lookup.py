"""`paperdeck lookup`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Fill in the titles, authors and abstracts of papers that are known only by a
DOI or an arXiv id, from Crossref and arXiv. Ids and marks stay. After an
interruption, what had come is kept: run it again for the rest."""


def declare(parser: Parser) -> None:
    help = "look only among the papers that match this"
    parser.add_argument("query", metavar="QUERY", nargs="*", type=text, help=help)


def run(arguments: Namespace) -> int:
    with opened(to_download=True) as library:
        report = library.lookup(" ".join(arguments.query))
    for problem in report.problems:
        streams.complain(problem)
    streams.say(report)
    return int(bool(report.problems))
