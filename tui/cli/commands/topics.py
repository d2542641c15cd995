"""`paperdeck topics`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from paperdeck.tui.charts import bar, sparkline
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_limit, declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import say_notices
from paperdeck.tui.cli.parser import Parser
from paperdeck.tui.cli.table import Column, table

if TYPE_CHECKING:
    from paperdeck.search import Overview, Topic

DESCRIPTION = """\
Chart what some papers are about: their distinctive phrases, authors, venues,
affiliations and areas, each with a count, and its trend over the years where
they span several."""

BAR_WIDTH = 20


def declare(parser: Parser) -> None:
    declare_query(parser, "the papers to look at; with none, all")
    declare_limit(parser, "at most N of each kind")
    declare_format(parser, ("table", "jsonl"))


def run(arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    with open_library() as library:
        view = library.search(query)
        say_notices(view)
        overview = library.topics(query)
    kinds = {kind: topics[: arguments.limit] for kind, topics in overview.by_kind().items() if topics}
    streams.emit_lines(_json(overview, kinds) if arguments.format == "jsonl" else _charts(overview, kinds))
    if view.total and not kinds:
        streams.say("too few papers to find topics in" if view else "no match")
    return 0


def _json(overview: "Overview", kinds: "Mapping[str, Sequence[Topic]]") -> Iterator[str]:
    for kind, topics in kinds.items():
        for topic in topics:
            by_year = dict(zip(map(str, overview.years), topic.by_year, strict=False))
            row = {"kind": kind, "label": topic.label, "query": topic.query, "count": topic.count}
            yield json.dumps(row | {"by_year": by_year})


def _charts(overview: "Overview", kinds: "Mapping[str, Sequence[Topic]]") -> Iterator[str]:
    screen, years = streams.screen(sys.stdout), overview.years
    bar_width = min(BAR_WIDTH, screen.columns // 5) if screen else BAR_WIDTH
    span = f"{years[0]}-{years[-1]}" if len(years) > 1 else ""
    rows: list[tuple[str, ...]] = []
    for kind, topics in kinds.items():
        largest = max((topic.count for topic in topics), default=0)
        for topic in topics:
            trend = sparkline(topic.by_year) if span else ""
            rows.append((kind, topic.label, f"{topic.count:,}", bar(topic.count, largest, bar_width), trend))
    columns = [
        Column(style="dim"),
        Column("TOPIC", min_width=16),
        Column("PAPERS", right=True),
        Column(),
        Column(span),
    ]
    return table(columns, rows)
