"""Building one segment's file. Run as a module, it does so for another process."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path

import numpy as np

from paperdeck.search.index.document import COLUMNS, TEXT_FIELDS, column_values, document
from paperdeck.search.index.postings import Array, Inverter
from paperdeck.search.index.segment import FIELDS, ID_FIELD, Part, SegmentFile, write_segment
from paperdeck.search.index.table import term_arrays, text_arrays
from paperdeck.search.runtime.child import Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import read_papers
from paperdeck.search.store.text_cache import TextCache, searchable_paragraphs

PAPERS_A_READ = 250
MOST_BODY_CHARACTERS = 20_000_000  # in a segment, to bound a builder's memory

Advance = Callable[[int], None]


def build(database: Database, index: Path, papers: Sequence[int], advance: Advance) -> SegmentFile:
    """Write a segment of these papers' current revisions. `advance` is told of each batch that is read."""
    catalog, inverters = Catalog.read(database), {field: Inverter(len(papers)) for field in FIELDS}
    numbers: list[int] = []
    ids, rows = [], []
    bodies, body_characters = TextCache(index.parent), 0
    with _no_garbage_collection():
        for start in range(0, len(papers), PAPERS_A_READ):
            if body_characters > MOST_BODY_CHARACTERS:
                break  # The rest are still missing, and go into another segment.
            batch = papers[start : start + PAPERS_A_READ]
            for number, paper in read_papers(database, catalog, batch).items():
                body = searchable_paragraphs(text) if (text := bodies.text_of(paper)) else []
                body_characters += sum(map(len, body))
                for field, texts in document(paper, body).items():
                    if field in TEXT_FIELDS:
                        inverters[field].add_text(len(numbers), TEXT_FIELDS[field](texts))
                    else:
                        inverters[field].add_terms(len(numbers), texts)
                inverters[ID_FIELD].add_terms(len(numbers), [paper.id])
                numbers.append(number)
                ids.append(paper.id.encode())
                rows.append(column_values(paper))
            advance(len(batch))
        columns: dict[str, Array] = {
            "papers": np.array(numbers, np.uint32),
            "ids": np.array(ids, "S"),
            "stamps": np.array([catalog.stamp(number) for number in numbers], np.int64),
            **{name: _column([row[name] for row in rows], dtype) for name, dtype in COLUMNS.items()},
        }
        return _write(index, inverters, columns)


def merge(index: Path, parts: Sequence[Part]) -> SegmentFile:
    """Write one segment of these segments' current documents, without reading their text again."""
    *firsts, total = accumulate((int(np.count_nonzero(papers)) for _, papers in parts), initial=0)
    inverters = {field: Inverter(total) for field in FIELDS}
    with _no_garbage_collection():
        for first, (source, papers) in zip(firsts, parts, strict=True):
            for field, inverter in inverters.items():
                inverter.add_numbered(first, *source.tables[field].contents(papers > 0))
        columns = {
            name: np.concatenate([source.columns[name][papers > 0] for source, papers in parts])
            for name in parts[0].segment.columns
        }
        return _write(index, inverters, columns)


def _column(values: Sequence[float | bytes], dtype: str) -> Array:
    """Make a column. One of texts is only as wide as its longest, since most are unknown in most segments."""
    column = np.array(values, dtype)
    return np.array(column.tolist(), "S") if column.dtype.kind == "S" else column


def _write(index: Path, inverters: dict[str, Inverter], columns: dict[str, Array]) -> SegmentFile:
    groups, count = {"columns": columns}, len(columns["papers"])
    for field in FIELDS:
        postings = inverters.pop(field).postings()  # Letting each go lowers the peak of memory.
        groups[field] = text_arrays(postings, count) if field in TEXT_FIELDS else term_arrays(postings)
    with writing_to(index):
        return write_segment(index, groups)


@contextmanager
def writing_to(index: Path) -> Iterator[None]:
    """Report a failure to write as a LibraryError that names the folder."""
    try:
        yield
    except OSError as error:
        raise LibraryError(f"cannot write the index in {index}: {error.strerror or error}") from error


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Pause the collector, since a build makes millions of small objects and none is in a cycle."""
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
            file = build(database, Path(request["index"]), papers, lambda count: emit({"read": count}))
            emit({"built": file})


if __name__ == "__main__":
    serve(_build_for_parent)
