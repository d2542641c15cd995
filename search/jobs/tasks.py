"""The child process's side of a job.

Its events have one key each: progress, preview, report, said, or stored once only indexing is left.
"""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from paperdeck.search.jobs.importing import Importer
from paperdeck.search.runtime.child import Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.home import Home
from paperdeck.search.store.library_state import LibraryState
from paperdeck.seeds.paper.record import Record

PREVIEW = 300  # records that are sent ahead, since a source is published only once all of it is read


def _work(request: Event, emit: Emit) -> None:
    def progress(activity: str, done: int, total: int | None) -> None:
        emit({"progress": [activity, done, total]})

    first: list[Record] = []

    def watch(record: Record) -> None:
        if len(first) < PREVIEW:
            first.append(record)
            if len(first) == PREVIEW:
                emit({"preview": [record.to_dict() for record in first]})

    library_state = LibraryState(Home(*map(Path, request["home"])))
    with closing(library_state.database) as database:
        importer = Importer(database, progress, request["addresses"], watch)
        for name in request["names"]:
            if request["task"] == "remove":
                emit({"said": f"Removed {', '.join(source.name for source in importer.remove(name))}"})
                continue
            for report in importer.add(name) if request["task"] == "add" else importer.fetch(name):
                emit({"report": asdict(report)})
        yield_to_the_reader()
        if request["task"] == "embed":
            from paperdeck.search.discover.meaning.embedding import embed

            embed(library_state, None, progress)
            emit({"said": "Ready to search by meaning: start a query with ~"})
        emit({"stored": True})
        from paperdeck.search.jobs.indexing import update

        update(database, library_state.home.index, progress)


if __name__ == "__main__":
    serve(_work)
