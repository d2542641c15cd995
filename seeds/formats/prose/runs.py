"""Runs of lines, cut at each blank line and each mark: a heading, a list item, a label or a table row."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from paperdeck.seeds.formats.columns import layout_of
from paperdeck.seeds.formats.prose import shapes

_LINES_AT_ONCE = 2_000
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[A-Z]))")
_RULE = re.compile(r"(?:[-=*_~#—─] ?){3,}+")
_NUMBER = re.compile(
    r"(?:\*\*)?[\[(]?\d{1,4}(?:\\?[.):\]]{1,2}(?:\*\*)?(?:\s+|$|(?=[A-Z][a-z]))|\t| [-–] )"
    r"|#\d{1,4}[.:]?(?:\s+|$)|(?i:paper|abstract) #?\d{1,4}(?:[.:]\s*|$)"
)
_BULLET = re.compile(r"[-*+•●▪–]\s+(?:\[[ xX]\]\s+)?")
_LABEL = re.compile(r"[*_]{0,2}([^\W\d_][\w ();]{1,20}?)[*_]{0,2} ?(?:[:：—]|(?<=Abstract)\.|$)[*_]{0,2}\s*")
_TABLE_RULE = re.compile(r"\|?[ :]*+-++[ :]*+(?:\|[ :]*+-++[ :]*+)*+\|?")
_ADDRESS_FIRST = re.compile(r"\W{0,3}(?:https?://|www\.|[\w.-]{1,60}\.\w{2,9}/|\\url)|\[")
_ADDRESS_FIELDS = ("url", "pdf", "code", "project", "data", "video", "links")
_FIELDS = (
    "title",
    "abstract",
    "authors",
    "venue",
    "year",
    "doi",
    "arxiv",
    "openreview",
    "keywords",
    "decision",
)
_OTHER_LABELS = {
    "paper": "url",
    "tags": "keywords",
    **dict.fromkeys(("summary", "tldr", "tl;dr"), "summary"),
    **dict.fromkeys(("marked", "comments", "affiliation", "affiliations", "id"), "aside"),
}


@dataclass
class Piece:
    line: int
    lines: list[str] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)  # the column at which each line ended
    spaced: bool = False  # a blank line is above it
    ruled: bool = False  # so is a horizontal rule
    level: int = 0  # of a Markdown heading
    marker: str = ""  # of a list item
    nested: bool = False  # an item under another
    label: str = ""  # the field that it names, or "row" in a table

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def one_line(self) -> str:
        return " ".join(self.text.split())


def runs(lines: Iterable[str]) -> Iterator[Piece]:
    run: Piece | None = None
    items = _Items()
    spaced, ruled, last_indent = True, False, 0
    for number, raw in _visible(lines):
        line = re.sub(r"^>+(?: |$)", "", raw.strip()).strip()
        if not line or _RULE.fullmatch(line):
            if line and run and not spaced and _is_underlined(run, line):
                run.level = 1 if line[0] == "=" else 2
            elif line:
                ruled = True
            spaced = True
            continue
        piece, above = Piece(number, spaced=spaced, ruled=ruled), None if spaced else run
        indent = len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4))
        if above and "|" in line and (above.label == "row" or _TABLE_RULE.fullmatch(line)):
            above.label = piece.label = "row"
        elif run and run.label == "row" and line.startswith("|") and line.endswith("|"):
            piece.label = "row"  # a blank line has strayed into the table
        else:
            line = _unmarked(line, indent, piece, above, items)
        if run is None or _is_apart(run, piece, line, indent > last_indent):
            if run:
                yield run
            run = piece
        if line:
            run.lines.append(line)
            run.ends.append(len(raw.rstrip()))
        spaced, ruled, last_indent = False, False, indent
    if run:
        yield run


def _visible(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield numbered lines, with code blocks and comments left blank."""
    closer = ""
    for number, line in enumerate(lines, 1):
        bare = line.strip()
        if closer:
            closer = "" if closer in line else closer
        elif re.fullmatch(r"```+(?!text|txt|markdown|md)\w+", bare):
            closer = "```"
        elif bare.startswith("<!--"):
            closer = "" if "-->" in line else "-->"
        elif not re.fullmatch(r"```+\w*", bare):
            yield number, line
            continue
        yield number, ""


def _is_underlined(run: Piece, rule: str) -> bool:
    return rule[0] in "=-" and not run.label and len(run.lines) == 1 and shapes.is_title(run.lines[0])


def _is_apart(run: Piece, piece: Piece, line: str, indented: bool) -> bool:
    if piece.spaced or piece.level or piece.marker or piece.nested or piece.label:
        return True
    if run.level or run.label == "row" or (line.startswith("|") and line.endswith("|")):
        return True
    if indented and len(run.lines) > 1 and not run.marker and shapes.ends_sentence(run.lines[-1]):
        return True
    return len(run.lines) >= _LINES_AT_ONCE and not shapes.runs_on(run.lines[-1], line)


class _Items:
    """Tells the items of the list of papers from a list, or a wrapped line, inside an abstract."""

    def __init__(self) -> None:
        self._style: str | None = None  # the last item's marker without its number
        self._number = self._indent = 0

    def close(self) -> None:
        self._style = None

    def is_nested(self, indent: int) -> bool:
        return self._style is not None and indent > self._indent + 1

    def accepts(self, marker: str, indent: int, above: Piece | None) -> bool:
        number = int(re.sub(r"\D", "", marker) or 0)
        style = re.sub(r"[\d\s]|\[[ xX]\]", "", marker)
        if above and above.lines and not above.level and not self._continues(style, number, above):
            return False
        self._style, self._number, self._indent = style, number, indent
        return True

    def _continues(self, style: str, number: int, above: Piece) -> bool:
        if self._style is None:
            text = above.lines[0]
            is_heading = len(text) < 50 or (shapes.is_title(text) and shapes.is_title_case(text))
            return number <= 1 and is_heading and len(above.lines) == 1 and not above.label
        # People skip and repeat numbers, which is safe to allow after a whole sentence or a single line.
        in_order = not number or number == self._number + 1
        at_rest = shapes.ends_sentence(above.lines[-1]) or (bool(above.marker) and len(above.lines) == 1)
        return style == self._style and (in_order or (at_rest and number >= self._number))


def _unmarked(line: str, indent: int, piece: Piece, above: Piece | None, items: _Items) -> str:
    """Return the line without the marks that start it, which are noted in `piece`."""
    if heading := _HEADING.match(line):
        piece.level, line = len(heading[1]), re.sub(r" #+$", "", line[heading.end() :])
    mark = _NUMBER.match(line) or _BULLET.match(line)
    rest = line[mark.end() :] if mark else line
    if mark and mark[0].count("**") == 1:
        rest = f"**{rest}"
    piece.label, value = _labelled(rest, above)
    if piece.label not in ("", "title"):
        piece.level = 0
        return value
    if piece.level:
        items.close()
        return value
    if not mark:
        return value
    if items.is_nested(indent):
        piece.nested = mark.re is _BULLET and not (above and _is_mid_sentence(above))
    elif items.accepts(mark[0], indent, above):
        piece.marker = mark[0]
    return value if piece.marker or piece.nested or piece.label else line


def _is_mid_sentence(run: Piece) -> bool:
    return len(run.lines) > 1 and not (run.lines[-1].endswith(":") or shapes.ends_sentence(run.lines[-1]))


def _labelled(line: str, above: Piece | None) -> tuple[str, str]:
    """Return the field that the line names, as in "Authors: Ada Example", and the rest of the line."""
    found = _LABEL.match(line)
    if not found or (len(found[1]) < 3 and found[1] not in ("ID", "摘要", "标题", "作者")):
        return "", line
    word, value = found[1].lower(), line[found.end() :]
    known = (name for name in layout_of([word]) if name in _FIELDS + _ADDRESS_FIELDS)
    name = _OTHER_LABELS.get(word) or next(known, "")
    is_wrapped_word = above and above.lines and not above.label and found[1].islower() and above.lines[1:]
    is_heading = not value and (
        word in ("abstracts", "titles") or name not in ("abstract", "summary", "title", "authors", "keywords")
    )
    if not name or is_wrapped_word or is_heading:
        return "", line
    if name in _ADDRESS_FIELDS:
        # Where it ends a wrapped abstract, "Code: ..." is part of that abstract.
        ends_abstract = above and len(above.lines) > 2 and len(above.lines[-1]) + 6 > len(above.lines[-2])
        if ends_abstract or not (len(value) <= 4 or _ADDRESS_FIRST.match(value)):
            return "", line
    return name, value
