"""Runs a background job in the child process. `background.Job` reads the events that it sends."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from paperdeck.search.runtime.child import Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.home import Home
from paperdeck.search.store.library_state import LibraryState
from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.paper.record import Record

if TYPE_CHECKING:
    from paperdeck.search.jobs.importing import Importer

PREVIEW = 300  # records that are sent ahead, since a source is published only once all of it is read


class _Tasks:
    """A method for each task. Each imports what it needs, since the reader is waiting for it to start."""

    def __init__(self, state: LibraryState, request: Event, emit: Emit) -> None:
        self._state, self._emit = state, emit
        self._names, self._addresses = request["names"], request["addresses"]
        self._first: list[Record] = []

    def add(self, *, mine: bool = False) -> None:
        for report in self._importer().add(*self._names, mine=mine):
            self._emit({"report": asdict(report)})

    def add_mine(self) -> None:
        self.add(mine=True)

    def fetch(self) -> None:
        importer = self._importer()
        for name in self._names:
            for report in importer.fetch(name):
                self._emit({"report": asdict(report)})

    def remove(self) -> None:
        for name in self._names:
            removed = self._importer().remove(name)
            self._emit({"said": f"Removed {', '.join(source.name for source in removed)}"})

    def read(self) -> None:
        from paperdeck.search.jobs.downloading import Downloader

        with Downloader(self._state, self.progress, self._addresses) as downloader:
            try:
                text, pdf = downloader.get(
                    self._state.number(self._names[0]),
                    online=True,
                    first_pages=lambda text: self._emit({"first_pages": text.to_dict()}),
                )
            except SourceError:
                if downloader.unreadable:  # A viewer can still show a scan.
                    self._emit({"unreadable": str(downloader.unreadable)})
                raise
            self._emit({"whole_text": text.to_dict(), "pdf": pdf and str(pdf)})

    def download(self) -> None:
        from paperdeck.search.jobs.downloading import Downloader

        yield_to_the_reader()
        with Downloader(self._state, self.progress, self._addresses) as downloader:
            downloader.get_all(list(map(int, self._names)), lambda problem: self._emit({"problem": problem}))
        self._emit({"said": str(downloader.outcome)})

    def lookup(self) -> None:
        from paperdeck.search.jobs.lookup import look_up

        yield_to_the_reader()
        report = look_up(self._state, self._state.scope().papers, self._addresses, self.progress)
        for problem in report.problems:
            self._emit({"problem": problem})
        self._emit({"said": f"Lookup: {report}"})

    def embed(self) -> None:
        from paperdeck.search.discover.meaning.embedding import embed

        yield_to_the_reader()
        embed(self._state, None, self.progress)
        self._emit({"said": "Ready to search by meaning: start a query with ~"})

    def index(self) -> None:
        """Do nothing but the indexing with which every task ends."""

    def progress(self, activity: str, done: int, total: int | None) -> None:
        self._emit({"progress": [activity, done, total]})

    def _importer(self) -> "Importer":
        from paperdeck.search.jobs.importing import Importer
        from paperdeck.search.jobs.pdf_files import PdfFiles

        pdfs = PdfFiles(self._state.home, self.progress)
        return Importer(self._state.database, self.progress, self._addresses, self._watch, pdfs=pdfs)

    def _watch(self, record: Record) -> None:
        if len(self._first) < PREVIEW:
            self._first.append(record)
            if len(self._first) == PREVIEW:
                self._emit({"preview": [record.to_dict() for record in self._first]})


def _work(request: Event, emit: Emit) -> None:
    state = LibraryState(Home(*map(Path, request["home"])))
    with closing(state.database):
        tasks = _Tasks(state, request, emit)
        getattr(tasks, request["task"])()
        emit({"stored": True})
        yield_to_the_reader()
        from paperdeck.search.jobs.indexing import update

        update(state.database, state.home.index, tasks.progress)


if __name__ == "__main__":
    serve(_work)
