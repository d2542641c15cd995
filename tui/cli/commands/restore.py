"""`paperdeck restore`."""

from argparse import Namespace

from paperdeck.search import counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Merge a backup into the library. Stars and tags unite, notes join and the later
status wins, so nothing is lost, and restoring twice changes nothing."""


def declare(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="what `backup` wrote, or - for standard input")


def run(arguments: Namespace) -> int:
    with opened() as library:
        restored = library.restore(streams.standard_input() if arguments.file == "-" else arguments.file)
    for problem in restored.problems:
        streams.say(problem)
    streams.say(f"restored the marks of {counted(restored.papers, 'paper')}")
    return int(bool(restored.problems))
