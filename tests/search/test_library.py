import io
import shutil
from pathlib import Path

import pytest

from paperdeck.search import Library, LibraryError, Marks, PaperdeckError, SourceError, UnknownPaper
from paperdeck.search.runtime.home import Home
from support.papers import SHELF, made_up, many, shelf_keys, titles, write_papers
from support.venue_server import made_up_papers, venue_server


@pytest.fixture
def library(home, tmp_path):
    with Library.open(home) as library:
        library.add(write_papers(tmp_path / "shelf.jsonl", SHELF.values()))
        yield library


def test_results_are_a_sequence_of_papers(library):
    papers = library.search("graph neur", mode="all")
    assert shelf_keys(papers)[0] == "gnn"
    assert len(papers) == len(papers[:10]) > 1
    assert papers[-1] == list(papers)[-1] and papers[0] in papers
    assert library.paper(papers[0].id).title == SHELF["gnn"]["title"]
    with pytest.raises(IndexError):
        papers[len(papers)]


def test_similar_and_suggest_leave_out_what_they_start_from(library):
    paper = library.search("JamNet preserving")[0]
    assert not library.suggest()
    library.mark(paper.id, starred=True)
    for papers in (library.similar(paper.id), library.suggest()):
        assert shelf_keys(papers)[0] == "follower"
        assert paper not in papers


def test_add_returns_with_the_index_complete(home, tmp_path):
    activities = []
    with Library.open(home, progress=lambda activity, done, total: activities.append(activity)) as library:
        library.add(write_papers(tmp_path / "list.jsonl", many(3)))
        assert "Indexing" in activities
        activities.clear()
        assert titles(library.search(made_up(1)["title"])) == [made_up(1)["title"]]
        assert activities == []


def test_deleting_the_index_loses_nothing(library, home):
    paper = library.search("teapot")[0]
    library.mark(paper.id, note="kept")
    shutil.rmtree(home / "cache")
    with Library.open(home) as reopened:
        assert list(reopened.search("teapot note:kept").entries()) == [(paper, Marks(note="kept"))]


def test_each_call_sees_what_another_process_has_done(library, home, tmp_path):
    before = library.search("teapot")
    with Library.open(home) as elsewhere:
        elsewhere.add(write_papers(tmp_path / "more.jsonl", [made_up(1, title="Another Teapot")]))
        assert len(library.search("teapot")) == 2
        elsewhere.remove("shelf")
    assert titles(library.search("teapot")) == ["Another Teapot"]
    with pytest.raises(LibraryError, match="search again"):
        before[0]


def test_add_raises_only_when_nothing_could_be_read(library, tmp_path):
    good, missing = write_papers(tmp_path / "good.jsonl", many(1)), tmp_path / "missing.bib"
    with pytest.raises(SourceError, match=r"missing\.bib: no such file"):
        library.add(missing)
    assert [report.outcome for report in library.add(missing, str(good))] == ["failed", "added"]


@pytest.mark.parametrize("location", ["", "a\0b", "~nobody-at-all/x.bib", "x" * 5000], ids=len)
def test_what_cannot_be_a_path_is_a_source_error(library, location):
    with pytest.raises(SourceError):
        library.add(location)


def test_streams_and_venues_are_searchable_at_once(library, tmp_path, monkeypatch):
    stream = io.BytesIO(write_papers(tmp_path / "piped", many(2)).read_bytes())
    assert library.add_stream(stream, "piped").papers == len(library.search("source:piped")) == 2
    with venue_server(monkeypatch) as server:
        server.pmlr["v267"] = made_up_papers(3)
        assert [report.papers for report in library.fetch("icml2025")] == [3]
        assert [report.outcome for report in library.fetch()] == ["unchanged"]
    assert len(library.search("pretend study")) == 3


@pytest.mark.parametrize("call", ["paper", "similar", "marks", "mark"])
@pytest.mark.parametrize("paper_id", ["zzzzzzzz", "", "é\udcff"], ids=ascii)
def test_an_unknown_id_is_a_lookup_error(home, call, paper_id):
    with Library.open(home) as library, pytest.raises(UnknownPaper) as raised:
        getattr(library, call)(paper_id)
    assert isinstance(raised.value, LookupError)


@pytest.mark.parametrize("choice", [{"mode": "fuzzy"}, {"sort": "size"}])
def test_an_unknown_mode_or_sort_is_named(home, choice):
    with Library.open(home) as library, pytest.raises(PaperdeckError, match="is one of"):
        library.search("a", **choice)


def test_a_tilde_is_the_users_folder_in_every_path(library):
    write_papers(Path.home() / "list.jsonl", many(1))
    library.add("~/list.jsonl")
    library.mark(library.search("source:list")[0].id, starred=True)
    assert library.backup("~/backup") == 1
    with Library.open("~/second") as second:
        assert second.restore("~/backup").papers == 1
    assert (Path.home() / "second" / "data" / "library.sqlite").is_file()


def test_home_is_the_folder_given_else_the_variable_else_the_platforms(home, tmp_path, monkeypatch):
    assert Home.locate(tmp_path) == Home(tmp_path / "data", tmp_path / "cache", tmp_path / "config.toml")
    assert Home.locate() == Home.locate(home)
    monkeypatch.setenv("PAPERDECK_HOME", "")
    found = Home.locate()
    for path in (found.data, found.cache, found.config):
        assert path.is_relative_to(Path.home()) and "paperdeck" in path.parts
