"""The list on screen: its papers, the cursor, and the way back."""

from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from paperdeck.search import Marks, Paper, Results
from paperdeck.search.query.results import Tally
from paperdeck.search.store.library_state import LibraryState, Scope
from paperdeck.seeds.paper.marks import UNMARKED
from paperdeck.tui.model.finder import Finder, Found, Place
from paperdeck.tui.model.workers import Workers

# A slow search that ends within this is shown in the same frame, and keys typed ahead act on it.
GRACE_SECONDS = 0.1


class Row(NamedTuple):
    paper: Paper
    marks: Marks


@dataclass
class Position:
    cursor: int = 0
    top: int = 0  # the first row on screen
    scroll: int = 0  # of the detail pane


class _Wanted(NamedTuple):
    why: Literal["moved", "refreshed", "reranked"]
    paper: int | None = None


class View:
    """`go` only notes where to go: `settle` searches, so that of many quick keys only the last one does."""

    def __init__(self, library_state: LibraryState, finder: Finder, workers: Workers) -> None:
        self._library_state, self._finder, self._workers = library_state, finder, workers
        self.place, self.found, self.at = Place(), Found(Results(library_state, [], 0)), Position()
        self.preview: list[Paper] | None = None  # stands in for a source that is still being read
        self._wanted: _Wanted | None = None
        self._pending: tuple[Future[Found], _Wanted] | None = None
        self._generation = 0  # of the catalog that `found` came from
        self._worked_on = False
        self._trail: list[tuple[Place, Found, Position, int]] = []
        self._unfiltered: int | None = None  # the paper to return to when the query is dropped
        self._scope: tuple[object, Scope] | None = None
        self._tally: tuple[object, Tally] | None = None

    @property
    def results(self) -> Results:
        return self.found.results

    @property
    def searching(self) -> bool:
        return self._pending is not None

    @property
    def has_trail(self) -> bool:
        return bool(self._trail)

    def __len__(self) -> int:
        if self.preview is None:
            return len(self.results)
        return 0 if self.place.needs_index else len(self.preview)

    @property
    def number(self) -> int | None:
        """Of the paper under the cursor."""
        return int(self.results.numbers[self.at.cursor]) if self.preview is None and self.results else None

    @property
    def current(self) -> Row | None:
        return next(iter(self.rows(self.at.cursor, self.at.cursor + 1)), None)

    def rows(self, start: int, stop: int) -> list[Row | None]:
        """None stands for a paper that another process has just removed."""
        if self.preview is not None:
            return [Row(paper, UNMARKED) for paper in self.preview[start : min(stop, len(self))]]
        numbers = list(map(int, self.results.numbers[start:stop]))
        papers, book = self._library_state.papers(numbers), self._library_state.book
        return [Row(papers[number], book[number]) if number in papers else None for number in numbers]

    def scope(self) -> Scope:
        key = (self._library_state.revision, self.place.sources)
        if not (self._scope and self._scope[0] == key):
            self._scope = key, self._library_state.scope(self.place.sources, starter=True)
        return self._scope[1]

    def tally(self) -> Tally:
        key = self._library_state.revision
        if not (self._tally and self._tally[0] == key):
            self._tally = key, self.results.tally()
        return self._tally[1]

    def move_to(self, row: int) -> None:
        row = max(0, min(row, len(self) - 1))
        if row != self.at.cursor:
            self.at.cursor, self.at.scroll = row, 0

    def go(self, place: Place, paper: int | None = None, *, remember: bool = False) -> None:
        """To this paper if it is there. With `remember`, `back` returns to exactly where the reader is."""
        if remember:
            self.settle()
            self._trail.append((self.place, self.found, replace(self.at), self._generation))
        if not self.place.query.strip() and not self._wanted:
            self._unfiltered = self.number
        if self.place.query.strip() and not (place.query.strip() or place.for_you):
            paper = paper or self._unfiltered
        self.place, self._wanted = place, _Wanted("moved", paper)

    def back(self) -> None:
        self._abandon()
        self.place, self.found, self.at, self._generation = self._trail.pop()
        self._wanted = self._tally = None
        self._worked_on = True
        if self._generation != self._library_state.catalog.generation or self.results.partial:
            self.refresh()

    def refresh(self) -> None:
        """The library or the index has changed. The cursor stays on its paper."""
        if self._pending and self._pending[1].why == "moved":
            self._wanted = self._wanted or self._pending[1]
        self._wanted = self._wanted or _Wanted("refreshed")

    def marked_elsewhere(self) -> None:
        """Rows must not move under a reader who has begun to work through them."""
        if not (self._worked_on or self.at.cursor or self.place.for_you):
            self.refresh()

    def end_preview(self) -> None:
        """The cursor stays on its paper, which has moved up if a duplicate stood above it."""
        row, self.preview = self.current, None
        self._wanted = _Wanted("refreshed")
        self.found, self._tally = Found(Results(self._library_state, [], 0)), None
        self.settle()
        if row:
            records = [stored.paper.records if stored else () for stored in self.rows(0, self.at.cursor + 1)]
            self.move_to(
                next((n for n, held in enumerate(records) if row.paper.records[0] in held), self.at.cursor)
            )

    def marked(self) -> None:
        """In this window. Only a ranking for you changes, and only below the cursor."""
        self._worked_on = True
        if self.place.for_you:
            self._wanted = self._wanted or _Wanted("reranked")

    def settle(self) -> None:
        if not self._wanted:
            return
        self._abandon()
        place, scope, wanted, self._wanted = self.place, self.scope(), self._wanted, None
        self._generation = self._library_state.catalog.generation
        self._worked_on &= wanted.why != "moved"
        if not place.slow:
            self._show(self._finder.find(place, scope), wanted)
            return
        future = self._workers.run(
            "search", lambda: self._finder.find(place, scope), lambda _: self._collect()
        )
        self._pending = future, wanted
        wait([future], GRACE_SECONDS if wanted.why == "moved" else 0)
        self._collect()

    def _abandon(self) -> None:
        if self._pending:
            self._pending[0].cancel()
            self._pending = None

    def _collect(self) -> None:
        if self._pending and self._pending[0].done():
            (future, wanted), self._pending = self._pending, None
            self._show(future.result(), wanted)

    def _show(self, found: Found, wanted: _Wanted) -> None:
        at, paper = self.at, wanted.paper if wanted.why == "moved" else self.number
        if wanted.why == "reranked":
            found = found._replace(results=self._below_the_cursor(found.results))
        if wanted.why == "refreshed" and self.results.partial and at.cursor == 0:
            paper = None  # The best match so far gives way to the best match.
        self.found, self._tally = found, None
        row = None if paper is None else found.results.position(paper)
        if row is not None:
            self.at = Position(row, max(0, row - (at.cursor - at.top)), at.scroll * (wanted.why != "moved"))
        elif wanted.why == "moved":
            self.at = Position()
        else:
            self.move_to(at.cursor)

    def _below_the_cursor(self, ranked: Results) -> Results:
        import numpy as np

        seen = np.asarray(self.results.numbers[: self.at.cursor + 1], np.intp)
        rest = np.asarray(ranked.numbers, np.intp)
        return replace(ranked, numbers=np.concatenate([seen, rest[~np.isin(rest, seen)]]))
