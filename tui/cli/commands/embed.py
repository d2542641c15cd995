"""`paperdeck embed`."""

from argparse import Namespace

from paperdeck.search import counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Prepare for searching by meaning (`~words`, or `--mode meaning`), which needs
the extra `paperdeck[meaning]`. The model is downloaded once, unless --model
gives it. After an interruption, or new papers, run it again: it resumes."""


def declare(parser: Parser) -> None:
    parser.add_argument("--model", metavar="FOLDER", help="a folder with all-MiniLM-L6-v2 in ONNX form")


def run(arguments: Namespace) -> int:
    with open_library() as library:
        count = library.embed(arguments.model)
    streams.say(f"embedded {counted(count, 'paper')}" if count else "no paper is left to embed")
    return 0
