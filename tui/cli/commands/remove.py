"""`paperdeck remove`."""

from argparse import Namespace

from paperdeck.search import Library, PaperdeckError, counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Take sources out of the library. Their files are left alone, and papers that
are marked, or that another source has, stay."""


def declare(parser: Parser) -> None:
    help = "a name from `paperdeck sources`, or the path, folder or URL that was added"
    parser.add_argument("sources", metavar="SOURCE", nargs="+", help=help)


def run(arguments: Namespace) -> int:
    status = 0
    with open_library() as library:
        for name in dict.fromkeys(arguments.sources):
            try:
                _remove(library, name)
            except PaperdeckError as error:
                streams.complain(error)
                status = 1
    return status


def _remove(library: Library, name: str) -> None:
    removed = library.remove(name)
    remaining = set(library.search().numbers)
    for source in removed:
        kept = len(remaining.intersection(source.papers))
        summary = f"{source.name}: removed {counted(len(source.papers) - kept, 'paper')}"
        if kept:
            summary += f", kept {kept:,} marked or in another source"
        streams.say(summary)
