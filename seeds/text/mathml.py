"""Reads the presentation MathML that publishers put in abstracts."""

from html import unescape

from paperdeck.seeds.text.atoms import as_factor
from paperdeck.seeds.text.glyphs import flat_or_script
from paperdeck.seeds.text.lookahead import MAX_DEPTH
from paperdeck.seeds.text.patterns import deferred
from paperdeck.seeds.text.safety import printable

_TOKEN = deferred(r"<(/?)(?:mml:)?([a-z-]++)[^<>]*?(/?)>|([^<]+|<)")
_ROWS = frozenset({"mi", "mn", "mo", "mtext", "mrow", "mstyle", "mpadded", "semantics"})


def read_mathml(markup: str) -> str:
    """Return the formula on one line, or as written if it is malformed or uses a layout not known here."""
    stack: list[list[str]] = [[]]
    for match in _TOKEN.finditer(markup):
        closes, name, is_empty, text = match.groups()
        if text is not None:
            if text.strip():
                stack[-1].append(printable(unescape(text)).strip())
        elif is_empty:
            stack[-1].append(" " if name == "mspace" else "")
        elif not closes and len(stack) < MAX_DEPTH:
            stack.append([])
        elif closes and len(stack) > 1 and (element := _element(name, stack.pop())) is not None:
            stack[-1].append(element)
        else:
            return markup
    return "".join(stack[0]) if len(stack) == 1 else markup


def _element(name: str, parts: list[str]) -> str | None:
    match name, parts:
        case "msup", [base, power]:
            return base + flat_or_script("^", power)
        case "msub", [base, index]:
            return base + flat_or_script("_", index)
        case "msubsup", [base, index, power]:
            return base + flat_or_script("_", index) + flat_or_script("^", power)
        case "mfrac", [top, bottom]:
            return f"({as_factor(top)}/{as_factor(bottom)})"
        case "msqrt", _:
            return "√" + as_factor("".join(parts))
        case "annotation", _:  # the same formula again, in TeX
            return ""
    return "".join(parts) if name in _ROWS else None
