"""Searching for the app: over whatever is indexed so far, with fall-backs for an empty result."""

import gc
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from paperdeck.search import PaperdeckError, Results
from paperdeck.search.query.modes import Sort
from paperdeck.search.store.library_state import LibraryState, Scope

if TYPE_CHECKING:
    from paperdeck.search.query.engine import Engine


@dataclass(frozen=True)
class Place:
    """What the list is a list of."""

    query: str = ""
    sort: Sort = "match"
    sources: tuple[str, ...] = ()  # none: the whole library
    for_you: bool = False

    @property
    def needs_index(self) -> bool:
        return bool(self.query.strip()) or self.for_you or self.sort in ("title", "year")

    @property
    def slow(self) -> bool:
        return self.for_you or "like:" in self.query.lower() or self.query.lstrip().startswith("~")


class Found(NamedTuple):
    results: Results
    label: str = ""  # why these are not the papers that were asked for


class Finder:
    """Safe to share between threads. The index is loaded on first need, not for the first screen."""

    def __init__(self, library_state: LibraryState) -> None:
        self._library_state = library_state
        self._mutex = threading.Lock()
        self.loaded: Engine | None = None

    def engine(self) -> "Engine":
        engine = self.loaded
        return engine if engine and engine.snapshot.catalog is self._library_state.catalog else self.reload()

    def reload(self) -> "Engine":
        """The same engine, unless the library or the index has changed."""
        with self._mutex:
            from paperdeck.search.index.snapshot import Snapshot
            from paperdeck.search.query.engine import Engine

            earlier = self.loaded.snapshot if self.loaded else None
            snapshot = Snapshot.load(self._library_state.home.index, self._library_state.catalog, earlier)
            if not (self.loaded and snapshot is earlier):
                self.loaded = Engine(self._library_state, snapshot)
            return self.loaded

    def warm_up(self, scope: Scope) -> None:
        """So that the first key pays for no import or table, and no later one for collecting them."""
        from paperdeck.search.query import completion, fallback  # noqa: F401

        self.engine().search("a b", "all", "match", scope)
        gc.freeze()

    def find(self, place: Place, scope: Scope) -> Found:
        if not place.needs_index:
            return Found(Results(self._library_state, scope.papers, len(scope.papers)))
        try:
            return self._search(place, scope)
        except PaperdeckError as error:
            return Found(Results(self._library_state, [], len(scope.papers)), str(error))

    def _search(self, place: Place, scope: Scope) -> Found:
        from paperdeck.search.query.fallback import fall_back

        engine = self.engine()
        found = Found(engine.search(place.query, "all", place.sort, scope))
        if not (found.results or found.results.partial):
            offer = fall_back(engine, place.query, "all", place.sort, scope)
            found = Found(offer.results, offer.label) if offer else found
        if place.for_you:
            from paperdeck.search.discover.suggest.for_you import suggest

            return found._replace(results=suggest(engine, found.results))
        return found
