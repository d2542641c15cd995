"""`paperdeck follow`."""

import json
from argparse import Namespace
from datetime import UTC, datetime

from paperdeck.search import Follow, Library, counted
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import say_notices
from paperdeck.tui.cli.parser import Parser, text
from paperdeck.tui.cli.table import Column, table

DESCRIPTION = """\
Follow a search under a name: papers that arrive from now on and match it come
to `paperdeck inbox`. With no name, list the follows."""

COLUMNS = (Column("NAME"), Column("SINCE", style="dim"), Column("QUERY", min_width=10))


def declare(parser: Parser) -> None:
    parser.usage = "paperdeck follow NAME QUERY...\n       paperdeck follow [--format FORMAT]"
    parser.add_argument("words", metavar="QUERY", nargs="*", type=text, help="a name, and then the query")
    declare_format(parser, ("table", "jsonl"))


def run(arguments: Namespace) -> int:
    if len(arguments.words) == 1:
        arguments.refuse("give a name and then a query, as in `paperdeck follow flows flow matching`")
    with open_library() as library:
        if arguments.words:
            _start(library, arguments.words[0], " ".join(arguments.words[1:]))
            return 0
        follows = library.follows()
    if not follows:
        streams.say("nothing is followed: `paperdeck follow NAME QUERY` starts")
    streams.emit_lines(
        map(_json, follows) if arguments.format == "jsonl" else table(COLUMNS, map(_row, follows))
    )
    return 0


def _start(library: Library, name: str, query: str) -> None:
    earlier = {follow.name: follow.query for follow in library.follows()}
    follow = library.follow(name, query)
    if earlier.get(follow.name, follow.query) != follow.query:
        streams.say(f"{follow.name}: the query was: {earlier[follow.name]}")
    streams.say(f"following `{follow.query}` as {follow.name}: `paperdeck inbox` will list what arrives")
    if (found := library.search(follow.query)).total:  # A mistyped query shows now, not in a month.
        say_notices(found)
        streams.say(f"it finds {len(found):,} of the {counted(found.total, 'paper')} that are here already")


def _row(follow: Follow) -> list[str]:
    return [follow.name, f"{datetime.fromtimestamp(follow.since):%Y-%m-%d}", follow.query]


def _json(follow: Follow) -> str:
    since = datetime.fromtimestamp(follow.since, UTC).isoformat(timespec="seconds")
    return json.dumps({"name": follow.name, "query": follow.query, "since": since})
