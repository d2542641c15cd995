"""Everything that the screen shows and that an action may change."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from paperdeck.search import PaperdeckError
from paperdeck.search.store.library_state import LibraryState
from paperdeck.search.store.marks import MarkChange
from paperdeck.tui.model.background import Background
from paperdeck.tui.model.dialogs import Dialog
from paperdeck.tui.model.drafts import Drafts
from paperdeck.tui.model.finder import Finder, Place
from paperdeck.tui.model.line import Line, styled
from paperdeck.tui.model.search_field import SearchField
from paperdeck.tui.model.session import Bookmark, Session
from paperdeck.tui.model.view import Row, View
from paperdeck.tui.model.workers import Workers
from paperdeck.tui.settings import Settings

if TYPE_CHECKING:
    from paperdeck.tui.keymap import Keymap


class Terminal(Protocol):
    """What the model needs of the app."""

    def post(self, callback: Callable[[], None]) -> None:
        """Call this on the app's thread, from any thread."""

    def write(self, sequence: str) -> None: ...
    def repaint(self) -> None: ...
    def released(self) -> AbstractContextManager[None]: ...
    def action_suspend_process(self) -> None: ...
    def exit(self) -> None: ...


class NotStoredYet(PaperdeckError):
    """The rows are a preview, of papers that cannot be marked yet."""


class Step(NamedTuple):
    """What one undo takes back, and where it was done."""

    description: str
    changes: list[MarkChange]
    place: Place
    paper: int


class Reader:
    def __init__(
        self, library_state: LibraryState, settings: Settings, keymap: "Keymap", terminal: Terminal
    ) -> None:
        self.library_state, self.settings, self.keymap, self.terminal = (
            library_state,
            settings,
            keymap,
            terminal,
        )
        self.workers = Workers(terminal.post)
        self.finder = Finder(library_state)
        self.view = View(library_state, self.finder, self.workers)
        self.session, self.drafts = Session(library_state.home.data), Drafts(library_state)
        self.search = SearchField(self.finder, self.session)
        self.background = Background(self)
        self.steps: list[Step] = []
        self.discarded_notes: dict[str, str] = {}
        self.dialog: Dialog | None = None
        self.message: Line | None = None
        self.focus: Literal["list", "detail", "search"] = "list"
        self.full_width = self.show_source = False
        self.keys_pressed = 0
        self.held: list[Callable[[], None]] = []  # keys that wait for a preview's papers to be stored
        # Measured by the panes as they draw.
        self.list_height = self.detail_height = 1
        self.detail_overflow = 0

    def say(self, text: str) -> None:
        """Until the next key."""
        self.message = styled(text)

    def warn(self, text: str) -> None:
        self.message = styled(text, "error")

    def attempt(self, work: Callable[[], None]) -> None:
        """A failure that the user can act on is shown, and the app goes on."""
        try:
            work()
        except PaperdeckError as error:
            self.warn(str(error))
        if self.dialog and self.dialog.closed:
            self.dialog = None

    def perform(self, action: "Callable[[Reader], None]") -> None:
        """One that needs a preview's papers is held until they are stored, and so are the keys after it."""
        self.message = None
        self.view.settle()
        try:
            action(self)
        except NotStoredYet:
            self.held.append(lambda: self.perform(action))
            self.say("Your keys will act as soon as these papers are stored; esc drops them")

    def go(self, place: Place, paper: int | None = None, *, remember: bool = False) -> None:
        self.view.go(place, paper, remember=remember)
        self.search.show(place.query)

    def current(self) -> Row:
        if row := self.view.current:
            return row
        raise PaperdeckError("There is no paper here")

    def number(self) -> int:
        """Of the current paper, for an action that needs it to be in the library."""
        self.current()
        if (number := self.view.number) is None:
            raise NotStoredYet("These papers are still being added")
        return number

    def save_bookmark(self) -> None:
        row = self.view.current
        self.session.save(Bookmark(self.view.place, row.paper.id if row else None, self.background.adding))

    def close(self) -> list[str]:
        """Returns the notes that could be saved nowhere. Safe to call twice."""
        lost = self.drafts.recover()[1]
        self.attempt(self.save_bookmark)
        if self.focus == "search":
            self.session.remember(self.view.place.query)
        self.background.stop(self.background.jobs)
        self.workers.finish()
        return lost
