"""How one file is laid out, judged from its first pieces. It settles what a single line cannot."""

from collections.abc import Sequence
from itertools import pairwise

from paperdeck.seeds.formats.prose import shapes
from paperdeck.seeds.formats.prose.markdown import LINK, is_only_links, split_title
from paperdeck.seeds.formats.prose.runs import Piece

END = Piece(0, spaced=True)


def is_titled(piece: Piece) -> bool:
    """Return whether the piece is a title, or starts with one."""
    if piece.label or piece.level:
        return piece.label in ("", "title")
    text = piece.one_line
    if not text or is_only_links(text):
        return False
    title, rest = split_title(text)
    if LINK.fullmatch(title) or (title != text and text.startswith(("**", "__"))):
        return True
    return shapes.is_title(title) and not (rest and title.endswith("."))


def is_prose(piece: Piece) -> bool:
    if piece.label:
        return piece.label in ("abstract", "summary")
    return bool(piece.lines) and not is_titled(piece) and not is_only_links(piece.text)


def has_titles(sample: Sequence[Piece]) -> bool | None:
    """Return whether many blocks start with a title directly above the rest, or None if there are too few."""
    blocks = [(piece, below) for piece, below in pairwise([*sample, END]) if piece.spaced or piece.marker]
    blocks = [(piece, below) for piece, below in blocks if not (piece.level or shapes.listing_of(piece.text))]
    titled = sum(is_titled(piece) and not (below.spaced or below.marker) for piece, below in blocks)
    return True if titled > 0.2 * len(blocks) else None if len(blocks) < 8 else False


def blank_lines_divide(sample: Sequence[Piece]) -> bool:
    """Return whether a line break alone stays inside an abstract."""
    blocks: list[int] = []  # for each, how many whole abstracts seem to follow its first
    for above, piece in pairwise([END, *sample]):
        if not is_prose(piece):
            continue
        if piece.spaced or not is_prose(above):
            blocks.append(0)
        elif len(piece.text) > shapes.TITLE_CHARS or not shapes.is_sentence(piece.one_line):
            blocks[-1] += 1
    return len(blocks) > 1 and sum(min(count, 3) for count in blocks) <= len(blocks)


def titles_abound(sample: Sequence[Piece]) -> bool:
    titles = sum(map(is_titled, sample[1:]))
    return titles > 1 and titles >= 0.5 * sum(map(is_prose, sample))


def opens_with_heading(sample: Sequence[Piece]) -> bool:
    """Return whether the first piece names the file rather than its first paper."""
    if len(sample) < 2 or sample[0].label or sample[0].marker:
        return False
    first, second, text = sample[0], sample[1], sample[0].one_line
    if len(text) < 100 and text.endswith(":"):
        return True
    if not is_titled(first) or "://" in text:
        return False
    if shapes.names_a_list(text):
        return True
    if first.level and (levels := [piece.level for piece in sample[1:] if piece.level]):
        return min(levels) > first.level
    if second.marker or second.label in ("title", "row"):
        return True
    if shapes.authors_in(second.one_line)[1:]:
        return False
    if is_prose(second):
        titles = sum(bool(is_titled(piece) or piece.label) for piece in sample[1:])
        return sum(map(is_prose, sample)) > 1 + 10 * titles
    if not (second.spaced and is_titled(second)):
        return False
    return any(map(is_prose, sample[2:4])) or (len(sample) > 2 and not sample[2].spaced)
