"""Settles what one line leaves in doubt by the other lines that stand in the same place in their entries."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from paperdeck.seeds.formats import names
from paperdeck.seeds.formats.prose import shapes
from paperdeck.seeds.formats.prose.bylines import NAMES_CHARS, Byline
from paperdeck.seeds.formats.prose.parts import Parts, parts_of

_FEWEST = 4  # lines, to show what their place holds


def reread_by_position(lines: Sequence[Parts]) -> list[Parts]:
    """Return the lines, each corrected to a title or to names if that is what its position usually holds.

    Alone, "Impossible Socks" may be a person, and "Sorting by Maximum Likelihood" may end with one.
    """
    places: dict[Hashable, list[int]] = defaultdict(list)
    for at, parts in enumerate(lines):
        line = parts.line
        if not parts.label and (parts.title or parts.byline or parts.prose):
            places[line.rank, line.spaced or bool(line.marker), line.spans[0].italic].append(at)
    result = list(lines)
    for members in places.values():
        titled = [lines[at] for at in members if lines[at].title]
        named = sum(bool(lines[at].byline.authors) and not lines[at].title for at in members)
        if len(members) >= _FEWEST and named >= 0.9 * len(members):
            for at in members:
                result[at] = _as_names(lines[at])
        if len(members) < _FEWEST or len(titled) < 0.75 * len(members):
            continue
        are_bare = sum(bool(parts.byline.authors) for parts in titled) <= 0.25 * len(titled)
        for at in members:
            if _is_misread(lines[at], are_bare):
                result[at] = parts_of(lines[at].line, is_title=True)
    for at, parts in enumerate(result[:-1]):
        # Names do not follow names, so a doubtful one above others is their paper's title.
        below = result[at + 1]
        are_names = below.byline.is_sure and not (below.title or below.label)
        if _is_one_name(parts) and are_names and below.line.rank >= parts.line.rank:
            result[at] = parts_of(parts.line, is_title=True)
    return result


def _as_names(parts: Parts) -> Parts:
    text = parts.line.text
    if parts.byline or parts.links or "," not in text or not shapes.is_title_case(text[:NAMES_CHARS]):
        return parts
    return Parts(parts.line, byline=Byline(names.split_names(text), is_sure=True))


def _is_one_name(parts: Parts) -> bool:
    return bool(parts.byline.authors) and not (parts.byline.is_sure or parts.title or parts.label)


def _is_misread(parts: Parts, are_bare: bool) -> bool:
    """Return whether the line should be a title. If `are_bare`, the titles here have no names beside them."""
    text = parts.line.text
    if len(text) > shapes.TITLE_CHARS or parts.style not in ("", "plain", "cited"):
        return False
    if parts.byline.authors:
        is_doubtful = not re.search(r"\bet\.? ?al\b|\b[A-Z]\. ", text) and len(parts.byline.authors) < 4
        return _is_one_name(parts) or (are_bare and is_doubtful and not parts.byline.year)
    if parts.title:
        return bool(are_bare and parts.prose and not parts.links)
    is_sentence = shapes.speaks(text) and not shapes.is_title_case(text)
    is_linked = parts.links or any(span.address for span in parts.line.spans)
    return are_bare and bool(parts.prose) and not (is_linked or is_sentence or text.endswith(":"))
