"""`paperdeck similar`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_id, declare_limit
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import list_papers, say_notices
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
List the papers that are most like one, nearest first, with the terms that they
share. To filter them as well, use `paperdeck search like:ID has:code`."""


def declare(parser: Parser) -> None:
    declare_id(parser)
    declare_limit(parser)
    declare_format(parser)


def run(arguments: Namespace) -> int:
    with open_library() as library:
        results = library.similar(arguments.id)
        say_notices(results)
        list_papers(results, arguments.format, arguments.limit)
        if not (results or results.notices):
            streams.say("no other paper is like this one")
    return 0
