"""Unicode as LaTeX that pdflatex can print."""

import re
import unicodedata
from functools import cache, lru_cache

from paperdeck.seeds.export.bibtex import commands

# Where pylatexenc's table has nothing, or something that needs a package.
_MATHS = {
    "ε": r"\varepsilon",
    "ϵ": r"\epsilon",
    "φ": r"\varphi",
    "ϕ": r"\phi",
    "μ": r"\mu",
    "−": "-",
    "×": r"\times",
    "÷": r"\div",
    "±": r"\pm",
    "¬": r"\neg",
    "′": r"\prime",
    "√": r"\surd",
    "∆": r"\Delta",
    "‖": r"\Vert",
    "⋅": r"\cdot",
    "∘": r"\circ",
    "◦": r"\circ",
    "⋆": r"\star",
    "★": r"\bigstar",
    "✓": r"\checkmark",
    "←": r"\leftarrow",
    "→": r"\rightarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "↔": r"\leftrightarrow",
    "⇒": r"\Rightarrow",
    "⇔": r"\Leftrightarrow",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "⊤": r"\top",
    "ℓ": r"\ell",
}
_ALPHABETS = {"DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "FRAKTUR": "mathfrak", "BOLD": "mathbf"}
# Characters that pdflatex lacks, and one that a reader would take for each.
_LOOK_ALIKES = str.maketrans(
    "ΑΒΕΖΗΙΚΜΝΟΡΤΧοəƏħĦıʼʻʹʿʾ‛‟‐‑‒―⁄∕\u0326、。",
    "ABEZHIKMNOPTXoeEhHi’‘'‘’‘“--–—//\u0327,.",
)
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


@cache
def _table() -> dict[int, str]:
    # Imported late: it is slow to load, and most entries are plain ASCII.
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    return dict(get_builtin_uni2latex_dict())


def _listed_command(character: str) -> str:
    listed = re.fullmatch(r"(?:\\ensuremath)?\{?\\([A-Za-z]+)\}?", _table().get(ord(character), ""))
    return listed[1] if listed else ""


def maths_for(character: str) -> str | None:
    """Return the character as it is written in maths, or None if it is not a mathematical one."""
    if character.isascii():
        return None
    if character in _MATHS:
        return _MATHS[character]
    if (command := _listed_command(character)) in commands.MATHS_SYMBOLS:
        return "\\" + command
    if not unicodedata.decomposition(character).startswith("<font>"):
        return None
    letter, name = unicodedata.normalize("NFKC", character), unicodedata.name(character)
    if not letter.isascii():
        return maths_for(letter)
    alphabet = next((command for word, command in _ALPHABETS.items() if word in name), "mathit")
    if alphabet in ("mathbb", "mathcal") and not letter.isupper():
        alphabet = "mathbf" if alphabet == "mathbb" else "mathit"  # these two have only capitals
    return f"\\{alphabet}{{{letter}}}"


@lru_cache(maxsize=4096)
def script_of(character: str) -> tuple[str, str] | None:
    """Return `^` or `_` and the maths that follows it, if the character is a raised or lowered one."""
    sign = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])
    if not sign or character in "ªº™":
        return None
    plain = unicodedata.normalize("NFKC", character)
    maths = plain if plain.isascii() else len(plain) == 1 and maths_for(plain)
    return (sign, maths) if maths else None


@lru_cache(maxsize=4096)
def exactly(cluster: str) -> str | None:
    """Write a character with its combining marks as a group that BibTeX counts as one letter."""
    if len(cluster) == 1:
        if maths := maths_for(cluster):
            return f"{{\\ensuremath{{{maths}}}}}"
        command = _listed_command(cluster)
        if command in commands.TEXT_SYMBOLS:
            return f"{{\\{command}}}"
        if command in commands.T1_ONLY:
            return _in_t1(f"\\{command}")
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    return (_accented_letter(base, marks) or _accented_symbol(base, marks)) if marks else None


def _accented_letter(letter: str, marks: list[str]) -> str | None:
    if not (letter.isascii() and letter.isalpha()) or len(marks) > 2:
        return None
    if not all(mark in commands.TEXT_ACCENTS for mark in marks):
        return None
    accents = [commands.TEXT_ACCENTS[mark] for mark in marks]
    latex = letter
    for accent in accents:
        latex = f"\\{accent}{latex}" if len(latex) == 1 and not accent.isalpha() else f"\\{accent}{{{latex}}}"
    return _in_t1(latex) if commands.T1_ONLY.intersection(accents) else f"{{{latex}}}"


def _accented_symbol(base: str, marks: list[str]) -> str | None:
    maths = base if base.isascii() and base.isalnum() else maths_for(base)
    if not maths or len(marks) > 1 or marks[0] not in commands.MATHS_ACCENTS:
        return None
    return f"{{\\ensuremath{{\\{commands.MATHS_ACCENTS[marks[0]]}{{{maths}}}}}}}"


def _in_t1(latex: str) -> str:
    return f"{{\\fontencoding{{T1}}\\selectfont{latex}}}"


def nearest(cluster: str) -> str | None:
    """Return a look-alike for the character: a simpler form, or the same without one mark."""
    if cluster.isspace():
        return " "
    if unicodedata.category(cluster[0]) in ("Cf", "Mn", "Me"):
        return ""
    parts = unicodedata.normalize("NFKD", cluster).translate(_LOOK_ALIKES)
    if parts != unicodedata.normalize("NFD", cluster):
        return unicodedata.normalize("NFC", parts)
    base, marks = parts[0], parts[1:]
    if not marks or not (base.isascii() or exactly(base)) or marks == "\u0338":  # a stroke negates
        return None
    kept = "".join(mark for mark in marks if mark in commands.TEXT_ACCENTS)[:2]
    return unicodedata.normalize("NFC", base + (kept if kept != marks else ""))
