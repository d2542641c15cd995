"""`paperdeck add`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import groupby

from paperdeck.search import Library, Report, is_url
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text
from paperdeck.tui.cli.reports import take_in
from paperdeck.tui.cli.wildcards import expand_wildcards

DESCRIPTION = """\
Add papers to the library and index them. The format is told from the content.
A file that was added before is read again if it has changed, and marks stay.
A bad record is named by file and line; the rest are added, and the status is 1."""


def declare(parser: Parser) -> None:
    help = "a file, a folder, an http or https URL, or - for standard input"
    parser.add_argument("locations", metavar="PATH", nargs="+", help=help)
    help = "a name for standard input, which replaces what had that name before"
    parser.add_argument("--name", type=text, help=help)
    help = "these are your own library: a taste for suggestions, not a shortlist"
    parser.add_argument("--mine", action="store_true", help=help)


def run(arguments: Namespace) -> int:
    locations = list(dict.fromkeys(expand_wildcards(arguments.locations)))
    if arguments.name is not None and "-" not in locations:
        arguments.refuse("--name is for standard input, which is given as -")
    if "" in locations:  # an unset shell variable, which would mean the current folder
        arguments.refuse("a path is empty")
    with opened(to_download=any(map(is_url, locations))) as library:
        return take_in(library, _reports(library, locations, arguments.name, mine=arguments.mine))


def _reports(library: Library, locations: list[str], name: str | None, *, mine: bool) -> Iterator[Report]:
    for is_standard_input, run in groupby(locations, lambda location: location == "-"):
        if is_standard_input:
            yield library.importer.add_stream(streams.standard_input(), name, mine=mine)
        else:
            yield from library.importer.add(*run, mine=mine)
