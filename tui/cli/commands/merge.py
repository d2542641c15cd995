"""`paperdeck merge`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_ids
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Make several papers one, under the first id. Every id keeps working, the marks
unite, and no source parts them again. `split` takes it back."""


def declare(parser: Parser) -> None:
    declare_ids(parser)


def run(arguments: Namespace) -> int:
    if len(arguments.ids) < 2:
        arguments.refuse("name at least two papers")
    with open_library() as library:
        parts = [library.paper(paper_id) for paper_id in arguments.ids]
        paper = library.merge(*arguments.ids)
    streams.say(f"merged into {paper.id}: {paper.label}")
    for part in parts:
        if part.label != paper.label:  # A mistyped id would otherwise hide a paper unnoticed.
            streams.say(f"  {part.id} was: {part.label}")
    return 0
