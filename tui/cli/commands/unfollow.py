"""`paperdeck unfollow`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = "Stop following a search. Its papers leave the inbox, and stay in the library."


def declare(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", type=text, help="a name from `paperdeck follow`")


def run(arguments: Namespace) -> int:
    with open_library() as library:
        follow = library.unfollow(arguments.name)
    streams.say(f"no longer following {follow.name} ({follow.query.strip()})")
    return 0
