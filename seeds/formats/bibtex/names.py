"""The people in a BibTeX author or editor field."""

import re
from functools import lru_cache

from paperdeck.seeds.formats import names, values
from paperdeck.seeds.formats.bibtex.text import BRACE_STEPS


def _split(text: str, separator: str) -> list[str]:
    """Split the text at each separator that is outside all braces."""
    parts = []
    depth = start = 0
    for mark in re.finditer(rf"\\.|[{{}}]|({separator})", text):
        if mark[1] is None:
            depth += BRACE_STEPS.get(mark[0], 0)
        elif depth <= 0:
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*parts, text[start:].strip()]


@lru_cache(maxsize=16)  # every paper of a volume names the same editors
def people_in(text: str) -> tuple[str, ...]:
    written = _split(" ".join(text.split()), r" (?i:and) ")
    return tuple(name for each in written for name in _names(each) if names.is_someone(name))


def _names(written: str) -> tuple[str, ...]:
    """Return one name in any of BibTeX's orders, or several where commas or semicolons stand for `and`."""
    parts = [part for part in _split(written, ",") if part]
    if "family=" in written:
        named = {key.strip(): value for key, _, value in (part.partition("=") for part in parts)}
        return (
            values.plain(" ".join(named.get(key, "") for key in ("given", "prefix", "family", "suffix"))),
        )
    if len(parts) == 3 and any(map(names.is_suffix, parts)):
        return (names.person(", ".join(parts)),)
    if len(parts) > 2 or len(_split(written, r"(?<!\d); ")) > 1:
        return names.split_names(written)
    if len(parts) == 2 and not names.is_suffix(parts[1]):
        parts.reverse()
    return (values.plain(" ".join(parts)),)
