"""`paperdeck edit`."""

from argparse import Namespace

from paperdeck.search import Correction
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Correct the fields that are named. A correction wins over every source, and
backups carry it. An empty value, or the year 0, gives a field back to the
sources."""


def declare(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", type=text, help="a paper's id, as `search` gives it")
    parser.add_argument("--title", metavar="T", type=text, help="the title, in which LaTeX is understood")
    help = "an author, as in 'Family, Given' or '{A Group}'; repeat it for each, in order"
    parser.add_argument("--author", metavar="A", dest="authors", action="append", type=text, help=help)
    parser.add_argument("--year", metavar="N", type=year, help="the year")
    parser.add_argument("--venue", metavar="V", type=text, help="the conference or journal")
    parser.add_argument("--code", metavar="URL", type=text, help="the link to the paper's code")


def year(word: str) -> int:
    return int(word or 0)


def run(arguments: Namespace) -> int:
    fields = {name: getattr(arguments, name) for name in Correction._fields}
    if all(value is None for value in fields.values()):
        arguments.refuse("name a field: --title, --author, --year, --venue or --code")
    with opened() as library:
        paper = library.edit(arguments.id, **fields)
    streams.say(f"corrected {paper.id}: {paper.label}")
    return 0
