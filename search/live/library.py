"""What a screen reads and changes besides searching: papers, marks, follows and sources."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from paperdeck.search.jobs.freshness import unchanged_reports
from paperdeck.search.jobs.report import Report
from paperdeck.search.live.searching import LiveSearch
from paperdeck.search.query.results import Results
from paperdeck.search.query.selection import Selection
from paperdeck.search.runtime.errors import UnknownPaper
from paperdeck.search.runtime.progress import Progress, unwatched
from paperdeck.search.store.catalog import Follow, Source
from paperdeck.search.store.follows import start_following, stop_following
from paperdeck.search.store.library_state import LibraryState
from paperdeck.search.store.marks import MarkChange
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper

if TYPE_CHECKING:
    from paperdeck.search.jobs.background import Job, Task
    from paperdeck.search.jobs.importing import Importer
    from paperdeck.search.store.corrections import Corrector
    from paperdeck.seeds.export.notes import NotesWritten

INBOX = Selection("is:inbox ")


class Revision(NamedTuple):
    """Each number changes when that part of the library does."""

    papers: int
    marks: int
    index: int  # type: ignore[assignment]


class LiveLibrary(LiveSearch):
    """Threads may share it. Only the calls whose docstring says so can wait for a lock or a load."""

    def __init__(self, library_state: LibraryState, addresses: Mapping[str, str]) -> None:
        super().__init__(library_state)
        self._addresses = addresses
        self.inbox_size = 0  # as of the last `refresh` since the index was loaded

    @property
    def revision(self) -> Revision:
        return Revision(self._state.catalog.generation, self._state.book.sequence, self._loads)

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self._state.catalog.sources)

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

    def tags(self) -> list[str]:
        return self._state.book.tags()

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

    def _importer(self) -> "Importer":
        from paperdeck.search.jobs.importing import Importer

        return Importer(self._state.database, unwatched)
