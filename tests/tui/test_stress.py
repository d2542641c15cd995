"""Random keys, pastes, clicks and resizes through the real app, against a simple model of the marks."""

import os
import random

import pytest
from rich.cells import cell_len
from textual.command import CommandPalette
from textual.widgets import OptionList

from paperdeck.search import Library
from paperdeck.tui.actions import ACTIONS
from paperdeck.tui.screens.dialogs.note_editor import NoteEditor
from paperdeck.tui.screens.dialogs.prompt import Prompt
from support.deck import reading
from support.markup import PIECES
from support.papers import SHELF, many

STEPS = int(os.environ.get("PAPERDECK_STRESS_STEPS", "700"))
SEED = int(os.environ.get("PAPERDECK_STRESS_SEED", "1"))
KEYS = [key for action in ACTIONS.values() if action.name not in ("quit", "suspend") for key in action.keys]
KEYS += [*'abcdefgiklmnoprstuwxz"():*-~,[]\\é深', "left", "right", "delete", "ctrl+w", "ctrl+a", "ctrl+j"]
KEYS += ["enter", "escape"] * 9 + ["space", "x", "r", "n", "t", "u", "j", "p"] * 2
PASTES = [
    "graph",
    "is:starred",
    "has:note",
    "all in this view",
    "[/b]",
    "\x1b[2J\x9b\u202e",
    "a\r\nb",
    "👩‍🔬" * 40,
]
UNMARKED = {"starred": False, "status": "unread", "note": "", "tags": frozenset()}
SKIPPED = {"starred": False, "status": "skipped"}
# These would read or write anywhere on the machine, use the network, or end the run.
OUT_OF_BOUNDS = ("Embed", "Remove a source", "Refresh", "Quit", "Suspend", "Download the PDFs", "Look up")
OUT_OF_BOUNDS += ("Merge", "Split")  # The library's own tests follow marks through these.


def starred(marks):
    return {"starred": True, "status": "unread" if marks["status"] == "skipped" else marks["status"]}


def command_chosen(screen):
    """The title of the command that enter would run, if this is the palette."""
    option = isinstance(screen, CommandPalette) and screen.query_one(OptionList).highlighted_option
    return option.hit.text if option and not option.disabled else ""


class Model:
    """Reads from the screen only which papers are meant and what has been typed."""

    def __init__(self, app):
        self._app, self.marks, self._history, self._subjects = app, {}, [], []
        self._quoting = []

    def of(self, paper):
        return self.marks.get(paper, UNMARKED)

    def before(self, key):
        app, screen = self._app, self._app.screen
        listed = list(map(int, app.view.results.numbers))
        row = app.paper_screen.current
        here = [row.number] if row else []
        # A whole paper's own keys hide those of the list.
        offered = sorted(filter(app.offers, ACTIONS.values()), key=lambda action: action.context != "paper")
        if not screen.is_modal:
            if not (screen is app.main and app.main.typing):
                self._act(next((one.name for one in offered if key in one.keys), None), here, listed)
        elif key != "enter":
            return
        elif title := command_chosen(screen):
            self._act(next(one.name for one in offered if one.title == title), here, listed)
        elif isinstance(screen, NoteEditor):
            self._change(self._subjects, lambda marks: {"note": screen.text.rstrip()})
        elif isinstance(screen, Prompt) and screen.title.startswith("Tags"):
            parts = [part.replace('"', " ").strip().lstrip("#") for part in screen.field.value.split(",")]
            typed = frozenset(" ".join(part.casefold().split()) for part in parts) - {""}
            adding = screen.title.startswith("Tags to add")
            self._change(self._subjects, lambda marks: {"tags": typed | marks["tags"] if adding else typed})

    def _act(self, name, here, listed):
        status = {"skip": "skipped", "read": "read"}.get(name)
        self._subjects = listed if name == "tag_view" else here
        if name == "star":
            self._change(here, lambda marks: {"starred": False} if marks["starred"] else starred(marks))
        elif status:
            change = SKIPPED if name == "skip" else {"status": status}
            self._change(here, lambda marks: {"status": "unread"} if marks["status"] == status else change)
        elif name in ("star_view", "skip_view"):
            self._change(listed, starred if name == "star_view" else lambda marks: SKIPPED)
        elif name == "clear_view":
            self._change(listed, lambda marks: {"starred": False, "status": "unread"})
        elif name == "paper_quote":
            self._quoting = here
        elif name == "undo" and self._history:
            marks, papers = self._history[-1]
            if papers == here or not self._app.paper_screen.whole_paper:
                self.marks = marks
                self._history.pop()

    def after(self, disk):
        """Follows a quotation, whose words it cannot know, and a correction, which is a step of undo."""
        for paper in self._quoting:
            assert self.of(paper)["note"] in disk[paper]["note"]
            self._change([paper], lambda marks, paper=paper: {"note": disk[paper]["note"]})
        self._quoting = []
        steps = self._app.reader.marker.history
        if len(steps) > len(self._history) and steps[-1].revert:
            self._history.append((self.marks, []))

    def _change(self, papers, change):
        changed = {paper: self.of(paper) | change(self.of(paper)) for paper in papers}
        if any(marks != self.of(paper) for paper, marks in changed.items()):
            self._history.append((self.marks, list(papers)))
            self.marks = self.marks | changed


def in_bounds(screen, key):
    if key != "enter":
        return True
    title = screen.title or ""
    if title.endswith(("to the file", "into the folder")):
        return not set(screen.field.value) & set("/~")
    return not (title.startswith("Add a venue") or command_chosen(screen).startswith(OUT_OF_BOUNDS))


def at_rest(app):
    """Whether the searches, the writes and the filling of a dialog have all ended."""
    filling = any(worker.node is app.screen and not worker.is_finished for worker in app.workers)
    return not (filling or app.view.wanted or app.reader.marker.waiting)


def marks_on_disk(library):
    found = library.search()
    return {
        int(number): {
            "starred": marks.starred,
            "status": marks.status,
            "note": marks.note,
            "tags": frozenset(tag.casefold() for tag in marks.tags),
        }
        for number, (_, marks) in zip(found.numbers, found.entries(), strict=True)
    }


@pytest.mark.usefixtures("offline")
async def test_no_crash_and_the_disk_agrees_with_the_model(stock, home, copied, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stock(SHELF.values())
    stock(many(60), "nonsense")
    chance, ever_marked = random.Random(SEED), set()
    async with reading() as deck:
        app, model = deck.app, Model(deck.app)
        with Library.open(home) as library:
            for step in range(STEPS):
                kind = chance.random()
                if kind < 0.02:
                    await deck.pilot.resize_terminal(chance.randint(1, 200), chance.randint(1, 60))
                elif kind < 0.07:
                    await deck.paste(chance.choice(PASTES + PIECES))
                elif kind < 0.09 and not app.screen.is_modal:
                    await deck.pilot.click(offset=tuple(map(chance.randrange, deck.app.size)))
                else:
                    key = chance.choice(KEYS)
                    key = key if in_bounds(app.screen, key) else "escape"
                    model.before(key)
                    await deck.press(key)
                if not at_rest(app):
                    await deck.until(lambda: at_rest(app))
                lines = deck.text.split("\n")
                assert all(cell_len(line) == cell_len(lines[0]) and "\x1b" not in line for line in lines), (
                    step
                )
                disk = marks_on_disk(library)
                model.after(disk)
                assert disk == {paper: model.of(paper) for paper in disk}, f"at step {step}"
                ever_marked |= {
                    name for marks in disk.values() for name in marks if marks[name] != UNMARKED[name]
                }
    assert ever_marked == set(UNMARKED)
