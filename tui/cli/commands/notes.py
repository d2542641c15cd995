"""`paperdeck notes`."""

import os
import re
from argparse import Namespace

from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import say_notices_for
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
Write each paper as a Markdown file in a folder, named by cite key, as Obsidian
and Logseq expect. Running it again updates only paperdeck's marked part of
each file. Your own lines stay, and nothing is deleted."""

_LIKE_A_FILTER = re.compile("[a-z]{2,}:")  # One letter would be a drive on Windows.


def declare(parser: Parser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where to write")
    declare_query(parser, "the papers to write, or one paper's id; with none, the starred")


def run(arguments: Namespace) -> int:
    if not arguments.folder:  # an unset shell variable, which would mean the current folder
        arguments.refuse("the folder's name is empty")
    if _LIKE_A_FILTER.match(arguments.folder) and not os.path.isdir(arguments.folder):
        arguments.refuse(f"name the folder before the query, or write ./{arguments.folder} for a folder")
    query = " ".join(arguments.query)
    with open_library() as library:
        say_notices_for(library, query)
        outcome = library.notes(arguments.folder, query)
    for problem in outcome.problems:
        streams.complain(problem)
    if outcome.created or outcome.updated or outcome.unchanged or outcome.problems:
        streams.say(f"{outcome}, in {arguments.folder}")
    else:
        streams.say("no match" if query.strip() else "nothing is starred: star some papers, or give a query")
    return int(bool(outcome.problems))
