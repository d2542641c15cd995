"""Markdown's emphasis. Stricter than CommonMark, since abstracts are full of A*, 2*n and x_i."""

from paperdeck.seeds.text.marked import CLOSE, MARKS, OPEN
from paperdeck.seeds.text.patterns import deferred

_RUN = deferred(r"(\*+|_+|\n\n)")
_STYLES = {1: ("italic",), 2: ("bold",), 3: ("bold", "italic")}
_BEFORE_OPENER = frozenset(" \n([“‘\"'`-—–/*_:" + MARKS)
_NEVER_FIRST = frozenset(" \n.,;:)]}=/-")
_LONGEST = 600


def mark_emphasis(text: str) -> str:
    if "*" not in text and "_" not in text:
        return text
    pieces = _RUN.split(text)
    openers: dict[str, tuple[int, int]] = {}  # a run, with the index and position of the last to open
    position = 0
    for index in range(1, len(pieces), 2):
        position += len(pieces[index - 1])
        run = pieces[index]
        before = text[position - 1] if position else " "
        position += len(run)
        after = text[position : position + 1] or " "
        if run == "\n\n":
            openers.clear()
        elif len(run) > 3:
            continue
        elif _can_close(run, before, after) and (closed := _take_openers(openers, run, position)):
            if (
                run == "__"
                and closed == [index - 2]
                and pieces[index - 1].isalpha()
                and pieces[index - 1].islower()
            ):
                continue  # __init__
            pieces[index] = "".join(CLOSE[style] for style in _STYLES[len(run)])
            for opener in closed:
                pieces[opener] = "".join(OPEN[style] for style in _STYLES[len(pieces[opener])])
        elif run[0] * 3 in openers and len(run) < 3 and _can_close(run, before, after):
            # In ***Bo**ld*, the first run opens two styles that end apart.
            opener, opened_at = openers.pop(run[0] * 3)
            pieces[index], pieces[opener] = CLOSE[_STYLES[len(run)][0]], pieces[opener][len(run) :]
            pieces[opener + 1] = OPEN[_STYLES[len(run)][0]] + pieces[opener + 1]
            openers[pieces[opener]] = opener, opened_at
        elif _can_open(run, before, after):
            openers[run] = index, position
    return "".join(pieces)


def _take_openers(openers: dict[str, tuple[int, int]], run: str, position: int) -> list[int]:
    """Return the runs that this one closes: its like or, for ***, a * and a ** together."""
    wanted = [run[0], run[:2]] if len(run) == 3 and run not in openers else [run]
    if not all(each in openers and position - openers[each][1] < _LONGEST for each in wanted):
        return []
    return [openers.pop(each)[0] for each in wanted]


def _can_open(run: str, before: str, after: str) -> bool:
    if after in _NEVER_FIRST:
        return False
    # Bold letters inside a word spell out an acronym, whereas x**2 is a power.
    is_spelling = after.isupper() if before.isdigit() else after.isalpha()
    return before in _BEFORE_OPENER or (run in ("**", "***") and is_spelling)


def _can_close(run: str, before: str, after: str) -> bool:
    if before.isspace() or before in "([^":
        return False
    return not after.isalnum() or (run[0] == "*" and (len(run) > 1 or after.isalpha()))
