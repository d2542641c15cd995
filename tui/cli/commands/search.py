"""`paperdeck search`."""

from argparse import Namespace

from paperdeck.search import MODES, SORTS
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_format, declare_limit, declare_query
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.listing import list_papers, say_notices
from paperdeck.tui.cli.parser import Parser

DESCRIPTION = """\
List or export the papers that match, best first. The answer is exact: a
nearer spelling is only hinted at. Put -- before a word that starts with -.

  graph neur                       all the words; the last is a prefix
  '"flow matching"' 'optim*'       a phrase; a prefix anywhere
  -- gan OR vae -survey            either; without
  title: abstract: author: venue: source: note: tag: year:2022-2025
  has:code has:note is:starred is:skipped is:read is:unread is:new like:ID
  'rating:>=7' 'citations:>100' added:7d affiliation: area: session: day:tue
  is:oral is:spotlight is:mine is:inbox has:text text:word"""


def declare(parser: Parser) -> None:
    declare_query(parser, "as in the search bar; with none, every paper")
    declare_limit(parser)
    parser.add_argument("--count", action="store_true", help="print only how many papers match")
    help = "match all the words (the default), any of them, or their meaning"
    parser.add_argument("--mode", choices=MODES, default="all", help=help)
    help = f"the order: {', '.join(SORTS)}; best match by default"
    parser.add_argument("--sort", metavar="ORDER", choices=SORTS, default="match", help=help)
    declare_format(parser)


def run(arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    with open_library() as library:
        if arguments.format == "ics" and not query.strip() and library.search("is:starred"):
            query = "is:starred"
            streams.say("the plan is of your starred papers; give a query for others")
        results = library.search(query, arguments.mode, arguments.sort)
        say_notices(results)
        if arguments.count:
            streams.emit_lines([str(len(results))])
        else:
            list_papers(results, arguments.format, arguments.limit, arguments.sort)
        if results.total and not (results or results.unanswerable):
            hint = library.hint(query, arguments.mode)
            if hint or not arguments.count:
                streams.say(f"no match; {hint}" if hint else "no match")
    return 0
