"""Telling alt and a key from escape and that key, which a terminal sends alike."""

from typing import Any

from textual.events import Key, Paste
from textual.screen import Screen


def meant_by(event: Key | Paste, screen: Screen[Any]) -> list[Key | Paste]:
    """Returns what the user meant: two keys for an alt key that is of no use here, else the same."""
    if not (isinstance(event, Key) and event.key.startswith("alt+")):
        return [event]
    typing = screen.focused is not None and screen.focused.check_consume_key("a", "a")
    if event.key in screen.active_bindings:
        return [Key(event.key, None)]
    # In a prompt, escape would cancel the text and leave the rest of it to run as keys.
    in_prompt = typing and screen.is_modal and not screen.query("OptionList")
    if in_prompt or event.character is None:
        return [Key(event.key, None)]
    return [Key("escape", None), Key(event.key.removeprefix("alt+"), event.character)]
