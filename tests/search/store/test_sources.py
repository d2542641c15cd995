import gzip
import io
import json
import os
from collections import Counter

import pytest

from paperdeck.search import Marks, PaperdeckError, UnknownPaper
from paperdeck.search.runtime.change_time import change_time
from support.papers import made_up, many, titles, write_papers
from support.venue_server import venue_server

PAPER, UNRELATED = made_up(1), made_up(99)
EDITS = {
    "a corrected title": (PAPER, {**PAPER, "title": UNRELATED["title"]}),
    "a new abstract": (PAPER, {**PAPER, "abstract": UNRELATED["abstract"]}),
    "a link": (PAPER, {**PAPER, "code": "https://github.com/example/one"}),
    "the year and the page": (PAPER, {**PAPER, "year": 2020, "url": "https://example.org/moved.html"}),
    "a corrected DOI": ({**PAPER, "doi": "10.5555/a"}, {**PAPER, "doi": "10.5555/b"}),
    "a title above an abstract": ({"abstract": PAPER["abstract"]}, PAPER),
    "a bare abstract's last sentence": (
        {"abstract": PAPER["abstract"]},
        {"abstract": " ".join(PAPER["abstract"].split()[:30] + UNRELATED["abstract"].split()[30:])},
    ),
}


def stream(rows):
    return io.BytesIO("".join(json.dumps(row) + "\n" for row in rows).encode())


def test_ids_are_short_and_depend_on_content_alone(put, other):
    ids = put("here", many(20))
    assert len(set(ids)) == 20 and {len(paper_id) for paper_id in ids} == {8}
    assert put("there", many(20)[::-1], other) == ids[::-1]


def test_ids_and_marks_survive_moving_removing_and_adding_again(library, put):
    ids = put("first", many(3))
    library.mark(ids[0], note="kept")
    assert put("moved", many(3)) == ids
    library.remove("first")
    library.remove("moved")
    assert [(paper.id, paper.sources) for paper in library.search()] == [(ids[0], [])]
    with pytest.raises(UnknownPaper):
        library.paper(ids[1])
    assert put("again", many(3)) == ids
    assert library.marks(ids[0]).note == "kept"


def test_an_edited_paper_comes_back_under_its_first_id(library, put):
    ids = put("list", [PAPER])
    put("list", [EDITS["a corrected title"][1]])
    library.remove("list")
    assert put("list", [EDITS["a corrected title"][1]]) == ids


def test_papers_whose_content_gives_one_id_get_two(library, put):
    prefaces = [{"title": "Preface", "venue": venue, "year": 2025} for venue in ("MOCK", "FAKE")]
    ids = put("prefaces", prefaces)
    assert [library.paper(paper_id).venue for paper_id in ids] == ["MOCK", "FAKE"]
    library.remove("prefaces")
    assert put("prefaces", prefaces) == ids


@pytest.mark.parametrize("edit", EDITS)
def test_id_and_marks_follow_an_edit(library, put, edit):
    before, after = EDITS[edit]
    ids = put("list", [before, made_up(2)])
    library.mark(ids[0], starred=True)
    assert put("list", [made_up(3), made_up(2), after])[1:] == ids[::-1]
    assert len(library.search()) == 3
    assert library.marks(ids[0]).starred
    assert (library.paper(ids[0]).title, library.paper(ids[0]).abstract) == (
        after.get("title"),
        after["abstract"],
    )


def test_marks_do_not_pass_to_another_paper_in_the_same_place(library, put):
    [old] = put("list", [PAPER])
    library.mark(old, note="mine")
    [new] = put("list", [{**UNRELATED, "url": PAPER["url"]}])
    assert library.marks(new) == Marks()
    assert (library.paper(old).title, library.marks(old).note) == (PAPER["title"], "mine")


def test_a_paper_with_no_source_is_visible_while_it_is_marked(library, put):
    [paper_id] = put("list", [PAPER])
    library.mark(paper_id, starred=True)
    library.remove("list")
    assert titles(library.search(PAPER["title"])) == [PAPER["title"]]
    library.mark(paper_id, starred=False)
    assert not library.search() and not library.search(PAPER["title"])
    library.mark(paper_id, starred=True)
    assert len(library.search()) == 1


def test_reports_say_what_changed(library, tmp_path):
    def add(name, rows=None):
        path = tmp_path / f"{name}.jsonl"
        [report] = library.importer.add(write_papers(path, rows) if rows else path)
        return report.outcome, str(report)

    rows = [*many(3), made_up(0), made_up(3, abstract="")]
    assert add("a", rows) == ("added", "a: 4 papers, 1 duplicate merged, 1 with no abstract")
    assert add("a") == ("unchanged", "a: 4 papers, nothing new")
    assert add("a", many(4, start=2)) == ("updated", "a: 4 papers, 2 new, 2 no longer listed")
    assert add("b", many(3)) == ("added", "b: 3 papers, 1 already in the library")
    rows = [made_up(0, abstract=""), made_up(9, abstract=""), made_up(9, abstract="")]
    summary = "c: 2 papers, 1 already in the library, 1 duplicate merged, 1 with no abstract"
    assert add("c", rows) == ("added", summary)
    assert add("d", [{"title": "", "doi": "10.5555/socks"}])[1].endswith(
        "1 known only by a DOI or an arXiv id"
    )


def test_an_edit_is_noticed_though_size_and_date_stay(library, put, tmp_path):
    put("list", [made_up(1, year=2024)])
    path = tmp_path / "list.jsonl"
    before = path.stat()
    changed = change_time(path, before)
    while change_time(path, write_papers(path, [made_up(1, year=2023)]).stat()) == changed:
        pass
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    list(library.importer.add(path))
    assert library.search()[0].year == 2023


def test_a_source_is_its_resolved_path_with_a_unique_name(library, tmp_path):
    first = write_papers(tmp_path / "a" / "My Papers.jsonl", many(1))
    second = write_papers(tmp_path / "b" / "My Papers.jsonl", many(1, start=1))
    (link := tmp_path / "link.jsonl").symlink_to(first)
    for path in (first, second, link):
        list(library.importer.add(path))
    found = [(source.name, source.location) for source in library.sources()]
    assert found == [("my-papers", str(first.resolve())), ("my-papers-2", str(second.resolve()))]


def test_a_source_is_removed_by_name_path_or_folder(library, put, tmp_path):
    for place, name in enumerate(["a", "b", "folder/c", "folder/d", "folder2/e"]):
        put(name, [made_up(place)])
    (tmp_path / "b.jsonl").unlink()
    for target, names in (("A", "a"), (tmp_path / "b.jsonl", "b"), (tmp_path / "folder", "cd")):
        assert [source.name for source in library.remove(target)] == list(names)
    for unknown in ("a", "", "\0"):
        with pytest.raises(PaperdeckError, match="no source is called"):
            library.remove(unknown)
    assert titles(library.search()) == [made_up(4)["title"]]


def test_a_named_stream_is_replaced_and_unnamed_ones_collect(library):
    for name in ("feed", None):
        library.importer.add_stream(stream(many(2)), name)
        library.importer.add_stream(stream(many(1, start=2)), name)
    assert [(source.name, len(source.papers)) for source in library.sources()] == [("feed", 1), ("stdin", 3)]


def test_a_file_that_has_gone_bad_leaves_its_papers(library, put, tmp_path):
    ids = put("list", many(2))
    (tmp_path / "list.jsonl").write_bytes(b"")
    [report] = library.importer.add(tmp_path / "list.jsonl")
    assert report.outcome == "failed"
    assert [paper.id for paper in library.search()] == ids


def test_removing_a_source_gives_its_room_back(library, put):
    file = library.library_state.home.library
    empty = file.stat().st_size
    put("list", many(1000))
    full = file.stat().st_size
    library.remove("list")
    assert file.stat().st_size - empty < (full - empty) / 4


@pytest.mark.parametrize("authors", [[], ["Ada Example"]])
@pytest.mark.parametrize(
    ("title", "followed"),
    [("Sorting Odd Socks 2", True), ("Sorting Odd Sock 3", False), ("Sorting Jam 2", False)],
)
def test_marks_follow_a_mended_title_that_has_no_abstract(library, put, authors, title, followed):
    [old] = put("list", [{"title": "Sorting Odd Sock 2", "authors": authors}])
    library.mark(old, starred=True)
    [new] = put("list", [{"title": title, "authors": authors}])
    assert library.marks(new).starred == followed


def test_a_folder_is_one_change_in_which_a_bad_file_fails_alone(library, tmp_path):
    for number in range(20):
        write_papers(tmp_path / "folder" / f"{number:02}" / "paper.jsonl", [made_up(number)])
    half_read = gzip.compress(write_papers(tmp_path / "big.jsonl", many(900, start=50)).read_bytes())
    (tmp_path / "folder" / "05" / "cut.jsonl.gz").write_bytes(half_read[:-2000])
    for generation, outcome in ((1, "added"), (1, "unchanged")):
        outcomes = Counter(report.outcome for report in library.importer.add(tmp_path / "folder"))
        assert (outcomes, len(library.search())) == ({outcome: 20, "failed": 1}, 20)
        assert library.library_state.catalog.generation == generation
    assert library.sources()[-1].name == "paper-20"


def test_a_password_in_a_url_is_not_stored(library, tmp_path, monkeypatch):
    with venue_server(monkeypatch) as server:
        server.files["list.jsonl"] = write_papers(tmp_path / "served", many(1)).read_bytes()
        url = server.file_url("list.jsonl").replace("//", "//reader:madeupsecret@")
        assert [report.papers for report in library.importer.add(url, url)] == [1, 1]
    assert b"madeupsecret" not in library.home.library.read_bytes()
    assert [source.location for source in library.remove(url)] == [server.file_url("list.jsonl")]
