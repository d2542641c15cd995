"""`paperdeck download`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_limit, declare_query
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Download papers' PDFs and read them: `paperdeck text` then prints them,
text:word searches them, and a code link in a PDF becomes its paper's.
A failure is named and the rest go on. Run it again to resume."""


def declare(parser: Parser) -> None:
    declare_query(parser, "the papers to get, or one paper's id; with none, all")
    declare_limit(parser, "only the first N papers")


def run(arguments: Namespace) -> int:
    with opened(to_download=True) as library:
        outcome = library.download(" ".join(arguments.query), arguments.limit, streams.complain)
    streams.say(outcome if outcome.papers or outcome.problems else "no match")
    return int(bool(outcome.problems))
