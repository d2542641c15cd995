"""Text between the stages. Its source has no control characters left, so they are free to carry style."""

import re

from paperdeck.seeds.text.lines import WRAP
from paperdeck.seeds.text.patterns import deferred
from paperdeck.seeds.text.styled import Span, Styled

Read = tuple[str, int]  # marked text, and where its source ends

OPEN = {"bold": "\x01", "italic": "\x02", "code": "\x03", "underline": "\x04"}
CLOSE = {"bold": "\x05", "italic": "\x06", "code": "\x07", "underline": "\x08"}
MARKS = "".join([*OPEN.values(), *CLOSE.values()])

_STYLE_OF = {mark: style for marks in (OPEN, CLOSE) for style, mark in marks.items()}
_STAND_INS = {"*": "\x10", "_": "\x11", "-": "\x12", "`": "\x13", "'": "\x14"}
_HIDE = str.maketrans(_STAND_INS)
_MARK = deferred("([\x01-\x08])")
_GAP = deferred("[ \n][ \n\x01-\x08]+")


def styled(text: str, style: str) -> str:
    return f"{OPEN[style]}{text}{CLOSE[style]}" if style else text


def verbatim(text: str) -> str:
    """Hide the characters that a later stage would take for emphasis, quotes or dashes."""
    return text.translate(_HIDE)


def bare(text: str) -> str:
    """Return marked text as a reader would see it, without its marks."""
    return text if text.isprintable() else _revealed(_MARK.sub("", text))


def to_styled(marked: str) -> Styled:
    text = _revealed(marked).replace(WRAP, " ").strip()
    has_marks = any(mark in text for mark in MARKS)
    if has_marks or "  " in text or "\n" in text:
        text = _GAP.sub(_one_gap, text)
    if not has_marks:
        return Styled(text)
    pieces = _MARK.split(text)
    shown = "".join(pieces[::2])
    position = len(shown.lstrip()) - len(shown)
    shown = shown.strip()
    spans: list[Span] = []
    depth = dict.fromkeys(OPEN, 0)
    starts: dict[str, int] = {}
    for before, mark in zip(pieces[::2], pieces[1::2], strict=False):
        position += len(before)
        style = _STYLE_OF[mark]
        if mark == OPEN[style]:
            depth[style] += 1
            starts.setdefault(style, max(position, 0))
        elif depth[style]:
            depth[style] -= 1
            if not depth[style]:
                spans.append((starts.pop(style), min(position, len(shown)), style))
    return Styled(shown, tuple(sorted(span for span in spans if span[0] < span[1])))


def _revealed(text: str) -> str:
    for char, stand_in in _STAND_INS.items():
        text = text.replace(stand_in, char)
    return text


def _one_gap(match: re.Match[str]) -> str:
    gap = match[0]
    return ("\n" * min(gap.count("\n"), 2) or " ") + gap.replace(" ", "").replace("\n", "")
