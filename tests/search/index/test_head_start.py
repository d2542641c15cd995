"""Indexing records before they are published gives the index that waiting would."""

import threading

import pytest

from paperdeck.search import Library
from paperdeck.search.index.check import disagreements
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.jobs import head_start, indexing
from paperdeck.search.runtime.progress import unwatched
from paperdeck.search.store.catalog import Catalog, Source
from paperdeck.search.store.change import changing
from paperdeck.seeds.formats import read_file
from support.papers import NONSENSE, SHELF, made_up, many, titles, write_papers

KNOWN = many(3, 500)
ARRIVING = [
    *SHELF.values(),
    *many(20),
    made_up(3, venue="TWIN", keywords=["doubled"]),  # joins a paper of its own file
    made_up(500, venue="LATE"),  # joins a paper that the library has
]
QUERIES = [
    "",
    "graph neural",
    '"flow matching"',
    "doubled",
    "venue:late",
    "venue:twin",
    "has:code",
    *NONSENSE[::300],
]


@pytest.fixture
def library(tmp_path):
    with Library.open(tmp_path / "early") as opened:
        opened.add(write_papers(tmp_path / "known.jsonl", KNOWN))
        yield opened


@pytest.fixture
def arriving(tmp_path):
    return write_papers(tmp_path / "arriving.jsonl", ARRIVING)


@pytest.fixture
def children(monkeypatch):
    """An event that is set once a process has been started, which five records are worth."""
    started, child = threading.Event(), head_start.Child
    monkeypatch.setattr(head_start, "WORTH_A_HEAD_START", 5)
    monkeypatch.setattr(head_start, "Child", lambda *arguments: (child(*arguments), started.set())[0])
    return started


def stage(change, path):
    change.write(Source(path.stem, "file", str(path)), read_file(path, []))
    change.stage.flush()


def test_drafts_answer_as_an_ordinary_index_does(tmp_path, library, arriving, monkeypatch):
    database, folder = library.library_state.database, library.library_state.home.index
    monkeypatch.setattr(indexing, "SEGMENT_PAPERS", 16)
    since, left = head_start._Staged.read(database), []
    with changing(database, unwatched) as change:
        stage(change, arriving)
        monkeypatch.setattr(head_start.time, "sleep", lambda seconds: change.publish())
        drafts = list(head_start._drafts(database, folder, since))
    monkeypatch.undo()
    assert len(drafts) > 1
    ready = head_start._as_segments(database, folder, drafts)
    snapshot = indexing.update(database, folder, lambda _, done, total: left.append(total), ready=ready)
    assert set(left) == {2}  # Only the papers of several records were indexed afterwards.
    assert disagreements(snapshot, database) == []
    with Library.open(tmp_path / "plain") as plain:
        plain.add(tmp_path / "known.jsonl")
        plain.add(arriving)
        for query in QUERIES:
            assert titles(library.search(query)) == titles(plain.search(query)), query


def test_another_process_has_indexed_a_large_source_once_it_is_reported(library, arriving, children):
    database, home = library.library_state.database, library.library_state.home

    def reports():
        with changing(database, unwatched) as change:
            stage(change, arriving)
            assert children.wait(30)
            change.publish()
        yield "done"

    assert list(head_start.index_meanwhile(reports(), home.library, home.index, unwatched)) == ["done"]
    assert Snapshot.load(home.index, Catalog.read(database)).count == len(KNOWN) + len(SHELF) + 20


def test_a_source_that_is_never_published_is_not_waited_for(library, arriving, children):
    database, home = library.library_state.database, library.library_state.home

    def reports():
        with changing(database, unwatched) as change:
            stage(change, arriving)
            assert children.wait(30)
        yield "failed"

    assert list(head_start.index_meanwhile(reports(), home.library, home.index, unwatched)) == ["failed"]
    assert len(library.search()) == len(KNOWN)
