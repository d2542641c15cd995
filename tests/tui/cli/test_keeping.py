"""`mark`, `edit`, `merge`, `split`, `notes`, `backup`, `restore` and `doctor`."""

import shutil

import pytest

from paperdeck.search import Home, Library
from paperdeck.search.index.snapshot import Snapshot


@pytest.fixture
def marks(cli):
    def of(paper_id):
        [row] = cli("show", paper_id, "--format", "jsonl").rows
        return row["starred"], row["status"], row["note"], row["tags"]

    return of


def test_mark_changes_what_is_named_on_every_paper(cli, ids, marks):
    one, other = ids["gnn"], ids["flow"]
    assert cli("mark", one, other, "--star", "--status", "skipped", "--note", "hm", "--tag", "a,b") == (
        0,
        "",
        "",
    )
    assert cli("mark", one, "--unstar", "--status", "unread", "--untag", "A") == (0, "", "")
    assert marks(one) == (False, "unread", "hm", ["b"])
    assert marks(other) == (True, "skipped", "hm", ["a", "b"])
    assert cli("search", "is:starred is:skipped note:hm tag:a has:note", "--count").out == "1\n"


def test_a_replaced_note_is_printed_since_there_is_no_undo(cli, ids, marks):
    cli("mark", ids["gnn"], "--note", "first")
    assert cli("mark", ids["gnn"], "--note", "first\n\nand more").err == ""
    assert cli("mark", ids["gnn"], "--note", "").err == f"{ids['gnn']}: the note was: first\n\nand more\n"
    assert marks(ids["gnn"])[2] == ""


def test_one_unknown_id_marks_nothing(cli, ids, marks):
    assert cli("mark", ids["gnn"], "zzzzzzzz", "--note", "x") == (
        1,
        "",
        "paperdeck: no paper has the id 'zzzzzzzz'\n",
    )
    assert marks(ids["gnn"]) == (False, "unread", "", [])


def test_edit_says_what_each_field_was_and_counts_the_authors(cli, ids):
    cli("edit", ids["gnn"], "--author", "Ada One", "--author", "Bo Two", "--year", "2030")
    err = cli("edit", ids["gnn"], "--author", "Ada One and Bo Two", "--year", "2030").err
    assert err.splitlines()[1:] == [
        "  authors: 1 name, Ada One and Bo Two (was 2 names, Ada One; Bo Two)",
        "  year: 2030 (unchanged)",
    ]


def test_merge_names_the_title_that_it_hides_and_split_brings_it_back(cli, ids):
    one, other = ids["gnn"], ids["flow"]
    cli("edit", one, "--title", "Odd Socks")
    [hidden] = cli("show", other, "--format", "jsonl").rows
    assert cli("merge", one, other).err == f"merged into {one}: Odd Socks\n  {other} was: {hidden['title']}\n"
    assert cli("split", other).err.splitlines() == [
        "split into 2 papers",
        f"  {one}: Odd Socks (shelf)",
        f"  {other}: {hidden['title']} (shelf)",
    ]


@pytest.mark.parametrize("words", ["notes vault", "download", "lookup"])
def test_a_command_says_why_its_query_cannot_match(cli, ids, server, words):
    assert "no paper here has a session" in cli(*words.split(), "day:tue").err


def test_backup_and_restore_count_the_follows(cli, ids, tmp_path, monkeypatch):
    cli("follow", "socks", "odd socks")
    assert cli("backup", "b.jsonl").err == "backed up 0 marked papers and 1 follow to b.jsonl\n"
    monkeypatch.setenv("PAPERDECK_HOME", str(tmp_path / "elsewhere"))
    assert cli("restore", "b.jsonl").err == "restored the marks of 0 papers, and 1 follow\n"
    assert cli("restore", "b.jsonl").err == "restored the marks of 0 papers\n"


def test_backup_and_restore_through_a_file_and_a_pipe(cli, ids, marks, tmp_path, monkeypatch):
    cli("mark", ids["gnn"], "--star", "--note", "kept")
    assert cli("backup", "marks.jsonl") == (0, "", "backed up 1 marked paper to marks.jsonl\n")
    piped = cli("backup", "-").out
    assert piped == (tmp_path / "marks.jsonl").read_text()
    for place, file in enumerate(("marks.jsonl", "-")):
        monkeypatch.setenv("PAPERDECK_HOME", str(tmp_path / f"home{place}"))
        assert cli("restore", file, stdin=piped.encode()) == (0, "", "restored the marks of 1 paper\n")
        assert marks(ids["gnn"]) == (True, "unread", "kept", [])
    status, _, err = cli("restore", "-", stdin=piped.encode() + b"rubbish\n")
    assert status == 1 and err.startswith("stdin:3: ")


@pytest.mark.parametrize("name", ["backup", "restore"])
@pytest.mark.parametrize("file", ["absent/file", ".", "", "a\0b", "shelf.jsonl"], ids=repr)
def test_a_file_that_will_not_do_gets_one_line(cli, ids, name, file):
    status, out, err = cli(name, file)
    assert (status, out, err.count("\n")) == (1, "", 1)


def test_doctor_names_the_paths_and_routes_and_creates_nothing(cli, home):
    status, out, err = cli("doctor")
    assert (status, err) == (0, "")
    found = Home.locate(home)
    for expected in (
        found.library,
        found.index,
        found.config,
        "no papers yet",
        "system: ",
        "tmux: ",
        "osc52: ",
    ):
        assert str(expected) in out
    assert not home.exists()


def test_doctor_takes_a_missing_index_for_no_fault(cli, ids, home):
    cli("search", "teapot")
    assert f"ok: {len(ids)} papers in 1 segment" in cli("doctor").out
    shutil.rmtree(home / "cache")
    status, out, _ = cli("doctor")
    assert status == 0 and f"{len(ids)} papers not indexed" in out


def test_doctor_compares_the_index_with_whooshs_searcher(cli, ids, monkeypatch):
    cli("search", "teapot")
    assert "Whoosh's searcher agrees" in cli("doctor").out
    monkeypatch.setattr(Snapshot, "phrase", lambda snapshot, field, choices: [])
    status, out, _ = cli("doctor")
    assert status == 1 and "PROBLEM: Whoosh and paperdeck disagree" in out


def test_doctor_names_the_log_that_has_a_failures_traceback(cli, ids, home, monkeypatch):
    monkeypatch.setattr(Library, "sources", lambda library: 1 / 0)
    status, _, err = cli("sources")
    log = Home.locate(home).log
    assert status == 1 and str(log) in err and str(log) in cli("doctor").out
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_doctor_finds_a_mistyped_setting(cli, ids, home):
    (home / "config.toml").write_text('them = "dark"\n[keys]\nstra = "z"')
    status, out, _ = cli("doctor")
    assert (status, out.count("PROBLEM")) == (1, 2)


@pytest.mark.parametrize(
    "words", ["doctor", "search", "sources", "add shelf.jsonl", "mark x --star", "backup b", "remove shelf"]
)
def test_a_damaged_library_is_named_and_left_alone(cli, ids, home, words):
    file = Home.locate(home).library
    file.write_bytes(damaged := file.read_bytes()[:9000])
    status, out, err = cli(*words.split())
    assert status == 1 and f"{file} is damaged" in out + err
    assert file.read_bytes() == damaged
