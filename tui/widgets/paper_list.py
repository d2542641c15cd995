"""The list pane. Only the rows on screen are ever read from the library."""

from functools import lru_cache

from paperdeck.search import Marks, Paper
from paperdeck.tui.actions import ACTIONS
from paperdeck.tui.model.line import Line, join, spread, styled
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.widgets.canvas import Canvas

MARGIN = 2  # rows kept in sight beyond the cursor
WIDTH_FOR_VENUES = 70
_STATUS_SIGNS = {"unread": " ", "read": "·", "skipped": "×"}


class PaperList(Canvas):
    def draw(self, width: int, height: int) -> list[Line]:
        reader, view, at = self.reader, self.reader.view, self.reader.view.at
        reader.list_height = height
        if not len(view):
            return [join(" ", line) for advice in _advice(reader) for line in advice.wrap(width - 2)]
        margin = min(MARGIN, (height - 1) // 2)
        top = max(min(at.top, at.cursor - margin), at.cursor + margin - height + 1)
        at.top = max(0, min(top, len(view) - height))
        rows, highlights = view.rows(at.top, at.top + height), view.results.highlights
        editions = {(row.paper.venue, row.paper.year) for row in rows if row}
        mixed = width >= WIDTH_FOR_VENUES and len(editions) > 1
        cursor = "idle_cursor" if reader.focus == "detail" else "cursor"
        lines = []
        for number, row in enumerate(rows, at.top):
            if row is None:
                lines.append(styled("   (removed from the library)", "dim"))
                continue
            paper, marks = row
            field = "title" if paper.title else "abstract"
            matches = tuple(highlights.spans(field, paper.label)) if highlights else ()
            lines.append(
                _row(
                    _title(paper),
                    _badges(paper, mixed),
                    marks,
                    matches,
                    cursor * (number == at.cursor),
                    width,
                )
            )
        return lines

    def clicked(self, x: int, y: int, double: bool) -> None:
        reader, view = self.reader, self.reader.view
        if reader.dialog or view.at.top + y >= len(view):
            return
        if reader.focus == "search":
            ACTIONS["search_accept"].run(reader)
        reader.focus, reader.full_width = "list", double
        if not double:
            view.move_to(view.at.top + y)

    def wheeled(self, lines: int) -> None:
        view = self.reader.view
        if not self.reader.dialog:
            view.move_to(view.at.cursor + lines)
            view.at.top += lines


def _title(paper: Paper) -> Line:
    if paper.styled_title and paper.title:
        return Line(*paper.styled_title)
    return join(styled("≈ ", "dim"), styled(paper.label, "stand_in"))


def _badges(paper: Paper, with_venue: bool) -> tuple[str, str, bool]:
    verdict = ("withdrawn" if "withdr" in (paper.decision or "").lower() else "rejected") * paper.rejected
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
    shift = 2 * any(role == "stand_in" for _, _, role in title.spans)
    title = title.marked([(start + shift, end + shift) for start, end in matches], "match")
    if marks.status == "skipped" or (marks.status == "read" and not marks.starred):
        title = title.under("dim")
    sign = styled("★", "accent") if marks.starred else styled(_STATUS_SIGNS[marks.status], "dim")
    right = join(
        styled(verdict, "error"),
        styled("#" * bool(marks.tags) + "✎" * bool(marks.note), "accent"),
        styled(edition, "dim"),
        styled("code" if has_code else "    " * bool(edition), "dim"),
        between=" ",
    )
    left = join(styled("▌", "accent") if cursor else " ", sign, " ", title)
    line = spread(left, join("  " * bool(right.text), right, " "), width)
    return line.under(cursor) if cursor else line


def _advice(reader: Reader) -> list[Line]:
    """For an empty list: why, and what to try."""
    view, label = reader.view, reader.keymap.label
    if view.preview is not None or view.results.partial:
        return [styled("No match yet: the papers are still being indexed.", "dim")]
    if view.searching:
        return [styled("Searching…", "dim")]
    if view.found.label:
        return [styled(view.found.label)]
    if not view.results.total:
        return [styled(f"There are no papers here. Press {label('add')} to add a file or a venue.")]
    tips = ["Try fewer or shorter words, a prefix such as optim*, or a OR b."] * bool(
        view.place.query.strip()
    )
    tips += [f"{label('sources')} searches other sources."] * (
        len(reader.library_state.catalog.sources) > len(view.place.sources) > 0
    )
    tips += [f"{label('search_drop' if reader.focus == 'search' else 'escape')} shows every paper again."]
    notices = [styled(notice, "accent") for notice in view.results.notices]
    return [styled("No papers match.", "bold"), *notices, Line(), *(styled(tip, "dim") for tip in tips)]
