"""`paperdeck sources`."""

import json
from argparse import Namespace
from datetime import UTC, datetime

from paperdeck.search import Source, is_url, without_password
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format
from paperdeck.tui.cli.library import HOW_TO_START, open_library
from paperdeck.tui.cli.parser import Parser
from paperdeck.tui.cli.table import Column, table

DESCRIPTION = "List the sources in the library. A name works in `source:NAME` and in `remove`."

COLUMNS = (
    Column("NAME"),
    Column("PAPERS", right=True),
    Column("UPDATED", style="dim"),
    Column("FROM", min_width=10),
)


def declare(parser: Parser) -> None:
    declare_format(parser, ("table", "jsonl"))


def run(arguments: Namespace) -> int:
    with open_library() as library:
        sources = library.sources()
    if not sources:
        streams.say(f"the library has no sources: {HOW_TO_START}")
    jsonl = arguments.format == "jsonl"
    streams.emit_lines(map(_json, sources) if jsonl else table(COLUMNS, map(_row, sources)))
    return 0


def _row(source: Source) -> list[str]:
    origin = "standard input" if source.kind == "stream" else _location(source)
    return [
        source.name,
        f"{len(source.papers):,}",
        f"{datetime.fromtimestamp(source.updated):%Y-%m-%d}",
        f"{origin} (mine)" if source.mine else origin,
    ]


def _json(source: Source) -> str:
    return json.dumps(
        {
            "name": source.name,
            "kind": source.kind,
            "location": _location(source),
            "papers": len(source.papers),
            "new": len(source.new_papers),
            "updated": datetime.fromtimestamp(source.updated, UTC).isoformat(timespec="seconds"),
            "mine": source.mine,
        }
    )


def _location(source: Source) -> str:
    if not is_url(source.location):
        return source.location
    return without_password(source.location)
