"""What the reader opens on. Files are read by another process while this one imports Textual."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from paperdeck.search import LibraryError, PaperdeckError, UnknownPaper
from paperdeck.search.jobs.freshness import unchanged_source
from paperdeck.search.jobs.report import Report
from paperdeck.search.runtime.progress import unwatched
from paperdeck.search.store.library_state import LibraryState
from paperdeck.seeds.text.counting import counted
from paperdeck.tui.model.finder import Place
from paperdeck.tui.model.job import Job
from paperdeck.tui.model.session import Bookmark, Session
from paperdeck.tui.settings import Settings

if TYPE_CHECKING:
    from paperdeck.search.jobs.importing import Importer
    from paperdeck.tui.model.reader import Reader

OTHER_FILES_SECONDS = 0.2  # once there is something to show


class Opening:
    def __init__(
        self,
        library_state: LibraryState,
        settings: Settings,
        paths: list[str],
        query: str | None,
        show_all: bool,
    ) -> None:
        self._library_state, self._asked, self._show_all = library_state, bool(paths), show_all
        self._reports: list[Report] = []
        self._bookmark = Bookmark() if paths or show_all else Session(library_state.home.data).resume()
        if query is not None:
            self._bookmark = Bookmark(replace(self._bookmark.place, query=query, for_you=False))
        unread = [path for path in paths or self._bookmark.adding if not self._read_here(path)]
        self.job = Job(library_state.home, "add", unread, settings.addresses) if unread else None

    @property
    def _importer(self) -> "Importer":
        from paperdeck.search.jobs.importing import Importer  # Most launches add nothing.

        return Importer(self._library_state.database, unwatched)

    @property
    def problems(self) -> list[str]:
        return [problem for report in self._reports for problem in report.problems]

    def _read_here(self, path: str) -> bool:
        """What needs no reading, and what no other process could read: standard input or a pipe."""
        if path == "-":
            self._reports.append(self._importer.add_stream(sys.stdin.buffer, None))
        elif os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
            self._reports += self._importer.add(path)
        elif known := self._unchanged(Path(path)):
            self._reports += known
        else:
            return False
        return True

    def _unchanged(self, path: Path) -> list[Report]:
        files = [path]
        if os.path.isdir(path):
            from paperdeck.seeds.formats import paper_files

            files = paper_files(path)
        sources = [unchanged_source(self._library_state.catalog, file) for file in files]
        return [Report(source.name, "unchanged") for source in sources if source] if all(sources) else []

    def wait(self) -> None:
        """Until there are papers to show. Raises if none of the paths gave any."""
        job, sources = self.job, self._sources()
        if job and not sources:
            job.showable.wait()
        if job and not job.preview:
            job.stored.wait(OTHER_FILES_SECONDS)
        if self._asked and not (sources or (job and (job.sources or not job.stored.is_set()))):
            raise PaperdeckError("\n".join(self.problems + (job.problems if job else [])))
        self._library_state.refresh()
        if not (job or self._library_state.catalog.sources or self._library_state.catalog.starter):
            with suppress(LibraryError):  # A read-only library still opens.
                self._importer.deal_starter_deck()
            self._library_state.refresh()

    def _sources(self) -> tuple[str, ...]:
        return tuple(report.name for report in self._reports if report.outcome != "failed")

    def show_in(self, reader: "Reader") -> None:
        known = {source.name for source in self._library_state.catalog.sources}
        place, paper = self._bookmark.place, None
        sources = [name for name in dict.fromkeys(place.sources + self._sources()) if name in known]
        with suppress(UnknownPaper):
            paper = self._library_state.number(self._bookmark.paper) if self._bookmark.paper else None
        reader.search.show(place.query)
        reader.go(
            Place(
                reader.search.editor.text, place.sort, () if self._show_all else tuple(sources), place.for_you
            ),
            paper,
        )
        if recovered := reader.drafts.recover()[0]:
            reader.say(f"Saved {counted(recovered, 'note')} left unfinished last time")
        if self.job:
            reader.background.adopt(self.job, opening=not self._show_all)
            reader.background.catch_up()
        if problems := self.problems + reader.settings.problems + reader.keymap.problems:
            reader.warn("\n".join(problems))
        reader.view.settle()
