"""Telling alt and a key from escape and that key, which a terminal sends alike."""

from typing import Any

from textual.events import Key
from textual.screen import Screen


def meant_by(event: Key, screen: Screen[Any]) -> list[Key]:
    """Returns the keys that the user meant by an alt key."""
    typing = screen.focused is not None and screen.focused.check_consume_key("a", "a")
    if event.key in screen.active_bindings:
        return [Key(event.key, None)]
    # In a prompt, escape would cancel the text and leave the rest of it to run as keys.
    in_prompt = typing and screen.is_modal and not screen.query("OptionList")
    if in_prompt or event.character is None:
        return [Key(event.key, None)]
    return [Key("escape", None), Key(event.key.removeprefix("alt+"), event.character)]
