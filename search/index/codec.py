"""A read-only Whoosh codec over the segments' arrays, so that Whoosh's searcher reads what paperdeck does."""

import copy
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn, Self

from whoosh.codec import base
from whoosh.matching import ListMatcher
from whoosh.reading import TermInfo, TermNotFound

from paperdeck.search.index.schema import READ_ONLY
from paperdeck.search.index.segment import ID_FIELD, INDEX_NAME, Segment, SegmentFile
from paperdeck.search.index.table import Table, TextTable
from paperdeck.search.runtime.errors import LibraryError

FieldTerm = tuple[str, bytes]


def _refuse(*arguments: Any, **options: Any) -> NoReturn:
    raise LibraryError(READ_ONLY)


@dataclass(frozen=True, repr=False)
class ListedSegment(base.Segment):  # type: ignore[misc]
    """An entry of Whoosh's table of contents: a segment's file, and which of its documents are deleted."""

    file: SegmentFile
    deleted: frozenset[int]

    indexname = INDEX_NAME
    delete_document = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the entry as JSON, which paperdeck can read without unpickling."""
        return listed_segment, (json.dumps([*self.file, sorted(self.deleted)]),)

    def segment_id(self) -> str:
        return self.file.path(Path()).stem

    def codec(self) -> "ArrayCodec":
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.file.documents

    def deleted_count(self) -> int:
        return len(self.deleted)

    def deleted_docs(self) -> frozenset[int]:
        return self.deleted

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self.deleted


def listed_segment(text: str) -> ListedSegment:
    """Read back an entry's JSON. Raises ValueError or TypeError for anything else."""
    key, documents, checksum, signature, deleted = json.loads(text)
    file = SegmentFile(int(key), int(documents), int(checksum), str(signature))
    return ListedSegment(file, frozenset(map(int, deleted)))


class ArrayCodec(base.Codec):  # type: ignore[misc]
    per_document_writer = field_writer = postings_writer = new_segment = _refuse

    def terms_reader(self, storage: Any, segment: ListedSegment) -> "_Terms":
        return _Terms(Segment(Path(storage.folder), segment.file))

    def per_document_reader(self, storage: Any, segment: ListedSegment) -> "_Documents":
        return _Documents(Segment(Path(storage.folder), segment.file), segment.deleted)


class _Terms(base.TermsReader):  # type: ignore[misc]
    def __init__(self, segment: Segment) -> None:
        self._tables = dict(sorted(segment.tables.items()))

    def close(self) -> None:
        self._tables = {}  # This unmaps the file.

    def indexed_field_names(self) -> list[str]:
        return list(self._tables)

    def cursor(self, fieldname: str, fieldobj: Any) -> "_Cursor":
        return _Cursor(self._tables[fieldname])

    def __contains__(self, term: FieldTerm) -> bool:
        return term[0] in self._tables and self._tables[term[0]].number_of(term[1]) is not None

    def terms(self) -> Iterator[FieldTerm]:
        return self.terms_from("", b"")

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[FieldTerm]:
        for field, table in self._tables.items():
            if field >= fieldname:
                first = table.first_from(prefix) if field == fieldname else 0
                yield from ((field, bytes(term)) for term in table.terms[first:])

    def items(self) -> Iterator[tuple[FieldTerm, Any]]:
        return self.items_from("", b"")

    def items_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[FieldTerm, Any]]:
        return ((term, self.term_info(*term)) for term in self.terms_from(fieldname, prefix))

    def term_info(self, fieldname: str, text: bytes) -> Any:
        table = self._tables[fieldname]
        if (term := table.number_of(text)) is None:
            raise KeyError(text)
        return _term_info(table, term)

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> "_Postings":
        table = self._tables[fieldname]
        if (term := table.number_of(text)) is None:
            raise TermNotFound(f"{fieldname}:{text!r}")
        return _Postings(table, term, format=format_, scorer=scorer, term=(fieldname, text))


def _term_info(table: Table, term: int) -> Any:
    run = table.postings(term, term + 1)
    documents, counts = table.documents[run], table.counts[run]
    lengths = table.lengths[documents] if isinstance(table, TextTable) else counts
    return TermInfo(
        weight=int(counts.sum()),
        df=len(documents),
        minlength=int(lengths.min()),
        maxlength=int(lengths.max()),
        maxweight=int(counts.max()),
        minid=int(documents[0]),
        maxid=int(documents[-1]),
    )


class _Postings(ListMatcher):  # type: ignore[misc]
    """One term's documents. Its positions in one are looked up only when a phrase asks for them."""

    def __init__(self, table: Table, number: int, **options: Any) -> None:
        run = table.postings(number, number + 1)
        self._table, self._number, self._info = table, number, _term_info(table, number)
        self.format = options["format"]
        documents, counts = table.documents[run].tolist(), table.counts[run].astype(float).tolist()
        super().__init__(documents, counts, terminfo=self._info, **options)

    def copy(self) -> Self:
        return copy.copy(self)

    def block_max_weight(self) -> Any:
        return self._info.max_weight()

    def value(self) -> Any:
        if isinstance(self._table, TextTable):
            return self.format.encode(self._table.positions(self._number, self.id()))
        return b""


class _Cursor(base.FieldCursor):  # type: ignore[misc]
    """A place in a field's sorted terms, for fuzzy queries and spelling suggestions."""

    def __init__(self, table: Table) -> None:
        self._table, self._term = table, 0

    def is_valid(self) -> bool:
        return self._term < len(self._table.terms)

    def text(self) -> str | None:
        return self._table.terms[self._term].decode() if self.is_valid() else None

    def first(self) -> str | None:
        return self.find(b"")

    def find(self, term: str | bytes) -> str | None:
        self._term = self._table.first_from(term.encode() if isinstance(term, str) else term)
        return self.text()

    def next(self) -> str | None:
        self._term += 1
        return self.text()


class _Documents(base.PerDocumentReader):  # type: ignore[misc]
    def __init__(self, segment: Segment, deleted: frozenset[int]) -> None:
        self._ids, self._deleted = segment.columns["ids"].tolist(), deleted
        self._lengths: dict[str, list[int]] = {
            field: table.lengths.tolist() for field, table in segment.texts.items()
        }

    def doc_count(self) -> int:
        return len(self._ids) - len(self._deleted)

    def doc_count_all(self) -> int:
        return len(self._ids)

    def has_deletions(self) -> bool:
        return bool(self._deleted)

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self._deleted

    def deleted_docs(self) -> frozenset[int]:
        return self._deleted

    def stored_fields(self, docnum: int) -> dict[str, str]:
        return {ID_FIELD: self._ids[docnum].decode()}

    def doc_field_length(self, docnum: int, fieldname: str, default: int = 0) -> int:
        return (self._lengths[fieldname][docnum] or default) if fieldname in self._lengths else default

    def field_length(self, fieldname: str) -> int:
        return sum(self._lengths.get(fieldname, []))

    def min_field_length(self, fieldname: str) -> int:
        return min(self._lengths.get(fieldname, [0]))

    def max_field_length(self, fieldname: str) -> int:
        return max(self._lengths.get(fieldname, [0]))
