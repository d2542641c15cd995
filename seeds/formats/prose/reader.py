"""Decides which pieces of text belong to which paper."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise

from paperdeck.seeds.formats.columns import holds_papers, layout_of
from paperdeck.seeds.formats.input_file import InputFile
from paperdeck.seeds.formats.prose import habits, shapes
from paperdeck.seeds.formats.prose.draft import Draft
from paperdeck.seeds.formats.prose.habits import END, is_prose, is_titled
from paperdeck.seeds.formats.prose.markdown import cells_of, is_only_links
from paperdeck.seeds.formats.prose.paragraphs import paragraphs, wrap_of
from paperdeck.seeds.formats.prose.runs import Piece, runs
from paperdeck.seeds.formats.table import Table
from paperdeck.seeds.paper.record import Problem, Record

_SAMPLE = 100  # runs of lines, from which the file's habits are judged


def read(file: InputFile) -> Iterator[Record | Problem]:
    later = runs(_without_front_matter(file))
    first = list(islice(later, _SAMPLE))
    wrap = wrap_of(first)
    titled = habits.has_titles(list(paragraphs(first, wrap, titles_expected=None)))
    sample = list(paragraphs(first, wrap, titled))
    reader = _Reader(file, sample)
    for piece, following in pairwise(chain(sample, paragraphs(later, wrap, titled), [END])):
        reader.add(piece, following)
        yield from reader.take()
    reader.finish()
    yield from reader.take()
    if not reader.found_any:
        raise file.refusal("no papers found (only headings or code)")


def _without_front_matter(file: InputFile) -> Iterator[str]:
    """Leave out a Markdown file's front matter, whose title and date are not a paper's."""
    matter = re.match(r"---\n(?:(?:[a-z_-]+:|[ -] ).*\n){1,50}---\n", file.head)
    hidden = matter[0].count("\n") if matter and "\nabstract:" not in matter[0] else 0
    return ("" if at < hidden else line for at, line in enumerate(file.lines()))


class _Reader:
    def __init__(self, file: InputFile, sample: Sequence[Piece]) -> None:
        self._file = file
        self._blank_lines_divide = habits.blank_lines_divide(sample)
        self._file_heading = sample[0] if habits.opens_with_heading(sample) else None
        self._marks_titles = sum(bool(piece.level > 1 or piece.label == "title") for piece in sample) > 1
        self._titles_abound = habits.titles_abound(sample)
        self._has_topics = all(_is_short(piece.one_line) for piece in sample[1:] if piece.level)
        self._listing = shapes.Listing()
        self._draft: Draft | None = None
        self._table: Table | None = None
        self._under_heading = False
        self._done: list[Record | Problem] = []
        self.found_any = False

    def take(self) -> list[Record | Problem]:
        done, self._done = self._done, []
        self.found_any = self.found_any or bool(done)
        return done

    def finish(self) -> None:
        draft, self._draft = self._draft, None
        if draft is None or draft.is_empty:
            return
        line = draft.first.line
        if self._has_topics and _is_topic(draft):
            drafts = (Draft(draft.first, draft.listing, paragraphs=[each]) for each in draft.paragraphs)
            self._done += [self._file.attempt(line, each.record) for each in drafts]
        elif _is_fragment(draft):
            self._done.append(self._file.problem(line, "neither a title nor an abstract"))
        else:
            self._done.append(self._file.attempt(line, draft.record))

    def add(self, piece: Piece, following: Piece) -> None:
        under_heading, self._under_heading = self._under_heading, False
        if piece.ruled and self._draft and self._draft.paragraphs:
            self.finish()
        if piece.label == "row":
            self._add_row(piece, following)
        elif piece.label:
            self._add_field(piece)
        elif not piece.lines:
            self._start(piece)
        elif listing := self._as_heading(piece, following):
            self._enter(listing)
        elif self._is_title_with_stop(piece, following):
            self._start(piece).set_title(piece.one_line)
        elif self._draft and self._extends(self._draft, piece, following):
            return
        elif is_titled(piece):
            self._start(piece).set_title(piece.one_line)
        elif not (under_heading and _is_introduction(piece, following)):
            draft = self._start(piece)
            if not draft.take_links(piece.text):
                draft.paragraphs.append(piece.text)

    def _start(self, piece: Piece) -> Draft:
        # A number on a line of its own may have started it already.
        if self._draft is None or not self._draft.is_empty:
            self.finish()
            self._draft = Draft(piece, self._listing)
        return self._draft

    def _as_heading(self, piece: Piece, following: Piece) -> shapes.Listing | None:
        """Return what the piece says of the papers below, if it stands above papers and is not one."""
        draft, text = self._draft, piece.one_line
        under_title = draft and draft.title and not draft.paragraphs and not piece.level
        if piece.marker or piece.nested or (under_title and (not piece.spaced or is_prose(following))):
            return None
        listing = None if text.endswith(".") else shapes.listing_of(text.strip("*_"))
        inside_paper = draft and 0 < draft.first.level < piece.level and not draft.is_bare
        if inside_paper and not (listing and listing.year):
            return None
        if listing or piece is self._file_heading or (piece.level and _opens_list(piece, following)):
            return listing or shapes.Listing()
        return None

    def _is_title_with_stop(self, piece: Piece, following: Piece) -> bool:
        """Return whether this is one short sentence above an abstract, where a title is expected."""
        text, draft = piece.one_line, self._draft
        if len(text) > 150 or not is_prose(piece) or not shapes.is_sentence(text) or "://" in text:
            return False
        if following.marker or not is_prose(following) or len(following.text) < shapes.TITLE_CHARS:
            return False
        if (
            draft
            and not piece.marker
            and (draft.first.level or draft.first.marker or draft.labelled or not draft.paragraphs)
        ):
            return False
        starts_block = bool(piece.spaced or piece.marker) and not following.spaced
        return not shapes.speaks(text) and (self._titles_abound or starts_block)

    def _enter(self, listing: shapes.Listing) -> None:
        self.finish()
        self._under_heading = True
        if not listing.venue:
            listing = listing._replace(venue=self._listing.venue, year=listing.year or self._listing.year)
        self._listing = listing

    def _extends(self, draft: Draft, piece: Piece, following: Piece) -> bool:
        """Add the piece to the draft, if it belongs there."""
        if not (draft.title or draft.paragraphs or draft.labelled):
            return False
        if not (piece.level or piece.marker) or draft.first.level:
            if draft.take_links(piece.one_line):
                return True
            wants_byline = draft.title and not draft.paragraphs and not piece.level
            if wants_byline and _may_be_byline(draft, piece, following) and draft.take_byline(piece.one_line):
                return True
        if not self._is_more_text(draft, piece):
            return False
        draft.has_list = bool(piece.marker)
        draft.paragraphs.append(piece.marker + piece.text)
        return True

    def _is_more_text(self, draft: Draft, piece: Piece) -> bool:
        first = draft.first
        under_title = bool(first.level) and not (_is_short(draft.title) and draft.is_bare)
        if piece.level:
            return (
                0 < first.level < piece.level
                and not draft.is_bare
                and not (self._has_topics and _is_topic(draft))
            )
        if piece.marker:
            announced = draft.has_list or "".join(draft.paragraphs[-1:]).endswith(":")
            return under_title or (announced and not first.marker)
        if piece.nested or draft.paragraphs == [""]:
            return True
        if is_titled(piece):
            return under_title and self._marks_titles
        if not draft.paragraphs or first.level or first.marker or (draft.labelled and self._marks_titles):
            return True
        return self._blank_lines_divide and not piece.spaced

    def _add_field(self, piece: Piece) -> None:
        draft, name = self._draft, piece.label
        if draft is None or _is_repeated(name, draft):
            draft = self._start(piece)
        draft.labelled = True
        if name == "title":
            draft.set_title(piece.one_line)
        elif name == "abstract" or (name == "summary" and not piece.lines):
            draft.paragraphs.append(piece.text)
        else:
            draft.set_field(name, piece.one_line)

    def _add_row(self, piece: Piece, following: Piece) -> None:
        self.finish()
        cells = cells_of(piece.text)
        if _is_rule(following):
            if not holds_papers(layout_of(cells)):
                cells = ["title" if cell.lower() in ("paper", "papers") else cell for cell in cells]
            self._table = Table(self._file, cells) if holds_papers(layout_of(cells)) else None
            if self._table is None:
                self._done.append(self._file.problem(piece.line, "a table with no title or abstract"))
        elif self._table and not _is_rule(piece):
            venue, year, _ = self._listing
            for item in self._table.read(piece.line, cells):
                if isinstance(item, Record):
                    item = item._replace(venue=item.venue or venue or None, year=item.year or year)
                self._done.append(item)


def _is_rule(row: Piece) -> bool:
    return row.label == "row" and not row.text.strip("|-: ")


def _is_repeated(name: str, draft: Draft) -> bool:
    if name == "title":
        return bool(draft.title or draft.paragraphs)
    if name == "abstract":
        return any(draft.paragraphs) and not draft.first.level
    return name in ("authors", "year") and name in draft.fields


def _opens_list(heading: Piece, following: Piece) -> bool:
    if following.label in ("row", "title") or following.level > heading.level:
        return True
    if not _is_short(heading.one_line) or following.level or following.label:
        return (
            bool(following.marker)
            and is_titled(following)
            and len(heading.one_line.split()) < 7
            and not shapes.authors_in(following.one_line)
        )
    return bool(following.marker) or (is_titled(following) and not shapes.authors_in(following.one_line))


def _is_introduction(piece: Piece, following: Piece) -> bool:
    """Return whether the piece is a few words between a heading and its list."""
    above_list = following.level or following.marker or following.label in ("row", "title")
    brief = len(piece.text) < shapes.TITLE_CHARS and not is_only_links(piece.text)
    return bool(above_list) and brief and not piece.marker


def _may_be_byline(draft: Draft, piece: Piece, following: Piece) -> bool:
    """Return whether the piece may be names. Two or three capitalised words may as well be a title."""
    text = piece.text
    if draft.first.level or piece.nested or text.count(",") > 1 or text.startswith(("*", "_", "by ")):
        return True
    if piece.spaced:
        return "," in text or (is_prose(following) and following.spaced)
    if draft.first.marker or shapes.listing_of(text) or shapes.listing_of(following.text):
        return True
    return draft.first.spaced or "," in text if following.spaced else not is_titled(following)


def _is_short(title: str) -> bool:
    return len(title.split()) <= 3 and ":" not in title


def _is_topic(draft: Draft) -> bool:
    """Return whether this is a heading above several abstracts, not a title above paragraphs."""
    if not (draft.first.level and _is_short(draft.title) and len(draft.fields) == 1) or draft.labelled:
        return False
    return len(draft.paragraphs) > 1 and all(len(each) > shapes.TITLE_CHARS for each in draft.paragraphs)


def _is_fragment(draft: Draft) -> bool:
    """Return whether the text is a stray word, or a line of figures or code."""
    if draft.links or draft.fields.keys() - {"title"} or (draft.title and draft.paragraphs):
        return False
    text = draft.title or " ".join(draft.paragraphs)
    marked = draft.first.level or draft.first.marker or draft.labelled
    lone_word = text.isascii() and " " not in text and text.islower() and not marked
    return lone_word or sum(map(str.isalpha, text[:1000])) < 0.3 * len(text[:1000])
