"""`paperdeck add`."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import groupby

from paperdeck.search import Library, Report, counted, is_url
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser, text
from paperdeck.tui.cli.reports import report_and_index
from paperdeck.tui.cli.wildcards import expand_wildcards

DESCRIPTION = """\
Add papers to the library and index them. The format is told from the content.
A file that was added before is read again if it has changed, and marks stay.
A bad record is named by file and line; the rest are added, and the status is 1."""


def declare(parser: Parser) -> None:
    help = "a list of papers, a PDF, a folder, an http or https URL, or - for standard input"
    parser.add_argument("locations", metavar="PATH", nargs="+", help=help)
    help = "a name for standard input, which replaces what had that name before"
    parser.add_argument("--name", type=text, help=help)
    help = "make these your own library, which suggestions learn from"
    parser.add_argument("--mine", action="store_true", help=help)


def run(arguments: Namespace) -> int:
    locations = list(dict.fromkeys(expand_wildcards(arguments.locations)))
    if arguments.name is not None and "-" not in locations:
        arguments.refuse("--name is for standard input, which is given as -")
    if "" in locations:  # an unset shell variable, which would mean the current folder
        arguments.refuse("a path is empty")
    with open_library(to_download=any(map(is_url, locations))) as library:
        status = report_and_index(library, _reports(library, locations, arguments.name, mine=arguments.mine))
        if arguments.mine and (own := [source for source in library.sources() if source.mine]):
            papers = counted(len({paper for source in own for paper in source.papers}), "paper")
            streams.say(f"your own library has {papers}, from which `paperdeck suggest` learns")
    return status


def _reports(library: Library, locations: list[str], name: str | None, *, mine: bool) -> Iterator[Report]:
    for is_standard_input, group in groupby(locations, lambda location: location == "-"):
        if is_standard_input:
            yield library.importer.add_stream(streams.standard_input(), name, mine=mine)
        else:
            yield from library.importer.add(*group, mine=mine)
