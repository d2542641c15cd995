"""`paperdeck inbox`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_limit
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import list_papers
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
List the papers that arrived after a follow began and match it, best first;
with no follows, all that refreshes brought. Each stays until it is starred,
skipped or read. `paperdeck fetch` refreshes."""


def declare(parser: Parser) -> None:
    declare_limit(parser)
    declare_format(parser)


def run(arguments: Namespace) -> int:
    with open_library() as library:
        results = library.inbox()
        list_papers(results, arguments.format, arguments.limit, explained=True)
    if not results:
        streams.say("the inbox is empty")
    return 0
