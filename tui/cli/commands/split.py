"""`paperdeck split`."""

from argparse import Namespace

from paperdeck.search import counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_id
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Part the records that were taken for one paper. Each mark stays with the record
that was shown when it was made, and no source joins them again. `merge` takes
it back."""


def declare(parser: Parser) -> None:
    declare_id(parser)


def run(arguments: Namespace) -> int:
    with open_library() as library:
        papers = library.split(arguments.id)
    streams.say(f"split into {counted(len(papers), 'paper')}")
    for paper in papers:
        streams.say(f"  {paper.id}: {paper.label} ({', '.join(paper.sources) or 'no source'})")
    return 0
