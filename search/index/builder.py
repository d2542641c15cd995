"""Building one segment: aside, then renamed into place. Run as a module, it does so for another process."""

import gc
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from paperdeck.search.index import codec, segment
from paperdeck.search.index.document import TERM_FIELDS, TEXT_FIELDS, document, name_key
from paperdeck.search.index.postings import Array, Inverter
from paperdeck.search.index.schema import field_stream
from paperdeck.search.index.snapshot import Part
from paperdeck.search.index.table import term_arrays, text_arrays
from paperdeck.search.runtime.child import Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import read_papers

PAPERS_A_READ = 250

Advance = Callable[[int], None]
Inverters = dict[str, Inverter]


def build(database: Database, index: Path, papers: Sequence[int], advance: Advance) -> None:
    """Index the current revisions of these papers. `advance` is told of each batch that has been read."""
    catalog, inverters = Catalog.read(database), _inverters()
    numbers, years, title_keys = [], [], []
    with _no_collections():
        for start in range(0, len(papers), PAPERS_A_READ):
            batch = papers[start : start + PAPERS_A_READ]
            for number, paper in read_papers(database, catalog, batch).items():
                for field, texts in document(paper).items():
                    inverters[field].add(field_stream(field, texts))
                numbers.append(number)
                years.append(min(max(paper.year or 0, 0), 9999))
                title_keys.append(name_key(paper.label).encode("utf-8", "replace"))
            advance(len(batch))
        columns: dict[str, Array] = {
            "papers": np.array(numbers, np.uint32),
            "stamps": np.array([catalog.stamp(number) for number in numbers], np.int64),
            "years": np.array(years, np.uint16),
            "title_keys": np.array(title_keys, segment.TITLE_KEY),
        }
        if numbers:
            _publish(index, inverters, columns)


def merge(index: Path, parts: Sequence[Part]) -> None:
    """One segment of these segments' current documents, whose text need not be read again."""
    inverters = _inverters()
    with _no_collections():
        for source, papers in parts:
            for field, inverter in inverters.items():
                inverter.add_numbered(*source.tables[field].contents(papers > 0))
        columns = {
            name: np.concatenate([source.columns[name][papers > 0] for source, papers in parts])
            for name in parts[0].segment.columns
        }
        _publish(index, inverters, columns)


def _inverters() -> Inverters:
    return {field: Inverter() for field in (*TEXT_FIELDS, *TERM_FIELDS)}


def _publish(index: Path, inverters: Inverters, columns: dict[str, Array]) -> None:
    """It empties `inverters` as it goes, which lowers the peak of memory."""
    count = len(columns["papers"])
    try:
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=index))
        try:
            codec.write(draft, {field: inverters.pop(field).postings() for field in list(inverters)}, count)
            fields = {
                name: text_arrays(postings, count) if name in TEXT_FIELDS else term_arrays(postings)
                for name, postings in codec.read(draft)
            }
            segment.seal(draft, {"columns": columns, **fields})
            draft.rename(index / f"{segment.PREFIX}{time.time_ns():020}-{draft.name[-8:]}")
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise LibraryError(f"cannot write the index in {index}: {error.strerror or error}") from error


@contextmanager
def _no_collections() -> Iterator[None]:
    """Millions of small objects are made and none is in a cycle: looking for cycles is wasted time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _build_for_parent(request: Event, emit: Emit) -> None:
    yield_to_the_reader()
    with closing(Database(Path(request["library"]))) as database:
        for papers in request["batches"]:
            build(database, Path(request["index"]), papers, lambda count: emit({"read": count}))


if __name__ == "__main__":
    serve(_build_for_parent)
