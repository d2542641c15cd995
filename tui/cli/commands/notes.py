"""`paperdeck notes`."""

from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.library import opened
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Write a Markdown file a paper into a folder, named by cite key, as Obsidian and
Logseq expect. Running it again updates only paperdeck's marked part of each
file. Your own lines stay, and nothing is deleted."""


def declare(parser: Parser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to write")
    parser.add_argument("query", metavar="QUERY", nargs="*", type=text, help="by default, the starred papers")


def run(arguments: Namespace) -> int:
    if not arguments.folder:  # an unset shell variable, which would mean the current folder
        arguments.refuse("the folder's name is empty")
    with opened() as library:
        outcome = library.notes(arguments.folder, " ".join(arguments.query))
    for problem in outcome.problems:
        streams.complain(problem)
    if outcome.created or outcome.updated or outcome.unchanged or outcome.problems:
        streams.say(outcome)
    else:
        streams.say(
            "no match" if arguments.query else "nothing is starred: star some papers, or give a query"
        )
    return int(bool(outcome.problems))
