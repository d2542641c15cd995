"""`paperdeck download`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_limit, declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import say_notices_for
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Download papers' PDFs and read them: `paperdeck text` then prints them,
text:word searches them, and a code link in a PDF becomes its paper's.
A failure is named and the rest go on. Run it again to resume."""


def declare(parser: Parser) -> None:
    declare_query(parser, "the papers to get, or one paper's id; with none, all")
    declare_limit(parser, "only the first N papers")


def run(arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    with open_library(to_download=True) as library:
        say_notices_for(library, query)
        outcome = library.download(query, arguments.limit, streams.complain)
    streams.say(outcome if outcome.papers or outcome.problems or arguments.limit == 0 else "no match")
    return int(bool(outcome.problems))
