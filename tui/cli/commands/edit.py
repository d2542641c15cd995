"""`paperdeck edit`."""

from argparse import ArgumentTypeError, Namespace

from paperdeck.search import Correction, Paper, counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_id
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Correct the fields that are named. A correction wins over every source, and
backups carry it. An empty value, or the year 0, gives a field back to the
sources."""


def declare(parser: Parser) -> None:
    declare_id(parser)
    parser.add_argument("--title", metavar="T", type=text, help="the title, in which LaTeX is understood")
    help = "an author, as in 'Family, Given' or '{A Group}'; repeat it for each, in order"
    parser.add_argument("--author", metavar="A", dest="authors", action="append", type=text, help=help)
    parser.add_argument("--year", metavar="N", type=_year, help="the year")
    parser.add_argument("--venue", metavar="V", type=text, help="the conference or journal")
    parser.add_argument("--code", metavar="URL", type=text, help="the link to the paper's code")


def _year(word: str) -> int:
    if word and not word.isdecimal():
        raise ArgumentTypeError(f"a year has four digits, not {word!r}")
    return int(word or 0)


def run(arguments: Namespace) -> int:
    fields = {name: getattr(arguments, name) for name in Correction._fields}
    if all(value is None for value in fields.values()):
        arguments.refuse("name a field: --title, --author, --year, --venue or --code")
    with open_library() as library:
        before = library.paper(arguments.id)
        paper = library.edit(arguments.id, **fields)
    streams.say(f"corrected {paper.id}: {paper.label}")
    for name, value in fields.items():
        if value is not None:
            old, new = _described(before, name), _described(paper, name)
            streams.say(f"  {name}: {new} ({'unchanged' if old == new else f'was {old}'})")
    return 0


def _described(paper: Paper, field: str) -> str:
    """Describe a field. Authors are counted, which shows when several were typed as one."""
    if field == "authors" and paper.authors:
        return f"{counted(len(paper.authors), 'name')}, {'; '.join(paper.authors)}"
    return str(getattr(paper, field) or "none")
