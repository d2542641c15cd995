"""`paperdeck similar`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_limit
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.listing import list_papers, say_notices
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
List the papers that are most like one, nearest first, with the terms that they
share. To filter them as well, use `paperdeck search like:ID has:code`."""


def declare(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", type=text, help="a paper's id, as `search` gives it")
    declare_limit(parser)
    declare_format(parser)


def run(arguments: Namespace) -> int:
    with opened() as library:
        results = library.similar(arguments.id)
        say_notices(results)
        list_papers(results, arguments.format, arguments.limit)
        if not (results or results.notices):
            streams.say("no other paper is like this one")
    return 0
