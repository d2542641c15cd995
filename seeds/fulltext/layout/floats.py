"""Takes figures, tables and algorithms, with their captions, out of a page's lines."""

import re
from itertools import pairwise
from typing import NamedTuple

from paperdeck.seeds.fulltext.layout.body import Body
from paperdeck.seeds.fulltext.layout.joining import Joiner
from paperdeck.seeds.fulltext.layout.lines import Line
from paperdeck.seeds.fulltext.layout.prose import ends_sentence, follows_closely, prose_lines
from paperdeck.seeds.fulltext.layout.tables import CELL_GAP, set_listing, set_table
from paperdeck.seeds.fulltext.page import Box, Page
from paperdeck.seeds.fulltext.passage import Passage

_LABEL = re.compile(
    r"(?:(?:Supplementary|Extended Data|Appendix) )?"
    r"(?P<kind>(?i:fig(?:ure|\.)?|table|tab\.|algorithm|listing|procedure|protocol|scheme))"
    r" ?(?:[A-Z]?\.?\d+(?:[.-]\d+)*[a-z]?|[IVX]+\b)(?P<mark> ?[:.|—–]|$)?"
)
_PART_LABEL = re.compile(r"\([a-z]\) \S")
_NUMBERED_HEADING = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d+)*\.? [A-Z][A-Za-z]")


class Aside(NamedTuple):
    """What is set apart from the prose, and the first of its lines to be drawn."""

    first_line: Line
    passages: list[Passage]


class Floats:
    """The floats of one page. `taken` holds all their lines, also the labels that are left out."""

    def __init__(self, page: Page, lines: list[Line], body: Body, joiner: Joiner) -> None:
        self._page, self._lines, self._body, self._joiner = page, lines, body, joiner
        self._rules = _whole_rules(page.rules)
        self._order = {line: index for index, line in enumerate(lines)}
        self.asides: list[Aside] = []
        captions = [self._caption_from(index) for index in range(len(lines)) if self._opens_caption(index)]
        self.taken = {line for caption in captions for line in caption}
        self._captions = set(self.taken)
        self._prose = prose_lines([line for line in lines if line not in self.taken], body)
        self._prose |= {line for line in lines if self._is_heading(line)}
        for above, line in pairwise(lines):
            drop = line.drop_from(above)
            if (
                above in self._prose
                and above.is_bold
                and line.font == above.font
                and drop
                and drop < 1.4 * line.size
            ):
                self._prose.add(line)  # the rest of a long heading
        for caption in sorted(captions, key=lambda caption: _kind(caption[0]) == "fig"):
            self._take_float(caption)
        self._take_bare_tables()
        self._drop_stray_labels()

    def _opens_caption(self, index: int) -> bool:
        line = self._lines[index]
        label = _LABEL.match(line.text)
        if not label:
            return False
        above = self._lines[index - 1] if index else None
        if above and follows_closely(above, line, self._body) and above.word_share > 0.5:
            is_in_paragraph = above.right > above.column.right - 2 * above.size or not ends_sentence(above)
            if is_in_paragraph and above.widest_gap < above.size and not self._rule_between(above, line):
                return False
        rest = line.text[label.end() :].strip()
        is_set_apart = line.runs[0].font.bold or line.size < 0.95 * self._body.size
        return label["mark"] is not None or (
            is_set_apart and (not rest[:1].islower() or self._is_ruled(line))
        )

    def _is_ruled(self, line: Line) -> bool:
        return any(line.overlaps(rule) and 0 < line.base - rule.top < 1.6 * line.size for rule in self._rules)

    def _caption_from(self, index: int) -> list[Line]:
        caption = [self._lines[index]]
        for following in range(index + 1, len(self._lines)):
            last, line = caption[-1], self._lines[following]
            drop = line.drop_from(last)
            if drop is None or drop > 1.3 * self._body.leading_of(last) or self._opens_caption(following):
                break
            is_label_alone = _LABEL.fullmatch(last.text)
            if not is_label_alone and abs(line.size - last.size) > 0.07 * last.size and line.word_share > 0.5:
                break
            is_last_short = last.right < max(line.right, caption[0].right) - 6 * last.size and ends_sentence(
                last
            )
            if (
                self._rule_between(last, line)
                or line.widest_gap > 2 * line.size
                or (is_last_short and not is_label_alone)
            ):
                break
            caption.append(line)
        return caption

    def _rule_between(self, above: Line, below: Line) -> bool:
        return any(
            above.base < rule.top < below.base and rule.left < below.left + 2 and below.right < rule.right + 2
            for rule in self._rules
        )

    def _is_heading(self, line: Line) -> bool:
        is_styled = line.is_bold or line.text.isupper() or line.font.small_caps
        is_placed = (
            abs(line.indent) < 2 and line.widest_gap < 1.6 * line.size and line.size > 0.97 * self._body.size
        )
        return (
            is_styled
            and is_placed
            and (line.size > 1.05 * self._body.size or bool(_NUMBERED_HEADING.match(line.text)))
        )

    def _take_float(self, caption: list[Line]) -> None:
        kind = _kind(caption[0])
        passages = [self._joiner.passage("caption", caption)]
        if kind == "fig":
            lines = self._figure_lines(caption)
            passages[:0] = self._worth_keeping(lines)
        else:
            lines = self._ruled_lines(caption, below_only=kind != "tab") or self._adjoining_lines(
                caption, kind
            )
            if lines:
                passages.append(set_table(lines, self._rules) if kind == "tab" else set_listing(lines))
        self.taken.update(lines)
        self.asides.append(Aside(caption[0], passages))

    def _free(self, area: Box) -> list[Line]:
        return [
            line
            for line in self._lines
            if line not in self.taken
            and area.top < line.base < area.bottom
            and area.left < line.centre < area.right
        ]

    def _ruled_lines(self, caption: list[Line], *, below_only: bool) -> list[Line]:
        """Return the lines between the rules that begin next to the caption."""
        rules = [rule for rule in self._rules if caption[0].overlaps(rule)]
        below = [rule for rule in rules if rule.top > caption[-1].base]
        above = [rule for rule in reversed(rules) if rule.top < caption[0].top]
        sides = [(below[0].top - caption[-1].base, 1, below)] if below else []
        if above and not below_only:
            sides.append((caption[0].top - above[0].top, -1, above))
        # What is drawn straight after or before the caption belongs to it; a rule may be the next table's.
        for distance, step, side in sorted(sides):
            lines = (
                self._between_rules(side, is_listing=below_only) if distance < 4.5 * self._body.size else []
            )
            if lines:
                extent = Box(
                    side[0].left,
                    *sorted((side[0].top, caption[0].base))[:1],
                    side[0].right,
                    max(side[0].top, caption[0].base),
                )
                if not self._prose.intersection(self._free(extent)):
                    lines = self._free(extent) + lines
                    if not below_only:
                        lines += self._neighbours(
                            max(lines, key=lambda line: step * self._order[line]), step, lines
                        )
                    return sorted(set(lines), key=self._order.__getitem__)
        return []

    def _between_rules(self, rules: list[Box], *, is_listing: bool = False) -> list[Line]:
        """Return the lines between the first rule and those like it, as far as they can be one table's."""
        alike = [
            rule for rule in rules if abs(rule.left - rules[0].left) + abs(rule.right - rules[0].right) < 6
        ]
        lines: list[Line] = []
        for first, second in pairwise(alike):
            band = Box(
                first.left - 8, min(first.top, second.top), first.right + 8, max(first.top, second.top)
            )
            inside = self._free(band)
            if any(band.top < line.base < band.bottom and line.overlaps(band) for line in self._captions):
                break
            if not inside and band.bottom - band.top > 2 * self._body.size:
                break
            if any(line.left < band.left - 8 or line.right > band.right + 25 for line in inside):
                break
            at_margin = [line for line in inside if line in self._prose and abs(line.indent) < 1.5]
            if lines and len(at_margin) > (1 if is_listing else 0.3 * len(inside)):
                break
            lines += inside
        return lines

    def _neighbours(self, start: Line, step: int, known: list[Line]) -> list[Line]:
        """Return the lines drawn after (or before) this one that stand close by and are not prose."""
        found: list[Line] = []
        top, bottom = min(line.base for line in known), max(line.base for line in known)
        index = self._order[start] + step
        while 0 <= index < len(self._lines):
            line = self._lines[index]
            reach = (1.9 if found or len(known) > 3 else 3.6) * self._body.leading
            if line in self.taken or line in self._prose or not top - reach < line.base < bottom + reach:
                break
            is_text = (
                self._body.has_size_of(line) and abs(line.indent) < 1.5 and line.widest_gap < 1.5 * line.size
            )
            if is_text and not line.font.mono:
                break
            found.append(line)
            top, bottom = min(top, line.base), max(bottom, line.base)
            index += step
        return found[::step]

    def _adjoining_lines(self, caption: list[Line], kind: str) -> list[Line]:
        after, before = self._neighbours(caption[-1], 1, caption), self._neighbours(caption[0], -1, caption)
        if kind != "tab":
            return after or before
        return max(after, before, key=lambda lines: sum(line.widest_gap > line.size for line in lines))

    def _figure_lines(self, caption: list[Line]) -> list[Line]:
        """Return the lines that stand among the drawings above the caption."""
        left = min(caption[0].column.left, *(line.left for line in caption)) - 10
        right = max(caption[0].column.right, *(line.right for line in caption)) + 10
        beside = [line for line in self._prose if abs(line.base - caption[0].base) < self._body.leading]
        if any(line.column == caption[0].column for line in beside):  # the prose flows around it
            left, right = caption[0].left - 10, caption[0].right + 10
        area = Box(left, 0, right, caption[0].base)
        drawn = [
            box
            for box in self._page.drawings + self._page.rules
            if box.top < area.bottom and left < (box.left + box.right) / 2 < right
        ]
        drawn = [box for box in drawn if box.bottom < area.bottom + 30]
        stops = [
            line.base
            for line in self._lines
            if line in self.taken and line.base < caption[0].top and line.overlaps(area)
        ]
        stops += [
            line.base for line in self._free(area) if line in self._prose and not _is_inside(line, drawn)
        ]
        ceiling = max(stops, default=0)
        lines = self._free(area._replace(top=ceiling))
        top = area.bottom
        parts = [(box.bottom, box.top) for box in drawn if box.bottom > ceiling]
        parts += [(line.base, line.top) for line in lines if not self._is_text(line)]
        for part_bottom, part_top in sorted(parts, reverse=True):
            if part_bottom > top - 4 * self._body.size:
                top = min(top, part_top)
        return [line for line in lines if line.base > top - 0.5 * self._body.size]

    def _is_text(self, line: Line) -> bool:
        """Return whether the line could belong to the running text, as an equation or a short line does."""
        return (
            line.size > 0.95 * self._body.size
            and (line.has_maths or line.indent < 3 * line.size)
            and len(line.text) > 12
        )

    def _worth_keeping(self, lines: list[Line]) -> list[Passage]:
        """Return the captions of a figure's parts, and its text if it is a box of text rather than a drawing."""
        parts: list[list[Line]] = []
        others: list[Line] = []
        for line in lines:
            if _PART_LABEL.match(line.text):
                parts += [[cell] for cell in line.cells(1.5)]
            elif parts and follows_closely(parts[-1][-1], line, self._body) and line.overlaps(parts[-1][-1]):
                parts[-1].append(line)
            else:
                others.append(line)
        kept = [self._joiner.passage("caption", part) for part in parts if len(part[0].text) > 4]
        wordy = [
            line
            for line in others
            if line.font.mono
            or (line.text.count(" ") > 4 and line.word_share > 0.2 and line.widest_gap < 2 * line.size)
        ]
        if len(wordy) > max(1, 0.4 * len(others)):
            kept.insert(0, set_listing(others))
        return kept

    def _take_bare_tables(self) -> None:
        """Take what stands in cells between rules, though it has no caption."""
        for index, rule in enumerate(self._rules[:60]):
            lines = self._between_rules(self._rules[index:])
            in_cells = [
                line
                for line in lines
                if line.widest_gap > 1.5 * CELL_GAP * line.size and line not in self._prose
            ]
            is_shared = len({round(line.base) for line in lines}) < 0.6 * len(lines)
            is_prose = sum(line in self._prose for line in lines) > 0.2 * len(lines)
            if (
                len(lines) > 1
                and (len(in_cells) > 0.6 * len(lines) or is_shared)
                and not is_prose
                and (rule.top > 0.45 * self._page.height or self._page.number > 1)
            ):
                self.taken.update(lines)
                self.asides.append(Aside(lines[0], [set_table(lines, self._rules)]))

    def _drop_stray_labels(self) -> None:
        """Drop short, small lines that lie on a drawing which no caption has claimed."""
        drawings = [
            box for box in self._page.drawings[:300] if box.bottom - box.top < 0.6 * self._page.height
        ]
        for line in self._lines:
            is_label = line.size < 0.85 * self._body.size and len(line.text) < 25 and line not in self.taken
            if (
                is_label
                and _is_inside(line, drawings)
                and not any(_is_inside(other, drawings) for other in self._prose)
            ):
                self.taken.add(line)


def _kind(line: Line) -> str:
    label = _LABEL.match(line.text)
    kind = label["kind"][:3].lower() if label else ""
    return "fig" if kind == "sch" else kind


def _is_inside(line: Line, boxes: list[Box]) -> bool:
    return any(
        box.left - 1 < line.left and line.right < box.right + 1 and box.top < line.base < box.bottom
        for box in boxes
    )


def _whole_rules(pieces: list[Box]) -> list[Box]:
    """Return the long rules from top to bottom. Word draws a table's rule cell by cell."""
    rules: list[Box] = []
    for piece in sorted(pieces, key=lambda piece: (round(piece.top), piece.left)):
        if (
            rules
            and abs(piece.top - rules[-1].top) < 0.6
            and rules[-1].left <= piece.left < rules[-1].right + 1.5
        ):
            rules[-1] = rules[-1]._replace(right=max(piece.right, rules[-1].right))
        else:
            rules.append(piece)
    return [rule for rule in rules if rule.right - rule.left > 45]
