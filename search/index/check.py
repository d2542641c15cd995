"""Checking the index: Whoosh's own searcher must find what paperdeck finds."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from whoosh import query
from whoosh.filedb.filestore import FileStorage
from whoosh.reading import MultiReader, SegmentReader
from whoosh.searching import Searcher

from paperdeck.search.index.analysis import words
from paperdeck.search.index.postings import Array
from paperdeck.search.index.schema import LibrarySchema
from paperdeck.search.index.segment import ID_FIELD
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import paper_ids, read_papers
from paperdeck.seeds.paper.paper import Paper

SAMPLED_PAPERS = 5
PREFIX_LETTERS = 5


def disagreements(snapshot: Snapshot, database: Database) -> list[str]:
    """Check every segment's checksum and a few queries drawn from the library, and describe each fault."""
    try:
        damaged = [segment.path.name for segment in snapshot.segments if not segment.matches_checksum()]
        if damaged or not snapshot.count:
            return [f"{name} fails its checksum" for name in damaged]
        # This is what `open_dir` does, but with the entries that were read safely.
        storage, schema = FileStorage(str(snapshot.folder), readonly=True), LibrarySchema()
        readers = [SegmentReader(storage, schema, listed) for listed in snapshot.contents.segments or ()]
    except OSError as error:
        return [f"the index cannot be read: {error}"]
    with Searcher(MultiReader(readers)) as searcher:
        return list(_compare(snapshot, database, searcher))


def _compare(snapshot: Snapshot, database: Database, searcher: Any) -> Iterator[str]:
    if searcher.doc_count() != snapshot.count:
        yield f"Whoosh counts {searcher.doc_count():,} papers, and paperdeck {snapshot.count:,}"
    indexed = np.flatnonzero(snapshot.indexed)
    sample = indexed[np.linspace(0, len(indexed) - 1, SAMPLED_PAPERS, dtype=int)].tolist()
    for paper in read_papers(database, snapshot.catalog, sample).values():
        for wanted, matches in _queries(snapshot, paper):
            numbers = np.flatnonzero(matches).tolist()
            ours = set(paper_ids(database, numbers).values())
            theirs = {hit[ID_FIELD] for hit in searcher.search(wanted, limit=None)}
            if differing := ours ^ theirs:
                yield f"Whoosh and paperdeck disagree on whether {wanted} finds paper {min(differing)}"
            elif paper.id not in ours:
                yield f"{wanted} does not find paper {paper.id}"


def _queries(snapshot: Snapshot, paper: Paper) -> Iterator[tuple[Any, Array]]:
    """Yield Whoosh queries that must find the paper, each with paperdeck's matches as a mask."""
    yield query.Term(ID_FIELD, paper.id), snapshot.having(ID_FIELD, WordChoice.of([paper.id]))
    for field, text in (("title", paper.title), ("abstract", paper.abstract)):
        choices = {word: WordChoice.of([word]) for word in words(text or "")}
        if len(choices) < 2:
            continue
        # The rarest pair of neighbouring words keeps Whoosh quick in a large library.
        counts = {word: snapshot.count_of(field, choice) for word, choice in choices.items()}
        pair = min(pairwise(words(text or "")), key=lambda pair: counts[pair[0]] + counts[pair[1]])
        terms, prefix = [query.Term(field, word) for word in pair], max(pair, key=len)[:PREFIX_LETTERS]
        first, second = (snapshot.having(field, choices[word]) for word in pair)
        yield query.And(terms), first & second
        yield query.Or(terms), first | second
        yield query.Prefix(field, prefix), snapshot.having(field, WordChoice.of(prefixes=[prefix]))
        phrases = snapshot.phrase(field, [choices[word] for word in pair])
        yield query.Phrase(field, list(pair)), snapshot.mask(phrases)
