"""All that paperdeck uses of Textual's private API. Check it when Textual's minor version changes."""

import sys
from collections.abc import Iterable
from typing import Any

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Key

_WORD_MOVES = ("\x1bb", "\x1bf")  # which Textual turns into ctrl+left and ctrl+right


class _Parser(XTermParser):
    """Textual's own drops the escape before anything but a letter or a digit."""

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        if sequence in _WORD_MOVES:
            sequence, alt = sequence[1], True
        for event in super()._sequence_to_key_events(sequence):
            yield Key(f"alt+{event.key}", event.character) if alt else event


def keep_escapes() -> None:
    """Keeps an escape that is followed at once by a key, as a slow connection or tmux delivers them."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        linux_driver.XTermParser = _Parser  # type: ignore[attr-defined]


def write_to_terminal(app: App[Any], sequence: str) -> None:
    """Sends a sequence between frames. `App.copy_to_clipboard` cannot wrap its own for GNU screen."""
    if app._driver:
        app._driver.write(sequence)
