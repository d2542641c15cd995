"""Text measured in terminal cells, and its few styles."""

import os
import sys
from collections.abc import Iterator
from typing import TextIO

from rich.cells import set_cell_size

from paperdeck.tui.cli import streams
from paperdeck.tui.model.line import width_of

_STYLES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4}
# For a terminal whose encoding lacks them. Any other character is shown by its number.
_PLAIN_SIGNS = str.maketrans("★·…–━╸▁▂▃▄▅▆▇", "*.~-#|_..--==")


def shown(text: str, stream: TextIO | None = None) -> str:
    """Make the text one line, as it will appear on the stream (standard output unless given)."""
    text = streams.escaped(text)
    if text.isascii():
        return text
    encoding = getattr(stream or sys.stdout, "encoding", None) or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return text.translate(_PLAIN_SIGNS).encode(encoding, "backslashreplace").decode(encoding)
    return text


def cut(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + shown("…") if width > 0 else ""


def styles_wanted() -> bool:
    return streams.obeys_escapes(sys.stdout) and not os.environ.get("NO_COLOR")


def styled(text: str, style: str) -> str:
    """Add the style's escape codes, if standard output takes them."""
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if text and style in _STYLES and styles_wanted() else text


def wrapped(text: str, width: int | None) -> list[str]:
    """Break text at spaces into lines of `width` cells. A link stays whole, so that it can be copied."""
    if width is None or width_of(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width_of(lines[-1]) + 1 + width_of(word) <= width:
            lines[-1] += f" {word}"
            continue
        while width_of(word) > max(width, 2) and "/" not in word:
            lines.append(set_cell_size(word, max(width, 2)).rstrip(" "))
            word = word[len(lines[-1]) :]
        lines.append(word)
    return lines


def labelled(label: str, value: str, indent: int, width: int | None) -> Iterator[str]:
    """Lay out the label, and beside it the lines of the value."""
    for paragraph in value.split("\n"):
        for line in wrapped(shown(paragraph), width and width - indent):
            yield (styled(label, "dim") + " " * (indent - len(label)) + line).rstrip(" ")
            label = ""
