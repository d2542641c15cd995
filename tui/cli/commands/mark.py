"""`paperdeck mark`."""

from argparse import Namespace
from contextlib import suppress

from paperdeck.search import STATUSES, Library, UnknownPaper, join_notes
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.flags import declare_ids
from paperdeck.tui.cli.library import open_library
from paperdeck.tui.cli.parser import Parser, text

DESCRIPTION = """\
Change the marks that are named, and leave the rest. Either every paper is
marked or, if an id is unknown, none is."""


def declare(parser: Parser) -> None:
    declare_ids(parser)
    star = parser.add_mutually_exclusive_group()
    star.add_argument("--star", dest="starred", action="store_const", const=True, help="star the papers")
    star.add_argument("--unstar", dest="starred", action="store_const", const=False, help="clear the star")
    parser.add_argument("--status", choices=STATUSES, help="set the status")
    parser.add_argument("--note", metavar="TEXT", type=text, help="replace the note; an empty one clears it")
    for flag, verb in (("--tag", "add"), ("--untag", "remove")):
        help = f"{verb} a tag; repeat it, or use commas, for several"
        parser.add_argument(flag, metavar="TAG", action="extend", type=_tags, default=[], help=help)


def run(arguments: Namespace) -> int:
    marks = {name: getattr(arguments, name) for name in ("starred", "status", "note", "tag", "untag")}
    if all(value in (None, []) for value in marks.values()):
        arguments.refuse("name a mark: --star, --unstar, --status, --note, --tag or --untag")
    with open_library() as library:
        earlier = {} if arguments.note is None else _notes(library, arguments.ids)
        library.mark(*arguments.ids, **marks)
    for paper_id, note in earlier.items():
        extended = arguments.note.startswith(note) or join_notes(arguments.note, note) == arguments.note
        if not extended:  # The command line has no undo.
            first, *rest = note.split("\n")
            for line in (f"{paper_id}: the note was: {first}", *rest):
                streams.say(line)
    return 0


def _tags(word: str) -> list[str]:
    return [tag for tag in text(word).split(",") if tag.strip()] or [word]


def _notes(library: Library, paper_ids: list[str]) -> dict[str, str]:
    notes = {}
    for paper_id in paper_ids:
        with suppress(UnknownPaper):  # `library.mark` reports it.
            notes[paper_id] = library.marks(paper_id).note
    return notes
