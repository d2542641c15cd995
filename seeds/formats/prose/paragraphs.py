"""Where a line break ends a paragraph, and where it only wraps one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from paperdeck.seeds.formats.prose import shapes
from paperdeck.seeds.formats.prose.runs import Piece

_WIDEST_WRAP = 200
_TITLE_LINES = 4


class Wrap(NamedTuple):
    width: int
    reach: int  # a line that falls short of this even with the next word was ended on purpose


def wrap_of(runs: Iterable[Piece], least: int = 1) -> Wrap | None:
    """Measure the wrapping at the breaks inside sentences. Return None if the lines are not wrapped."""
    breaks = [(end, *pair) for run in runs for end, pair in zip(run.ends, pairwise(run.lines), strict=False)]
    inside = [
        (end, below) for end, line, below in breaks if end <= _WIDEST_WRAP and shapes.runs_on(line, below)
    ]
    if len(inside) < max(least, 0.2 * len(breaks)):
        return None
    width = sorted(end for end, _ in inside)[len(inside) * 9 // 10]
    reach = sorted(_with_next_word(*each) for each in inside)[len(inside) // 20]
    # Type that is not of fixed width wraps less evenly than a few lines can show.
    return Wrap(width, width if reach > width else min(reach, int(0.85 * width)))


def _with_next_word(end: int, following: str) -> int:
    return end + 1 + len(following.partition(" ")[0])


def paragraphs(runs: Iterable[Piece], usual: Wrap | None, titles_expected: bool | None) -> Iterator[Piece]:
    """Split a run of lines into a title, names and an abstract, or into one abstract a line."""
    after_title = False
    for run in runs:
        wrap = wrap_of([run], 3) or usual or wrap_of([run])
        piece = replace(run, lines=run.lines[:1], ends=run.ends[:1])
        opening_line = run.line + bool(run.lines and shapes.listing_of(run.lines[0]))
        for at, following in enumerate(run.lines[1:], 1):
            expected = titles_expected if piece.line <= opening_line and not after_title else False
            if _ends_before(piece, following, wrap, expected):
                yield piece
                piece = Piece(run.line + at)
            piece.lines.append(following)
            piece.ends.append(run.ends[at])
        yield piece
        after_title = shapes.is_title(piece.text) and not shapes.listing_of(piece.text) and not piece.level


def _ends_before(piece: Piece, following: str, wrap: Wrap | None, title_expected: bool | None) -> bool:
    line, end = piece.lines[-1], piece.ends[-1]
    opening = piece.one_line if len(piece.lines) <= _TITLE_LINES and end <= shapes.TITLE_CHARS else ""
    if opening.startswith("**") and line.endswith("**"):
        return True
    if wrap is None or end > wrap.width + 10:
        is_title = shapes.is_title(opening) and shapes.is_title_case(opening)
        return is_title or not shapes.runs_on(line, following)
    had_room = _with_next_word(end, following) < wrap.reach
    is_field = piece.label not in ("", "abstract", "summary")
    may_be_title = bool(opening) and shapes.is_title(opening) and piece.label in ("", "title")
    if title_expected is False and line.endswith("?") and not shapes.is_title_case(opening):
        may_be_title = False  # an abstract may open with a question
    if shapes.runs_on(line, following):
        return had_room and may_be_title and shapes.is_title_case(opening, 1) and not line.endswith(",")
    if not (is_field or may_be_title or _are_names(piece)):
        return had_room and shapes.ends_sentence(line)
    if not (title_expected or is_field or shapes.is_title_case(opening)):
        # The start of an abstract looks much like a title in sentence case.
        had_room = had_room and end < 0.85 * wrap.width and following[0] not in "($"
    if had_room or len(following) > wrap.width + 50 or shapes.opens_sentence(following):
        return True
    if is_field or _are_names(piece):
        return len(following) > 0.7 * wrap.width and not shapes.is_title_case(following, 0.6)
    may_be_names = "," in following and (title_expected is not False or shapes.is_title_case(opening))
    if may_be_names and any(
        shapes.authors_in(part)[1:] for part in (following, following.rpartition(",")[0])
    ):
        return True
    if title_expected and following[0] != "(":
        return not shapes.is_title_case(following, 1) and len(following) > 0.6 * wrap.width
    return title_expected is None and shapes.is_title_case(opening, 1) and not shapes.is_title_case(following)


def _are_names(piece: Piece) -> bool:
    return not piece.label and len(piece.lines) < 20 and len(shapes.authors_in(piece.one_line)) > 2
