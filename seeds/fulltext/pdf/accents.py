"""Puts accents on their letters. TeX draws the two apart, and not always one after the other."""

import unicodedata

from paperdeck.seeds.fulltext.page import Run

ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¯": "\u0304",
    "ˉ": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
    "\u20d7": "\u20d7",
    "\u0302": "\u0302",
    "\u0303": "\u0303",
}
_DOTLESS = {"ı": "i", "ȷ": "j"}
_REACH = 4  # runs


def place_accents(runs: list[Run]) -> list[Run]:
    """Return the runs, with each accent that stands over a letter joined to it."""
    placed = set()
    for index, accent in enumerate(runs):
        if accent.text not in ACCENTS or accent.font.mono:
            continue
        near = [run for run in runs[max(index - _REACH, 0) : index + _REACH] if _is_under(run, accent)]
        if not near:
            continue
        run = min(near, key=lambda run: (-round(run.size), abs(run.base - accent.base)))
        # A wide accent goes on each of the letters that it covers.
        covered = [
            other for other in runs[index + 1 : index + _REACH] if accent.left < other.centre < accent.right
        ]
        covered = [other for other in covered if accent.font.family == "extension" and other.size == run.size]
        for letter in covered if len(covered) > 1 else [run]:
            _put_on(letter, accent)
        placed.add(accent)
        if 0 < index < len(runs) - 1:  # pdfium takes the accent's shift for a space
            runs[index + 1].spaced = runs[index + 1].left - runs[index - 1].right > 0.12 * run.size
    return [run for run in runs if run not in placed]


def _is_under(run: Run, accent: Run) -> bool:
    slack = 0.15 * run.size if run.font.maths else 0
    return (
        run.left - slack / 2 <= accent.centre <= run.right + slack / 3
        and -0.25 * run.size < run.base - accent.base < 0.6 * run.size
        and run.text not in ACCENTS
        and not run.height
        and any(char.isalnum() or char == "∇" for char in run.text)
    )


def _put_on(run: Run, accent: Run) -> None:
    # An accent ends a run, so its letter is nearly always the first or the last.
    if accent.centre - run.left < 0.45 * run.size:
        at = 0
    elif run.right - accent.centre < 0.45 * run.size:
        at = len(run.text) - 1
    else:
        at = min(int(len(run.text) * (accent.centre - run.left) / (run.right - run.left)), len(run.text) - 1)
    letter = _DOTLESS.get(run.text[at], run.text[at])
    run.text = unicodedata.normalize(
        "NFC", run.text[:at] + letter + ACCENTS[accent.text] + run.text[at + 1 :]
    )
    if accent.right - accent.left > max(1.2 * run.size, run.right - run.left + 0.5 * run.size):
        run.unsure = True  # it covers more than its letter
