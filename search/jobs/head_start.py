"""Indexing on another core while a large source is still being read. Run as a module, it is that process.

Nearly every new record becomes a paper of its own, so it can be indexed before it has a paper's number.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, Self

from paperdeck.search.index import builder
from paperdeck.search.index.segment import SegmentFile
from paperdeck.search.jobs import indexing
from paperdeck.search.jobs.report import Report
from paperdeck.search.runtime.child import Child, Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.garbage import no_garbage_collection
from paperdeck.search.runtime.progress import Progress
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import Database
from paperdeck.search.store.inventory import lone_records
from paperdeck.search.store.papers import paper_ids, read_records
from paperdeck.search.store.spool import spooled
from paperdeck.seeds.paper.paper import Paper

WORTH_A_HEAD_START = 4_000  # records
POLL_SECONDS = 0.05


def index_meanwhile(
    reports: Iterable[Report], library: Path, folder: Path, progress: Progress
) -> Iterator[Report]:
    """Pass the reports on, while another process indexes the large sources among them.

    Call `indexing.update` afterwards, which finishes whatever is left and reports any failure.
    """
    with closing(Database(library)) as database:
        watcher = _Watcher(database, folder)
        try:
            yield from reports
            watcher.wait(progress)
        finally:
            watcher.stop()


class _Staged(NamedTuple):
    """How far the library has come. Its generation rises when staged records are published."""

    generation: int
    last_record: int

    @classmethod
    def read(cls, database: Database) -> Self:
        last_record = "coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'records'), 0)"
        return cls(*database.rows(f"SELECT generation, {last_record} FROM catalog")[0])


class _Drafted(NamedTuple):
    records: list[int]  # one for each document
    groups: builder.Groups


class _Watcher:
    """A thread that starts a process whenever enough unpublished records are waiting."""

    def __init__(self, database: Database, folder: Path) -> None:
        self._database, self._folder = database, folder
        self._since = _Staged.read(database)
        self._child: Child | None = None
        self._progress: tuple[str, int, int | None] | None = None
        self._ended, self._starting = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def wait(self, progress: Progress) -> None:
        """Let the process finish, unless its records were never published."""
        self._start_no_more()
        if _Staged.read(self._database).generation != self._since.generation:
            while self._thread.is_alive():
                self._thread.join(indexing.PROGRESS_SECONDS)
                if self._progress:
                    progress(*self._progress)

    def stop(self) -> None:
        self._start_no_more()
        if self._child:
            # The thread is not waited for: on Windows a killed child's console can keep its pipe open.
            self._child.stop()
        else:
            self._thread.join()

    def _start_no_more(self) -> None:
        with self._starting:
            self._ended.set()

    def _watch(self) -> None:
        with suppress(LibraryError):
            while not self._ended.wait(POLL_SECONDS):
                now = _Staged.read(self._database)
                if now.generation != self._since.generation:
                    self._since = now
                elif now.last_record - self._since.last_record >= WORTH_A_HEAD_START:
                    self._run_child()

    def _run_child(self) -> None:
        request = {"library": str(self._database.path), "index": str(self._folder), "since": self._since}
        with self._starting:
            if self._ended.is_set():
                return
            self._child = Child("paperdeck.search.jobs.head_start", request)
        for event in self._child.events():
            self._progress = event["progress"]


def _drafts(database: Database, folder: Path, since: _Staged) -> Iterator[_Drafted]:
    """Index records as they are staged, until they are published."""
    last_read = since.last_record
    while True:
        draft, numbers = builder.Draft(folder, indexing.SEGMENT_PAPERS), list[int]()
        with no_garbage_collection():
            while draft.room and (now := _Staged.read(database)).generation == since.generation:
                if count := min(now.last_record - last_read, builder.PAPERS_A_READ, draft.room):
                    records = read_records(database, range(last_read + 1, last_read + count + 1))
                    draft.add([Paper("", [record]) for record in records.values()])
                    numbers += records
                    last_read += count
                else:
                    time.sleep(POLL_SECONDS)
            if not numbers:
                return
            drafted = _Drafted(numbers, draft.groups())
        yield drafted


def _as_segments(database: Database, folder: Path, drafts: Iterable[_Drafted]) -> Iterator[SegmentFile]:
    """Write the drafts. A record that has not become a paper of its own stays as an outdated document."""
    catalog = Catalog.read(database)
    paper_of = lone_records(database, catalog.stamps)
    for records, groups in drafts:
        papers = [paper_of.get(record, 0) for record in records]
        ids = paper_ids(database, papers)
        yield builder.write(folder, groups, catalog, papers, [ids.get(paper, "") for paper in papers])


def _work_for_parent(request: Event, emit: Emit) -> None:
    yield_to_the_reader()
    folder = Path(request["index"])
    with (
        closing(Database(Path(request["library"]))) as database,
        spooled(_drafts(database, folder, _Staged(*request["since"])), database.path.parent) as drafts,
    ):
        ready = _as_segments(database, folder, drafts)
        indexing.update(database, folder, lambda *state: emit({"progress": state}), ready=ready)


if __name__ == "__main__":
    serve(_work_for_parent)
