"""The library for a screen, which searches whatever is indexed so far and leaves slow work to jobs."""

import os
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from paperdeck.search.jobs.freshness import unchanged_reports
from paperdeck.search.jobs.report import Report
from paperdeck.search.query.results import Results, Row
from paperdeck.search.query.selection import Selection
from paperdeck.search.runtime.errors import LibraryBusy, UnknownPaper
from paperdeck.search.runtime.progress import Progress, unwatched
from paperdeck.search.store.catalog import Follow, Source
from paperdeck.search.store.follows import start_following, stop_following
from paperdeck.search.store.library_state import LibraryState, Scope
from paperdeck.search.store.marks import MarkChange
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Fact, Paper

if TYPE_CHECKING:
    from paperdeck.search.discover.topics.overview import Overview
    from paperdeck.search.jobs.background import Job, Task
    from paperdeck.search.jobs.importing import Importer
    from paperdeck.search.searcher import Searcher
    from paperdeck.search.store.corrections import Corrector
    from paperdeck.seeds.export.notes import NotesWritten

LONGEST_INSTANT_QUERY = 200  # characters
INBOX = Selection("is:inbox ")


class Revision(NamedTuple):
    """Each number changes when that part of the library does."""

    papers: int
    marks: int
    index: int  # type: ignore[assignment]


class LiveLibrary:
    """Threads may share it. Only the calls whose docstring says so can wait for a lock or a load."""

    def __init__(self, library_state: LibraryState, addresses: Mapping[str, str]) -> None:
        self._state, self._addresses = library_state, addresses
        self._loading = threading.Lock()
        self._searcher: Searcher | None = None
        self._loads = 0
        self.inbox_size = 0  # as of the last `refresh` since the index was loaded
        self._scope: tuple[object, Scope] | None = None

    @property
    def revision(self) -> Revision:
        return Revision(self._state.catalog.generation, self._state.book.sequence, self._loads)

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self._state.catalog.sources)

    @property
    def unindexed(self) -> int:
        """How many papers the index lacks. It is 0 until the index has been loaded."""
        return len(self._searcher.snapshot.missing) if self._searcher else 0

    @property
    def index_is_behind(self) -> bool:
        """Whether an "index" job is due. It is false until the index has been loaded."""
        return bool(self._searcher and self._searcher.snapshot.behind)

    @property
    def showing_starter(self) -> bool:
        return bool(self._state.catalog.starter) and not self._state.catalog.sources

    @property
    def has_taste(self) -> bool:
        """Whether for you has anything to go by: a star, or a library of the reader's own."""
        has_own = any(source.mine and source.papers for source in self._state.catalog.sources)
        return has_own or any(marks.starred for marks in self._state.book.by_paper.values())

    @property
    def follows(self) -> list[Follow]:
        return list(self._state.catalog.follows)

    def marks(self, number: int) -> Marks:
        return self._state.book[number]

    def facts(self, paper: Paper) -> list[Fact]:
        """Return the paper's facts, with where its rating stands once the index has been loaded."""
        return self._searcher.engine.standings.facts(paper) if self._searcher else paper.facts()

    def tags(self) -> list[str]:
        return self._state.book.tags()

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

    def start(self, task: "Task", names: Sequence[str] = ()) -> "Job":
        """Start slow work in another process."""
        from paperdeck.search.jobs.background import Job

        return Job(self._state.home, task, names, self._addresses)

    def refresh(self) -> None:
        """Catch up with other processes, and with the index once it has been loaded. May wait."""
        self._state.refresh()
        if self._searcher:
            catalog, searcher = self._state.catalog, self.searcher()
            self.inbox_size = int(searcher.inbox().mask.sum()) if catalog.follows or catalog.refreshed else 0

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

    def number(self, paper_id: str) -> int:
        """Return the number of the paper with this id, or raise UnknownPaper. May wait."""
        return self._state.number(paper_id)

    def paper(self, paper_id: str) -> Paper:
        """Read the paper with this id, or raise UnknownPaper. May wait."""
        number = self.number(paper_id)
        if paper := self._state.papers([number]).get(number):
            return paper
        raise UnknownPaper(paper_id)

    def papers(self, numbers: Sequence[int]) -> dict[int, Paper]:
        """Read those of these papers that are still in the library. May wait."""
        return self._state.papers(numbers)

    def cited(self, references: Sequence[str]) -> list[Row | None]:
        """Return the paper that each reference of a bibliography surely means, or None. May wait."""
        from paperdeck.search.query.cited import cited_paper

        snapshot = self.searcher().snapshot
        return [cited_paper(reference, self._state, snapshot) for reference in references]

    def edit(self, edits: Mapping[int, Callable[[Marks], Marks]]) -> list[MarkChange]:
        """Change some papers' marks, all on disk or none. May wait."""
        return self._state.edit(edits)

    def claim(self, names: Sequence[str]) -> None:
        """Make these sources the reader's own library. May wait."""
        from paperdeck.search.store.readings import note_mine

        note_mine(self._state.database, [source for source in self.sources if source.name in names])
        self._state.refresh()

    def follow(self, name: str, query: str) -> Follow:
        """Start following a query under a name. May wait."""
        from paperdeck.search.query.following import check_followable

        check_followable(query)
        follow = start_following(self._state.database, name, query)
        self._state.refresh()
        return follow

    def follow_author(self, name: str) -> Follow:
        """Start following an author's papers. May wait."""
        from paperdeck.search.query.following import author_query

        return self.follow(name, author_query(name))

    def unfollow(self, name: str) -> Follow:
        """End the follow of this name. May wait."""
        follow = stop_following(self._state.database, name)
        self._state.refresh()
        return follow

    def write_notes(self, folder: Path, papers: Results) -> "NotesWritten":
        """Write or update a Markdown file for each of these papers. May wait."""
        from paperdeck.seeds.export.notes import write_notes

        def current_id(paper_id: str) -> str:
            try:
                return self.paper(paper_id).id
            except UnknownPaper:
                return paper_id

        return write_notes(folder, papers.entries(), current_id)

    def corrector(self, progress: Progress = unwatched) -> "Corrector":
        """Return what merges, splits and corrects papers, and takes that back."""
        from paperdeck.search.store.corrections import Corrector

        return Corrector(self._state, progress)

    def unchanged(self, path: str | os.PathLike[str]) -> list[Report]:
        """Report on a file or folder that needs no reading. If it needs some, the list is empty. May wait."""
        return unchanged_reports(self._state.catalog, Path(path))

    def read_now(self, path: str) -> list[Report]:
        """Add what no other process could read: a pipe, or "-" for standard input. May wait."""
        if path == "-":
            return [self._importer().add_stream(sys.stdin.buffer, None)]
        return list(self._importer().add(path))

    def deal_starter_deck(self) -> None:
        """Put the starter deck into a library that has nothing else. May wait."""
        self._importer().deal_starter_deck()
        self._state.refresh()

    def close(self) -> None:
        """Let go of the index, whose files Windows could not remove while they are mapped."""
        self._searcher = None

    def _importer(self) -> "Importer":
        from paperdeck.search.jobs.importing import Importer

        return Importer(self._state.database, unwatched)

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
