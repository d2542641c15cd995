"""Raised, lowered, accented and ornate letters, where Unicode has them."""

import unicodedata
from functools import lru_cache

from paperdeck.seeds.text.marked import MARKS, bare, verbatim
from paperdeck.seeds.text.patterns import deferred

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWαβγδθφχ⊤∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵅᵝᵞᵟᶿᵠᵡᵀ°",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ALREADY_HIGH = frozenset("*∗⋆′'†‡®™©°")
_SYMBOL = deferred(r"\d+(?:\.\d+)?|[^\W\d_]|[∞*⋆]")
_SPACED_SIGN = deferred(r" ?([-+=−]) ?")
_DECORATIONS = frozenset([*_RAISED.values(), *_LOWERED.values(), *_ALREADY_HIGH])


def as_script(sign: str, marked: str) -> str | None:
    """Return the text raised (for "^") or lowered (for "_"), or None if a character has no such form."""
    text = _SPACED_SIGN.sub(r"\1", bare(marked).strip())
    if sign == "^" and _ALREADY_HIGH.issuperset(text):
        return text
    forms = _RAISED if sign == "^" else _LOWERED
    return "".join(forms[char] for char in text) if all(char in forms for char in text) else None


def flat_or_script(sign: str, marked: str) -> str:
    """Return a script for running text: raised or lowered if it can be, or else after its sign."""
    script = as_script(sign, marked)
    if script is not None:
        return verbatim(script)
    return verbatim(sign) + (marked if bare(marked).isalnum() else f"({marked})")


def is_one_symbol(marked: str, *, with_scripts: bool = False) -> bool:
    """Return whether the text is one number or letter, and so needs no brackets."""
    text = "".join(
        char
        for char in bare(marked)
        if not unicodedata.combining(char) and not (with_scripts and char in _DECORATIONS)
    )
    return _SYMBOL.fullmatch(text) is not None


def accented(marked: str, accent: str) -> str | None:
    """Put the accent on a lone letter, or a line over a word. Return None if no letter can carry it."""
    text = bare(marked)
    if accent == "\u0305" and text.isalnum():
        return "".join(char + accent for char in text)
    rest = text[1:]
    if not (text[:1].isalnum() or text[:1] == "∇"):
        return None
    if not (rest[:1] in "(_^" or is_one_symbol(text, with_scripts=True)):
        return None
    at = len(marked) - len(marked.lstrip(MARKS))
    letter = {"ı": "i", "ȷ": "j"}.get(marked[at], marked[at])
    return marked[:at] + unicodedata.normalize("NFC", letter + accent) + marked[at + 1 :]


def in_alphabet(marked: str, alphabet: str) -> str:
    return "".join(_ornate(char, alphabet) for char in marked)


@lru_cache(maxsize=512)
def _ornate(char: str, alphabet: str) -> str:
    base, *accents = list(unicodedata.normalize("NFD", char))
    if not (base.isascii() and base.isalnum()):
        return char
    name = unicodedata.name(base).removeprefix("LATIN ").replace("LETTER ", "")
    # ℝ, ℒ, ℭ and a few others came first, and live outside the mathematical block.
    for prefix in (f"MATHEMATICAL {alphabet}", alphabet.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}") + "".join(accents)
        except KeyError:
            continue
    return char
