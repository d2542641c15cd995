"""Undoes a second layer of escaping, added for Markdown's sake or by an exporter."""

import re

from paperdeck.seeds.text.dollars import is_maths
from paperdeck.seeds.text.patterns import deferred
from paperdeck.seeds.text.symbols import is_common

_DOUBLED = deferred(r"\\\\(?<!\\\\\\)([%|{}]|[a-zA-Z]{2,})")
_ESCAPED_ENTITY = deferred(r"\\?&(?:amp;){0,3}(amp|lt|gt);")
_SPELT_DOLLARS = deferred(r"\\textdollar (.{1,200}?)\\textdollar(?: |(?![a-zA-Z{]))")


def undo_double_escaping(text: str) -> str:
    if "\\\\" in text:
        has_sets = "\\\\}" in text

        def single(match: re.Match[str]) -> str:
            name = match[1]
            meant = has_sets if name in "{}" else name in "%|" or is_common(name)
            return match[0][1:] if meant else match[0]

        text = _DOUBLED.sub(single, text)
    if "&" in text:
        text = _ESCAPED_ENTITY.sub(r"&\1;", text)
    if "\\textdollar " in text:
        text = _SPELT_DOLLARS.sub(_as_maths, text)
    return text


def _as_maths(match: re.Match[str]) -> str:
    body = match[1].replace("\\^{}", "^").replace("\\_", "_")
    after = match.string[match.end() : match.end() + 1]
    return f"${body}$" if is_maths("", body, after) else match[0]
