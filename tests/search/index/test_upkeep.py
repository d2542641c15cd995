"""Keeping the index current: what is indexed again, merging, and partial results."""

import shutil
import sys

import pytest

from paperdeck.search import Library, LibraryError
from paperdeck.search.index import snapshot
from paperdeck.search.index.builder import build
from paperdeck.search.index.codec import ListedSegment
from paperdeck.search.index.contents import write_contents
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.jobs import indexing as indexer
from paperdeck.search.searcher import Searcher
from support.papers import SHELF, made_up, many, shelf_keys, titles, write_papers
from support.queries import library_of


@pytest.fixture
def indexed():
    """How many papers each round of indexing has taken on."""
    return []


@pytest.fixture
def library(indexed):
    def progress(activity, done, total):
        if activity == "Indexing" and not done:
            indexed.append(total)

    with Library.open(progress=progress) as library:
        yield library


def segments(library):
    return [len(segment) for segment, _ in library.searcher().snapshot.parts]


def test_only_changed_papers_are_indexed_again(tmp_path, library, indexed):
    rows = many(30)
    library.add(write_papers(tmp_path / "a.jsonl", rows))
    before, rows[7] = rows[7], made_up(7, abstract="Now about rhubarb.")
    library.add(write_papers(tmp_path / "a.jsonl", [*rows, made_up(30)]))
    library.mark(library.search()[0].id, starred=True)
    assert titles(library.search("rhubarb")) == [before["title"]]
    assert not library.search(f'"{before["abstract"]}"')
    assert indexed == [30, 2]


def test_many_small_additions_are_merged_and_lose_nothing(tmp_path, library, indexed):
    rows = [*SHELF.values(), *many(12)]
    for number, row in enumerate(rows):
        library.add(write_papers(tmp_path / f"{number}.jsonl", [row]))
        assert len(segments(library)) <= indexer.MOST_SMALL_SEGMENTS
    assert indexed == [1] * len(rows)
    if sys.platform != "win32":  # where a segment stays for as long as it is mapped
        assert len(list(library.library_state.home.index.iterdir())) == len(segments(library)) + 1
    queries = [
        "gnn",
        "b",
        '"flow matching"',
        "finetuning",
        'author:"li li"',
        "has:code",
        "jamnet",
        "year:2024",
    ]
    with library_of(tmp_path / "at-once", rows) as at_once:
        for query, sort in [*((query, "match") for query in queries), ("", "title"), ("", "year")]:
            assert titles(library.search(query, sort=sort)) == titles(at_once.search(query, sort=sort)) != []


def test_a_mostly_outdated_segment_is_compacted(tmp_path, library):
    library.add(write_papers(tmp_path / "a.jsonl", [*many(20), SHELF["gnn"]]))
    library.add(write_papers(tmp_path / "a.jsonl", [SHELF["gnn"], SHELF["spelt"]]))
    assert segments(library) == [1, 1]
    assert shelf_keys(library.search("gnn", sort="source")) == ["gnn", "spelt"]


def test_a_removed_paper_teaches_no_acronym(tmp_path, library):
    library.add(write_papers(tmp_path / "a.jsonl", [SHELF["gnn"], SHELF["spelt"], SHELF["short"]]))
    library.add(write_papers(tmp_path / "a.jsonl", [SHELF["spelt"], SHELF["short"]]))
    assert shelf_keys(library.search("gnn")) == ["short"]


def test_a_partial_index_answers_for_what_it_has_and_is_resumed(tmp_path, library, indexed):
    list(library.importer.add(write_papers(tmp_path / "a.jsonl", many(10))))
    library_state = library.library_state
    library_state.refresh()
    folder = library_state.home.index
    folder.mkdir(parents=True)
    built = build(library_state.database, folder, library_state.scope().papers[:4], lambda count: None)
    write_contents(folder, [ListedSegment(built, frozenset())])
    searcher = Searcher(library_state, Snapshot.load(library_state.home.index, library_state.catalog))
    for query, count in [("venue:mock", 4), ("-rhubarb", 4), ("is:unread", 10)]:
        results = searcher.search(query, "all", "match", library_state.scope())
        assert (len(results), results.total, results.partial) == (count, 10, True)
    results = library.search("venue:mock")
    assert (len(results), results.partial, indexed) == (10, False, [6])


def test_a_reader_outlives_the_segments_that_it_has_open(tmp_path, library):
    library.add(write_papers(tmp_path / "a.jsonl", SHELF.values()))
    searcher = library.searcher()
    shutil.rmtree(library.library_state.home.index)
    assert shelf_keys(searcher.search("teapot", "all", "match", library.library_state.scope())) == ["gnn"]


def test_a_reader_that_a_writer_overtakes_reads_the_next_table_of_contents(tmp_path, library, monkeypatch):
    library.add(write_papers(tmp_path / "a.jsonl", many(3)))
    overtaken = [library.searcher().snapshot.contents]
    library.add(write_papers(tmp_path / "a.jsonl", many(4, start=10)))
    current = library.searcher().snapshot
    monkeypatch.setattr(
        snapshot, "read_contents", lambda _: overtaken.pop() if overtaken else current.contents
    )
    assert (Snapshot.load(current.folder, current.catalog).count, overtaken) == (4, [])


def test_a_cache_that_cannot_be_written_is_explained(tmp_path, library, home):
    (home / "cache").write_text("in the way")
    with pytest.raises(LibraryError, match="cannot write"):
        library.add(write_papers(tmp_path / "a.jsonl", many(1)))
