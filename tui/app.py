"""The Textual app. It only wires: keys to the model, and the model to the screen."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from textual import events
from textual.app import App, SuspendNotSupported

from paperdeck.search import PaperdeckError
from paperdeck.search.store.library_state import LibraryState
from paperdeck.tui import keyboard
from paperdeck.tui.keymap import Keymap
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.opening import Opening
from paperdeck.tui.settings import Settings
from paperdeck.tui.theme import Theme
from paperdeck.tui.widgets.frame import Frame

POLL_SECONDS = 0.4  # for what other windows and commands have done


class PaperdeckApp(App[None], inherit_css=False, inherit_bindings=False):
    TITLE = "paperdeck"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, library_state: LibraryState, settings: Settings, opening: Opening) -> None:
        super().__init__(ansi_color=True)
        self._events: asyncio.AbstractEventLoop | None = None
        self._outdated = True
        self._opening = opening
        self.reader = Reader(library_state, settings, Keymap(settings.keys), self)
        self.frame = Frame(self.reader, Theme("none" if self.no_color else settings.theme))

    def get_default_screen(self) -> Frame:
        return self.frame

    def on_load(self) -> None:
        self._events = asyncio.get_running_loop()
        self.reader.attempt(partial(self._opening.show_in, self.reader))

    def on_ready(self) -> None:
        warm_up = partial(self.reader.finder.warm_up, self.reader.view.scope())
        self.reader.workers.run("search", warm_up, lambda _: self.reader.background.catch_up())
        self.app_resume_signal.subscribe(self, lambda _: self.repaint())
        self.set_interval(POLL_SECONDS, partial(self._change, self._poll))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and self._exit:
            return
        if isinstance(event, events.Key):
            self._change(partial(keyboard.press, self.reader, event.key, event.character))
        elif isinstance(event, events.Paste):
            self._change(partial(keyboard.paste, self.reader, event.text))
        else:
            await super().on_event(event)

    def on_resize(self) -> None:
        self._change(lambda: None)

    def on_canvas_touched(self) -> None:
        self.reader.keys_pressed += 1
        self._change(lambda: None)

    def on_idle(self) -> None:
        """Once the keys that are waiting have been handled: one search and one repaint for them all."""
        if self._outdated and self.frame.is_mounted and not self._exit:
            self._outdated = False
            self.reader.attempt(self.reader.view.settle)
            self.frame.redraw()

    def _poll(self) -> None:
        self.reader.background.catch_up()
        self.reader.save_bookmark()

    def _change(self, work: Callable[[], None]) -> None:
        self.reader.attempt(work)
        keyboard.release_held(self.reader)
        self._outdated = True
        self.check_idle()

    def post(self, callback: Callable[[], None]) -> None:
        if self._events:
            with suppress(RuntimeError):  # The app has closed.
                self._events.call_soon_threadsafe(self.call_later, self._change, callback)

    def repaint(self) -> None:
        self.frame.refresh(layout=True)

    def write(self, sequence: str) -> None:
        if self._driver:
            self._driver.write(sequence)

    @contextmanager
    def released(self) -> Iterator[None]:
        try:
            with self.suspend(), _keyboard_signals_ignored():
                yield
        except SuspendNotSupported as error:
            raise PaperdeckError("this terminal cannot be handed to another program") from error


@contextmanager
def _keyboard_signals_ignored() -> Iterator[None]:
    """While another program has the terminal, Ctrl-C is meant for it."""
    handler = signal.signal(signal.SIGINT, lambda number, frame: None)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
