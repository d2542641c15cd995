"""Searching for a screen, in whatever is indexed so far. The index is loaded when it is first needed."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from paperdeck.search.query.results import Results, Row
from paperdeck.search.query.selection import Selection
from paperdeck.search.runtime.errors import LibraryBusy
from paperdeck.search.store.library_state import LibraryState, Scope
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.paper.paper import Fact, Paper

if TYPE_CHECKING:
    from paperdeck.search.discover.topics.overview import Overview
    from paperdeck.search.searcher import Searcher

LONGEST_INSTANT_QUERY = 200  # characters


class LiveSearch:
    """Threads may share it. Only the calls whose docstring says so can wait for a lock or a load."""

    def __init__(self, library_state: LibraryState) -> None:
        self._state = library_state
        self._loading = threading.Lock()
        self._searcher: Searcher | None = None
        self._loads = 0  # how many searchers there have been
        self._scope: tuple[object, Scope] | None = None

    @property
    def unindexed(self) -> int:
        """How many papers the index lacks. It is 0 until the index has been loaded."""
        return len(self._searcher.snapshot.missing) if self._searcher else 0

    @property
    def index_is_behind(self) -> bool:
        """Whether an "index" job is due. It is false until the index has been loaded."""
        return bool(self._searcher and self._searcher.snapshot.behind)

    def facts(self, paper: Paper) -> list[Fact]:
        """Return the paper's facts, with where its rating stands once the index has been loaded."""
        return self._searcher.engine.standings.facts(paper) if self._searcher else paper.facts()

    def is_instant(self, selection: Selection) -> bool:
        """Say whether `find` would answer within a few milliseconds."""
        if not selection.needs_index:
            return True
        if not self._loaded_searcher() or len(selection.query) > LONGEST_INSTANT_QUERY:
            return False
        return not (selection.for_you or selection.by_meaning or selection.like or selection.asks_for_inbox)

    def find(self, selection: Selection) -> Results:
        """Search, with a labelled fall-back for no match or a failure. May wait, unless `is_instant`."""
        scope = self._scope_of(selection)
        if not selection.needs_index:
            return Results(self._state, scope.papers, len(scope.papers))
        try:
            with self._state.database.without_waiting() if self.is_instant(selection) else nullcontext():
                results = self._search(selection, scope)
        except PaperdeckError as error:
            return Results(self._state, [], len(scope.papers), label=str(error))
        if results.reason:
            results.reason = partial(self._reason_now, results.reason)
        return results

    def complete(self, query: str) -> tuple[int, list[str]]:
        """Return where the query's last piece starts, and the texts that could replace it."""
        try:
            with self._state.database.without_waiting():
                return self._searcher.complete(query) if self._searcher else (len(query), [])
        except LibraryBusy:
            return len(query), []

    def searcher(self) -> "Searcher":
        """Open the index as it is now, complete or not. May wait."""
        from paperdeck.search.searcher import Searcher

        with self._loading:
            searcher = Searcher.current(self._state, self._searcher)
            if searcher is not self._searcher:
                self._searcher, self._loads = searcher, self._loads + 1
            return searcher

    def warm_up(self) -> None:
        """Load the index and search it once, so that the first key pays for no import or table. May wait."""
        self.searcher().search("a b", "all", "match", self._scope_of(Selection()))

    def overview(self, selection: Selection) -> "Overview":
        """Chart the topics of what `find` gives. May wait."""
        return self.searcher().overview(self.find(selection))

    def cited(self, references: Sequence[str]) -> list[Row | None]:
        """Return the paper that each reference of a bibliography surely means, or None. May wait."""
        from paperdeck.search.query.cited import cited_paper

        snapshot = self.searcher().snapshot
        return [cited_paper(reference, self._state, snapshot) for reference in references]

    def papers_with_cite_key(self, key: str) -> int:
        """Count the papers that a source gave this citation key, in any case. May wait."""
        from paperdeck.search.index.word_choice import WordChoice

        return self.searcher().snapshot.count_of("cite", WordChoice.of([key.lower()]))

    def close(self) -> None:
        """Let go of the index, whose files Windows could not remove while they are mapped."""
        self._searcher = None

    def _loaded_searcher(self) -> "Searcher | None":
        searcher = self._searcher
        return searcher if searcher and searcher.snapshot.catalog is self._state.catalog else None

    def _scope_of(self, selection: Selection) -> Scope:
        key, cached = (self._state.catalog, self._state.book.sequence, selection.sources), self._scope
        if not (cached and cached[0] == key):
            cached = self._scope = key, self._state.scope(selection.sources, starter=True)
        return cached[1]

    def _search(self, selection: Selection, scope: Scope) -> Results:
        searcher = self._loaded_searcher() or self.searcher()
        results = searcher.search(selection.query, "all", selection.sort, scope)
        if not (results or results.partial) and (
            offer := searcher.fall_back(selection.query, "all", selection.sort, scope)
        ):
            results = replace(offer.results, label=offer.label)
        return searcher.suggest(results) if selection.for_you else results

    def _reason_now(self, reason: Callable[[int], str], number: int) -> str:
        try:
            with self._state.database.without_waiting():
                return reason(number)
        except LibraryBusy:
            return ""
