"""Acronyms as papers define and use them."""

import re
from collections.abc import Iterator, Sequence

from paperdeck.search.index.analysis import words
from paperdeck.search.index.forms import root

LONGEST_FORM = 8  # words

# It starts with a capital and looks back, since a pattern that starts with \b is tried at every character.
_CAPITALISED = re.compile(r"[A-Z](?:(?<!\w.)|(?<=\b([a-z]).))[a-z0-9]*+[A-Z][A-Za-z0-9]*")
_BRACKETED = re.compile(r"\(([a-z]?[A-Z][a-z0-9]*+[A-Z][A-Za-z0-9]*)[),;]")
_CLAUSE_END = re.compile(r"[.,;:()]\s")
_UNABBREVIATED = frozenset(
    ["a", "an", "and", "by", "for", "from", "in", "of", "on", "the", "to", "via", "with"]
)


def acronyms_used(text: str) -> set[str]:
    """Return the words with two or more capitals, in lower case and the singular."""
    return {_short_form((found[1] or "") + found[0]) for found in _CAPITALISED.finditer(text)}


def definitions(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each "long form (LF)" as its acronym and its words."""
    for match in _BRACKETED.finditer(text):
        short = _short_form(match[1])
        clause = _CLAUSE_END.split(text[max(0, match.start() - 160) : match.start()])[-1]
        before = words(clause)[-min(LONGEST_FORM, 2 * len(short)) :]
        form = _by_initials(short, before) or _by_letters(short, before)
        if len(form) > 1 and short not in form and form[0] not in _UNABBREVIATED:
            yield short, form


def meaning_key(form: Sequence[str]) -> str:
    """Return a key that is the same for "variational auto-encoders" and "Variational Autoencoder"."""
    return root("".join(form))


def _short_form(word: str) -> str:
    return word.removesuffix("s").lower()


def _by_initials(short: str, before: list[str]) -> list[str]:
    letters = list(short)
    for start in reversed(range(len(before))):
        if before[start][0] == letters[-1]:
            letters.pop()
        elif before[start] not in _UNABBREVIATED:
            break
        if not letters:
            return before[start:]
    return []


def _by_letters(short: str, before: list[str]) -> list[str]:
    """Find the fewest last words that spell the acronym from its first letter (Schwartz and Hearst)."""
    for start in reversed(range(len(before))):
        remaining = iter("".join(before[start:]))
        if before[start][0] == short[0] and all(letter in remaining for letter in short):
            return before[start:]
    return []
