"""Makes text safe to send to a terminal."""

import re

_BREAKS = "[\r\x0b\x0c\x85\u2028\u2029]"
_UNSAFE = "[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """Remove anything that a terminal would obey. Line feeds stay; other breaks become spaces."""
    if text.isprintable():
        return text
    text = text.replace("\r\n", "\n").replace("\t", " ")
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_UNSAFE, "", re.sub(_BREAKS, " ", text))


def one_line(text: str) -> str:
    """Return the printable text, with each run of spaces and line breaks as one space."""
    return " ".join(printable(text).split())
