"""Searching and discovery over one snapshot of the index. The app and the commands both come through here.

Importing this loads NumPy and Whoosh. Each kind of discovery is imported when it is first used.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from paperdeck.search.discover.corpus import Corpus
from paperdeck.search.index.postings import Array
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.query.completion import Completion, complete
from paperdeck.search.query.engine import Engine
from paperdeck.search.query.fallback import Fallback, fall_back
from paperdeck.search.query.modes import Mode, Sort
from paperdeck.search.query.results import Results
from paperdeck.search.query.selection import MAX_QUERY_LENGTH
from paperdeck.search.store.library_state import LibraryState, Scope

if TYPE_CHECKING:
    from paperdeck.search.discover.topics.overview import Overview


class Searcher:
    """Threads may share it."""

    def __init__(self, library_state: LibraryState, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.corpus = Corpus(library_state, snapshot)
        self.engine = Engine(library_state, snapshot, self)

    @classmethod
    def current(cls, library_state: LibraryState, earlier: "Searcher | None") -> "Searcher":
        """Open the index as it is now. Returns `earlier` if neither it nor the library has changed."""
        known = earlier.snapshot if earlier else None
        snapshot = Snapshot.load(library_state.home.index, library_state.catalog, known)
        return earlier if earlier and snapshot is known else cls(library_state, snapshot)

    def search(self, query: str, mode: Mode, sort: Sort, scope: Scope) -> Results:
        return _noting_a_cut(query, self.engine.search(query[:MAX_QUERY_LENGTH], mode, sort, scope))

    def fall_back(self, query: str, mode: Mode, sort: Sort, scope: Scope) -> Fallback | None:
        """Find something to offer in place of a query that matches nothing."""
        offer = fall_back(self.engine, query[:MAX_QUERY_LENGTH], mode, sort, scope)
        if offer:
            _noting_a_cut(query, offer.results)
        return offer

    def complete(self, query: str) -> Completion:
        return complete(self.engine, query)

    def suggest(self, view: Results) -> Results:
        from paperdeck.search.discover.suggest.for_you import suggest

        return suggest(self.corpus, view)

    def overview(self, view: Results) -> "Overview":
        from paperdeck.search.discover.topics.overview import overview

        return overview(self.corpus, view, lambda query, scope: self.search(query, "all", "source", scope))

    def nearness(self, paper: int) -> Array:
        from paperdeck.search.discover.similar.nearest import nearness

        return nearness(self.corpus, paper)

    def shared_words(self, model: int, paper: int) -> str:
        from paperdeck.search.discover.similar.nearest import shared_words

        return shared_words(self.corpus, model, paper)

    def by_meaning(
        self, text: str, keyword_scores: Array, among: Array, notice: Callable[[str], None]
    ) -> Array:
        from paperdeck.search.discover.meaning.scores import blend

        return blend(self.corpus, text, keyword_scores, among, notice)


def _noting_a_cut(query: str, results: Results) -> Results:
    if len(query) > MAX_QUERY_LENGTH:
        results.notices.insert(0, f"the query was cut to its first {MAX_QUERY_LENGTH:,} characters")
    return results
