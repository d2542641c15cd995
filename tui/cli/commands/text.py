"""`paperdeck text`."""

import sys
from argparse import Namespace

from paperdeck.search import as_jsonl, as_markdown, as_text
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Print a paper's whole text, from a PDF that was downloaded or added. It never
uses the network. In a pipe, each paragraph is one line."""

READABLE_WIDTH = 100


def declare(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", type=text, help="a paper's id, as `search` gives it")
    declare_format(parser, ("text", "markdown", "jsonl"))


def run(arguments: Namespace) -> int:
    with opened() as library:
        whole = library.text(arguments.id)
    if arguments.format == "text":
        screen = streams.screen(sys.stdout)
        streams.emit([as_text(whole, min(screen.columns, READABLE_WIDTH) if screen else None)])
    else:
        streams.emit([as_markdown(whole) if arguments.format == "markdown" else as_jsonl(whole)])
    return 0
