"""Asks for a line of text."""

import os
import re
from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from paperdeck.tui.screens.dialogs.dialog import Dialog, safe_text
from paperdeck.tui.widgets.line_input import LineInput

MOST_OFFERS_SHOWN = 40


class Reply(NamedTuple):
    text: str
    name: str  # of the extra key that ended the prompt; empty for enter


class Prompt(Dialog[str | Reply]):
    """Gives the text, or a `Reply` if there are `extra_keys`, which maps other ways to end it to names.

    `complete` takes the text and returns the whole texts that it may become. `error` says what was wrong
    with an earlier answer.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Accept", priority=True),
        Binding("tab", "complete", "Complete", priority=True),
    ]
    DEFAULT_CSS = "Prompt #offers { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(
        self,
        title: str,
        *,
        value: str = "",
        hint: str = "",
        complete: Callable[[str], list[str]] | None = None,
        extra_keys: Mapping[str, str] | None = None,
        error: str = "",
    ) -> None:
        usual = "enter save · tab complete · esc cancel" if complete else "enter save · esc cancel"
        super().__init__(title, hint or usual, error)
        self._complete = complete or (lambda text: [])
        self._extra_keys = extra_keys or {}
        self._cycle: list[str] = []
        self._offers = Static(id="offers")
        self.field = LineInput(value)

    def compose_body(self) -> ComposeResult:
        yield self.field
        yield self._offers

    def on_input_changed(self) -> None:
        # The folders or tags that are already typed are not repeated in every offer.
        settled = re.match(r".*[/\\,]\s*", self.field.value)
        offers = self._complete(self.field.value)[:MOST_OFFERS_SHOWN]
        endings = (offer.removeprefix(settled[0] if settled else "") for offer in offers)
        self._offers.update(safe_text("  ".join(endings), "dim"))

    def on_key(self, event: events.Key) -> None:
        if event.key in self._extra_keys:
            event.stop()
            self.action_submit(self._extra_keys[event.key])

    def action_submit(self, name: str = "") -> None:
        self.dismiss(Reply(self.field.value, name) if self._extra_keys else self.field.value)

    def action_complete(self) -> None:
        """Completes as far as the offers agree, and then to each of them in turn."""
        text = self.field.value
        if len(self._cycle) > 1 and text == self._cycle[0]:
            self._cycle = [*self._cycle[1:], text]
        else:
            offers = self._complete(text) or [text]
            shared = os.path.commonprefix(offers)  # noqa: RUF071 (letter by letter is what is wanted)
            self._cycle = [shared] if len(shared) > len(text) else offers
        self.field.set_text(self._cycle[0])
