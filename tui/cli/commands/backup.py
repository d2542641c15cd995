"""`paperdeck backup`."""

from argparse import Namespace

from paperdeck.search import STANDARD_OUTPUT, counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Write every marked paper, with its marks, as JSON Lines. An earlier backup is
replaced whole, unless nothing is marked now. No other file is ever replaced."""


def declare(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="where to write, or - for standard output")


def run(arguments: Namespace) -> int:
    piped = arguments.file == "-"
    with opened() as library:
        count = library.backup(STANDARD_OUTPUT if piped else arguments.file)
    where = "" if piped else f" to {arguments.file}"
    streams.say(f"backed up {counted(count, 'marked paper')}{where}")
    return 0
