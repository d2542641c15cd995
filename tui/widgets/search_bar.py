"""The query and the count; below them a rule, which carries notices and progress."""

from contextlib import suppress
from functools import lru_cache

from paperdeck.search import Paper, UnknownPaper
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.library_state import LibraryState
from paperdeck.tui.actions import ACTIONS
from paperdeck.tui.charts import bar
from paperdeck.tui.model.line import Line, join, spread, styled
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.widgets.canvas import Canvas

SORT_NAMES = {"match": "best match", "source": "source order", "title": "by title", "year": "by year"}
ROOM_TO_TYPE = 24
PROGRESS_WIDTH = 10


class SearchBar(Canvas):
    divider: int | None = None  # the column at which the panes meet

    def clicked(self, x: int, y: int, double: bool) -> None:
        if not self.reader.dialog:
            ACTIONS["search"].run(self.reader)

    def draw(self, width: int, height: int) -> list[Line]:
        reader, editor = self.reader, self.reader.search.editor
        status = _status(reader, width - min(width // 2, max(ROOM_TO_TYPE, len(editor.text) + 6)))
        room = width - status.width - 3
        if reader.focus == "search" and not reader.dialog:
            query = join(styled(" / ", "accent", "bold"), editor.line(room))
        else:
            query = join(styled(" / ", "dim"), styled(editor.text[: 4 * width]))
        return [spread(query, status, width), self._rule(width)]

    def _rule(self, width: int) -> Line:
        progress = _progress(self.reader)
        right = join(" ", progress, styled(" ─", "rule")).cut(width * 2 // 3) if progress.text else Line()
        notice = _notice(self.reader).cut(width - right.width - 4)
        left = join(styled("─ ", "rule"), notice, " ") if notice.text else Line()
        rule = "".join(
            "┬" if column == self.divider else "─" for column in range(left.width, width - right.width)
        )
        return join(left, styled(rule, "rule"), right)


def _status(reader: Reader, room: int) -> Line:
    """The count always shows; the sort and the sources' name do if there is room."""
    view, place = reader.view, reader.view.place
    total = view.results.total if view.preview is None else len(view.preview)
    partial = view.results.partial or view.preview is not None
    count = join(
        styled(f"{len(view):,} of {total:,}"),
        styled(" (partial)" * partial + " …" * view.searching, "accent"),
    )
    unranked = place.sort == "match" and not place.query.strip()
    sort = (
        styled("for you", "accent")
        if place.for_you
        else styled(SORT_NAMES["source" if unranked else place.sort], "dim")
    )
    name = (
        ""
        if view.preview is not None
        else _name(reader.library_state, reader.library_state.catalog, place.sources)
    )
    for parts in ((styled(name, "dim").cut(30), count, sort), (count, sort), (count,)):
        if (status := join(" ", join(*parts, between=styled(" · ", "dim")), " ")).width <= room:
            break
    return status


@lru_cache(maxsize=1)
def _name(library_state: LibraryState, catalog: Catalog, names: tuple[str, ...]) -> str:
    """The conference, if papers from across the sources agree on one."""
    chosen = [source for source in catalog.sources if source.name in names] or catalog.sources
    if not chosen:
        return "starter deck" if catalog.starter else ""
    sample = [paper for source in chosen[:8] for paper in source.papers[:: 1 + len(source.papers) // 8]]
    editions = {(paper.venue, paper.year) for paper in library_state.papers(sample).values()}
    venue, year = editions.pop() if len(editions) == 1 and len(chosen) <= 8 else (None, None)
    if venue and year and len(venue) <= 16:
        return venue if str(year) in venue else f"{venue} {year}"
    return chosen[0].name if len(chosen) == 1 else f"{len(chosen)} sources" if names else "all sources"


def _notice(reader: Reader) -> Line:
    view, catalog = reader.view, reader.library_state.catalog
    if len(view) and view.found.label:
        return styled(view.found.label, "accent", "bold")
    if len(view) and view.results.notices:
        return styled(" · ".join(view.results.notices), "dim")
    if model := _model_of(reader):
        return join(styled("Papers like ", "dim"), styled(model.label))
    if catalog.starter and not catalog.sources and view.preview is None:
        text = f"Starter deck. Press {reader.keymap.label('add')} to add real papers, or run: paperdeck FILE"
        return styled(text, "accent")
    return Line()


def _model_of(reader: Reader) -> Paper | None:
    """The paper that `like:` names, since an id says nothing to a reader."""
    highlights = reader.view.results.highlights
    for leaf in highlights.filters if highlights else ():
        if leaf.name == "like":
            with suppress(UnknownPaper):
                number = reader.library_state.number(leaf.value)
                return reader.library_state.papers([number]).get(number)
    return None


def _progress(reader: Reader) -> Line:
    job = next((job for job in reversed(reader.background.jobs) if job.progress), None)
    if not (job and (progress := job.progress)):
        return Line()
    activity, done, total = progress
    if total:
        filled = bar(done, total, PROGRESS_WIDTH)
        amount = join(styled(filled, "code", "accent"), styled(f" {min(100, 100 * done // total)}%", "dim"))
    else:
        amount = styled(f"{done:,}" * bool(done), "dim")
    return join(styled(activity.replace("\n", " "), "dim").cut(32), amount, between=" ")
