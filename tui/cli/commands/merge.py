"""`paperdeck merge`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Make several papers one, under the first id. Every id keeps working, the marks
unite, and no source parts them again. `split` takes it back."""


def declare(parser: Parser) -> None:
    parser.add_argument("ids", metavar="ID", nargs="+", type=text, help="a paper's id, as `search` gives it")


def run(arguments: Namespace) -> int:
    if len(arguments.ids) < 2:
        arguments.refuse("name at least two papers")
    with opened() as library:
        paper = library.merge(*arguments.ids)
    streams.say(f"merged into {paper.id}: {paper.label}")
    return 0
