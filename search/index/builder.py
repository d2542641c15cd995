"""Building one segment's file. Run as a module, it does so for another process."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path

import numpy as np

from paperdeck.search.index.document import COLUMNS, TEXT_FIELDS, column_values, document, prepare
from paperdeck.search.index.postings import Array, Inverter
from paperdeck.search.index.segment import FIELDS, ID_FIELD, Part, SegmentFile, write_segment
from paperdeck.search.index.table import term_arrays, text_arrays
from paperdeck.search.runtime.child import Emit, Event, serve, yield_to_the_reader
from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.garbage import no_garbage_collection
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import read_papers
from paperdeck.search.store.text_cache import TextCache, searchable_paragraphs
from paperdeck.seeds.paper.paper import Paper

PAPERS_A_READ = 125
MOST_BODY_CHARACTERS = 20_000_000  # in a segment, to bound a builder's memory

Advance = Callable[[int], None]
Groups = dict[str, dict[str, Array]]  # a segment's arrays: each field's, and its "columns"


class Draft:
    """A segment in the making, which does not yet know which paper each of its documents is."""

    def __init__(self, index: Path, most: int) -> None:
        self._most = most
        self._inverters = {field: Inverter(most) for field in FIELDS if field != ID_FIELD}
        self._rows: list[dict[str, float | bytes]] = []
        self._bodies, self._body_characters = TextCache(index.parent), 0

    @property
    def room(self) -> int:
        """How many more papers it takes."""
        return 0 if self._body_characters > MOST_BODY_CHARACTERS else self._most - len(self._rows)

    def add(self, papers: Sequence[Paper]) -> None:
        """Add a batch of papers, for which there must be room."""
        prepare(papers)
        documents = [document(paper, self._body_of(paper)) for paper in papers]
        for number, fields in enumerate(documents, len(self._rows)):
            for field, texts in fields.items():
                if field in TEXT_FIELDS:
                    self._inverters[field].add_text(number, TEXT_FIELDS[field](texts))
                else:
                    self._inverters[field].add_terms(number, texts)
        self._rows += map(column_values, papers)

    def _body_of(self, paper: Paper) -> list[str]:
        body = searchable_paragraphs(text) if (text := self._bodies.text_of(paper)) else []
        self._body_characters += sum(map(len, body))
        return body

    def groups(self) -> Groups:
        """Finish the draft."""
        columns = {name: _column([row[name] for row in self._rows], dtype) for name, dtype in COLUMNS.items()}
        return {"columns": columns, **_inverted(self._inverters, len(self._rows))}


def build(database: Database, index: Path, papers: Sequence[int], advance: Advance) -> SegmentFile:
    """Write a segment of these papers' current revisions. `advance` is told of each batch that is read."""
    catalog, draft, ids = Catalog.read(database), Draft(index, len(papers)), dict[int, str]()
    with no_garbage_collection():
        for start in range(0, len(papers), PAPERS_A_READ):
            if not draft.room:
                break  # The rest are still missing, and go into another segment.
            batch = papers[start : start + PAPERS_A_READ]
            read = read_papers(database, catalog, batch)
            draft.add(list(read.values()))
            ids |= {number: paper.id for number, paper in read.items()}
            advance(len(batch))
        return write(index, draft.groups(), catalog, list(ids), list(ids.values()))


def write(index: Path, draft: Groups, catalog: Catalog, papers: list[int], ids: list[str]) -> SegmentFile:
    """Write a finished draft whose documents are these papers. The number 0 marks one as outdated."""
    inverter = Inverter(len(ids))
    for number, paper_id in enumerate(ids):
        if paper_id:
            inverter.add_terms(number, [paper_id])
    columns = {
        "papers": np.array(papers, np.uint32),
        "ids": np.array([paper_id.encode() for paper_id in ids], "S"),
        "stamps": np.array([catalog.stamp(number) for number in papers], np.int64),
        **draft["columns"],
    }
    with writing_to(index):
        return write_segment(index, draft | {"columns": columns} | _inverted({ID_FIELD: inverter}, len(ids)))


def merge(index: Path, parts: Sequence[Part]) -> SegmentFile:
    """Write one segment of these segments' current documents, without reading their text again."""
    *firsts, total = accumulate((int(np.count_nonzero(papers)) for _, papers in parts), initial=0)
    inverters = {field: Inverter(total) for field in FIELDS}
    with no_garbage_collection(), writing_to(index):
        for first, (source, papers) in zip(firsts, parts, strict=True):
            for field, inverter in inverters.items():
                inverter.add_numbered(first, *source.tables[field].contents(papers > 0))
        columns = {
            name: np.concatenate([source.columns[name][papers > 0] for source, papers in parts])
            for name in parts[0].segment.columns
        }
        return write_segment(index, {"columns": columns, **_inverted(inverters, total)})


def _column(values: Sequence[float | bytes], dtype: str) -> Array:
    """Make a column. One of texts is only as wide as its longest, since most are unknown in most segments."""
    column = np.array(values, dtype)
    return np.array(column.tolist(), "S") if column.dtype.kind == "S" else column


def _inverted(inverters: dict[str, Inverter], documents: int) -> Groups:
    groups = {}
    for field in list(inverters):
        postings = inverters.pop(field).postings(documents)  # Letting each go lowers the peak of memory.
        groups[field] = text_arrays(postings, documents) if field in TEXT_FIELDS else term_arrays(postings)
    return groups


@contextmanager
def writing_to(index: Path) -> Iterator[None]:
    """Report a failure to write as a LibraryError that names the folder."""
    try:
        yield
    except OSError as error:
        raise LibraryError(f"cannot write the index in {index}: {error.strerror or error}") from error


def _build_for_parent(request: Event, emit: Emit) -> None:
    yield_to_the_reader()
    with closing(Database(Path(request["library"]))) as database:
        for papers in request["batches"]:
            file = build(database, Path(request["index"]), papers, lambda count: emit({"read": count}))
            emit({"built": file})


if __name__ == "__main__":
    serve(_build_for_parent)
