"""`paperdeck backup`."""

from argparse import Namespace

from paperdeck.search import STANDARD_OUTPUT, counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Write your marks and corrections with their papers, and your merges, splits and
follows, as JSON Lines. An earlier backup is replaced whole, unless nothing is
marked now. No other file is ever replaced."""


def declare(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write, or - for standard output")


def run(arguments: Namespace) -> int:
    piped = arguments.file == "-"
    with open_library() as library:
        count = library.backup(STANDARD_OUTPUT if piped else arguments.file)
        follows = len(library.follows())
    saved = counted(count, "marked paper")
    if follows:
        saved += f" and {counted(follows, 'follow')}"
    where = "" if piped else f" to {arguments.file}"
    streams.say(f"backed up {saved}{where}")
    return 0
