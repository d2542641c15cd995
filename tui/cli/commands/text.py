"""`paperdeck text`."""

from argparse import Namespace

from paperdeck.search import as_jsonl, as_markdown, as_text
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_id
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Print a paper's whole text, from a PDF that was downloaded or added. It never
uses the network. In a pipe, each paragraph is one line."""


def declare(parser: Parser) -> None:
    declare_id(parser)
    declare_format(parser, ("text", "markdown", "jsonl"))


def run(arguments: Namespace) -> int:
    with open_library() as library:
        whole = library.text(arguments.id)
    if arguments.format == "text":
        streams.emit([as_text(whole, streams.reading_width())])
    else:
        streams.emit([as_markdown(whole) if arguments.format == "markdown" else as_jsonl(whole)])
    return 0
