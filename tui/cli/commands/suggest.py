"""`paperdeck suggest`."""

from argparse import Namespace

from paperdeck.search import counted
from paperdeck.tui.charts import curve
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_limit, declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import list_papers, say_notices
from paperdeck.tui.cli.parser import Parser

CHART_WIDTH = 20
DESCRIPTION = """\
Rank the unread papers from your stars, your skips and your own library
(`paperdeck add FILE --mine`). The table says which of those papers each is
close to, or else the words that counted."""


def declare(parser: Parser) -> None:
    declare_query(parser, "choose among the papers that match; with none, among all")
    declare_limit(parser)
    declare_format(parser)


def run(arguments: Namespace) -> int:
    with open_library() as library:
        results = library.suggest(" ".join(arguments.query))
        say_notices(results)
        list_papers(results, arguments.format, arguments.limit)
        if results.total and not (results or results.notices):
            streams.say("no unread paper is left to suggest")
        if (course := results.course) and len(course.stars) > course.stars[-1]:
            seen = f"{counted(course.stars[-1], 'star')} in {len(course.stars):,} papers seen"
            streams.say(
                f"{seen} {curve(course.stars, CHART_WIDTH)} {course.since_star:,} since the last star"
            )
    return 0
