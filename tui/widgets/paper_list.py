"""The list pane. Only the rows on screen are ever read from the library."""

from functools import lru_cache
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from paperdeck.search import Marks, Paper
from paperdeck.tui.model.line import Line, join, spread, styled
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.widgets.lines import Pane

if TYPE_CHECKING:
    from paperdeck.search import Highlights

WIDTH_FOR_VENUES = 70
STAND_IN = styled("≈ ", "dim")
_STATUS_SIGNS = {"unread": " ", "read": "·", "skipped": "×"}


class PaperList(Pane):
    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, row: int) -> None:
            super().__init__()
            self.row = row

    class Opened(Message):
        """The picked row was clicked again."""

    class Resized(Message):
        """Another number of rows fits now."""

    def draw(self, width: int, height: int) -> list[Line]:
        view, at = self.reader.view, self.reader.view.at
        if not len(view):
            advice = _advice(self.reader, typing=not isinstance(self.screen.focused, Pane))
            return [join(" ", line) for sentence in advice for line in sentence.wrap(width - 2)]
        rows, highlights = view.rows(at.top, at.top + height), view.results.highlights
        editions = {(row.paper.venue, row.paper.year) for row in rows if row}
        mixed = width >= WIDTH_FOR_VENUES and len(editions) > 1
        other_pane_has_keys = isinstance(self.screen.focused, Pane) and self.screen.focused is not self
        cursor = "idle_cursor" if other_pane_has_keys else "cursor"
        lines = []
        for place, row in enumerate(rows, at.top):
            if row is None:
                lines.append(styled("   (removed from the library)", "dim"))
                continue
            paper, look = row.paper, cursor if place == at.cursor else ""
            matches = _matches(highlights, "title" if paper.title else "abstract", paper.label)
            lines.append(_row(_title(paper), _badges(paper, mixed), row.marks, matches, look, width))
        return lines

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        row = self.reader.view.at.top + event.y
        if row < len(self.reader.view):
            self.post_message(self.Opened() if event.chain == 2 else self.Picked(row))


@lru_cache(maxsize=200)
def _matches(highlights: "Highlights | None", field: str, text: str) -> tuple[tuple[int, int], ...]:
    return tuple(highlights.spans(field, text)) if highlights else ()


def _title(paper: Paper) -> Line:
    if paper.styled_title and paper.title:
        return Line(*paper.styled_title)
    return join(STAND_IN, styled(paper.label, "stand_in"))


def _badges(paper: Paper, with_venue: bool) -> tuple[str, str, bool]:
    verdict = ""
    if paper.rejected:
        verdict = "withdrawn" if "withdr" in (paper.decision or "").lower() else "rejected"
    edition = f"{styled(paper.venue or '').cut(10).text} {paper.year or ''}".strip() if with_venue else ""
    return verdict, edition, bool(paper.code)


@lru_cache(maxsize=500)
def _row(
    title: Line,
    badges: tuple[str, str, bool],
    marks: Marks,
    matches: tuple[tuple[int, int], ...],
    cursor: str,
    width: int,
) -> Line:
    verdict, edition, has_code = badges
    shift = len(STAND_IN.text) if any(role == "stand_in" for _, _, role in title.spans) else 0
    title = title.marked([(start + shift, end + shift) for start, end in matches], "match")
    if marks.status == "skipped" or (marks.status == "read" and not marks.starred):
        title = title.under("dim")
    sign = styled("★", "accent") if marks.starred else styled(_STATUS_SIGNS[marks.status], "dim")
    no_code = "    " if edition else ""  # keeps the venues in a column
    right = join(
        styled(verdict, "error"),
        styled(("#" if marks.tags else "") + ("✎" if marks.note else ""), "accent"),
        styled(edition, "dim"),
        styled("code" if has_code else no_code, "dim"),
        between=" ",
    )
    left = join(styled("▌", "accent") if cursor else " ", sign, " ", title)
    line = spread(left, join("  " if right.text else "", right, " "), width)
    return line.under(cursor) if cursor else line


def _advice(reader: Reader, typing: bool) -> list[Line]:
    """Says why the list is empty, and what to try."""
    view, label = reader.view, reader.key
    if view.preview is not None or view.results.partial:
        return [styled("No match yet: the papers are still being indexed.", "dim")]
    if view.wanted:
        return [styled("Searching…", "dim")]
    if view.results.label:
        return [styled(view.results.label)]
    if not view.results.total:
        return [styled(f"There are no papers here. Press {label('add')} to add a file or a venue.")]
    tips = []
    if view.selection.query.strip():
        tips.append("Try fewer or shorter words, a prefix such as optim*, or a OR b.")
    if len(reader.library.sources) > len(view.selection.sources) > 0:
        tips.append(f"{label('sources')} searches other sources.")
    tips.append(f"{label('search_drop' if typing else 'escape')} shows every paper again.")
    notices = [styled(notice, "accent") for notice in view.results.notices]
    return [styled("No papers match.", "bold"), *notices, Line(), *(styled(tip, "dim") for tip in tips)]
