"""Sets a formula's parts on one line, adding the brackets and spaces that its layout implied."""

from enum import Enum, auto
from typing import NamedTuple

from paperdeck.seeds.text.glyphs import is_one_symbol
from paperdeck.seeds.text.marked import bare
from paperdeck.seeds.text.patterns import deferred


class Kind(Enum):
    OPERAND = auto()
    COMPOUND = auto()  # several terms, grouped only by unseen braces
    FRACTION = auto()
    ROOT = auto()
    FUNCTION = auto()
    UNKNOWN = auto()  # a command left as written
    SCRIPT = auto()
    FLAT_SCRIPT = auto()  # one that Unicode cannot raise or lower; its text starts with ^ or _
    RELATION = auto()
    OPERATOR = auto()
    OPENER = auto()
    CLOSER = auto()
    SPACE = auto()


class Atom(NamedTuple):
    text: str
    kind: Kind = Kind.OPERAND
    spaced: bool = False  # whether a space came before it


NOTHING = Atom("", Kind.SPACE)

_SCRIPTS = (Kind.SCRIPT, Kind.FLAT_SCRIPT)
_STARTS_TERM = (Kind.OPERAND, Kind.COMPOUND, Kind.FRACTION, Kind.ROOT, Kind.FUNCTION, Kind.UNKNOWN)
_ENDS_TERM = (*_STARTS_TERM, *_SCRIPTS, Kind.CLOSER)
_ENDS_TERM_TOO = ("|", "‖", "!", "'")
_CALL = deferred(r"[^\W\d]{0,12}\(([^()]|\([^()]*\))*\)|\|[^|]*\||‖[^‖]*‖|[^\W\d_]_\w+")


def set_in_line(atoms: list[Atom]) -> str:
    pieces: list[str] = []
    before = base = NOTHING
    for index, atom in enumerate(atoms):
        after = atoms[index + 1] if index + 1 < len(atoms) else NOTHING
        text = _bracketed_if_needed(atom, before, base, after)
        if index and _needs_space(before, base, atom, text, is_second=index == 1, is_last=after is NOTHING):
            pieces.append(" ")
        pieces.append(text)
        before = atom
        if atom.kind not in _SCRIPTS:
            base = atom
    return "".join(pieces)


def as_factor(text: str) -> str:
    """Return the text in brackets, unless it already reads as one thing beside a slash."""
    plain = bare(text)
    whole = is_one_symbol(plain.removeprefix("√"), with_scripts=True) or _CALL.fullmatch(plain)
    return text if whole else f"({text})"


def _bracketed_if_needed(atom: Atom, before: Atom, base: Atom, after: Atom) -> str:
    text, kind = atom.text, atom.kind
    term_follows = after.kind in _STARTS_TERM or after.kind is Kind.OPENER
    if kind is Kind.FLAT_SCRIPT:
        body = bare(text[1:])
        is_word = body.isalpha() and text[0] == "_"
        runs_on = not after.spaced and (after.kind is Kind.OPERAND or (after.text == "/" and body.isdigit()))
        is_clear = (len(body) == 1 or is_word or is_one_symbol(body)) and not runs_on
        return text if is_clear else f"{text[0]}({text[1:]})"
    if kind is Kind.FRACTION:
        is_bound = before.kind in _ENDS_TERM or before.text in ("/", "÷") or after.text in ("/", "!")
        return f"({text})" if is_bound or term_follows or after.kind in _SCRIPTS else text
    if kind is Kind.COMPOUND and (after.kind in _SCRIPTS or before.text == "/" or after.text == "/"):
        return as_factor(text)
    if kind is Kind.ROOT and after.kind in _SCRIPTS:
        return f"({text})"
    return text


def _needs_space(before: Atom, base: Atom, atom: Atom, text: str, *, is_second: bool, is_last: bool) -> bool:
    kind = atom.kind
    if kind in _SCRIPTS or kind is Kind.CLOSER or before.kind is Kind.OPENER:
        return False
    if kind is Kind.RELATION:
        return atom.spaced or ((before.kind in _ENDS_TERM or before.text in _ENDS_TERM_TOO) and not is_last)
    if before.kind is Kind.RELATION:
        return not is_second
    if base.kind is Kind.FUNCTION and (kind in _STARTS_TERM or kind is Kind.OPENER):
        return not text.startswith(("(", "[", "{")) or (atom.spaced and before is not base)
    if kind is Kind.FUNCTION and before.kind in _ENDS_TERM:
        return True
    if kind in _STARTS_TERM and before.kind in (Kind.ROOT, Kind.UNKNOWN):
        return atom.spaced or not before.text.endswith((")", "}"))
    return atom.spaced
