"""`paperdeck restore`."""

from argparse import Namespace

from paperdeck.search import counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Merge a backup into the library. Stars and tags unite, notes join and the later
status wins, so nothing is lost, and restoring twice changes nothing. Follows,
corrections, merges and splits come too, unless the library has its own."""


def declare(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="what `backup` wrote, or - for standard input")


def run(arguments: Namespace) -> int:
    with open_library() as library:
        follows_before = len(library.follows())
        restored = library.restore(streams.standard_input() if arguments.file == "-" else arguments.file)
        new_follows = len(library.follows()) - follows_before
    for problem in restored.problems:
        streams.say(problem)
    summary = f"restored the marks of {counted(restored.papers, 'paper')}"
    if new_follows > 0:
        summary += f", and {counted(new_follows, 'follow')}"
    streams.say(summary)
    return int(bool(restored.problems))
