"""Arguments that several commands share."""

import argparse
import sys
from collections.abc import Callable, Sequence

from paperdeck.search import FORMATS
from paperdeck.tui.cli.parser import Parser, text

PAPER_FORMATS = ("table", *FORMATS)
_ID_HELP = "a paper's id, as `search` gives it"


def declare_id(parser: Parser) -> None:
    parser.add_argument("id", metavar="ID", type=text, help=_ID_HELP)


def declare_ids(parser: Parser) -> None:
    parser.add_argument("ids", metavar="ID", nargs="+", type=text, help=_ID_HELP)


def declare_query(parser: Parser, help: str) -> None:
    parser.add_argument("query", metavar="QUERY", nargs="*", type=text, help=help)


def declare_limit(parser: Parser, help: str = "at most N papers; by default all, or a screenful") -> None:
    parser.add_argument("--limit", metavar="N", type=whole_number(0), help=help)


def declare_format(parser: Parser, formats: Sequence[str] = PAPER_FORMATS) -> None:
    help = f"{formats[0]} (the default), {', '.join(formats[1:])}"
    parser.add_argument("--format", metavar="FORMAT", choices=formats, default=formats[0], help=help)


def whole_number(least: int) -> Callable[[str], int]:
    """Return an argument type for whole numbers from `least` up."""

    def number(word: str) -> int:
        if not word.isdecimal() or int(word) < least:
            raise argparse.ArgumentTypeError(f"{word!r} is not a whole number of {least} or more")
        return min(int(word), sys.maxsize)

    return number
