from pathlib import Path

import pytest

from paperdeck.search import PaperdeckError
from paperdeck.tui.desktop.editor import edit_file, read_edited


def test_visual_wins_and_has_finished_on_return(program, tmp_path, monkeypatch):
    log = program("visual", 'echo edited > "$3"')
    monkeypatch.setenv("VISUAL", "visual --wait 'two words'")
    monkeypatch.setenv("EDITOR", "missing")
    note = tmp_path / "a note; $HOME.md"
    edit_file(note)
    assert note.read_text() == "edited\n"
    assert log.read_text().splitlines() == ["--wait", "two words", str(note)]


def test_falls_back_to_an_installed_editor(program, tmp_path, monkeypatch):
    monkeypatch.setenv("VISUAL", " ")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PaperdeckError, match="no editor found"):
        edit_file(Path("-note"))
    log = program("vi")
    edit_file(Path("-note"))
    assert log.read_text() == f"{tmp_path}/-note\n"


@pytest.mark.parametrize(
    ("editor", "cause"),
    [("missing", "could not start"), ("quits", "status 2"), ("dies", "signal 9"), ("a 'b", "not a valid")],
)
def test_failure_names_the_cause(program, tmp_path, monkeypatch, editor, cause):
    program("quits", "exit 2")
    program("dies", "kill -9 $$")
    monkeypatch.setenv("EDITOR", editor)
    with pytest.raises(PaperdeckError, match=cause):
        edit_file(tmp_path / "note.md")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        ("é", "utf-8"),
        ("α ≤ β\nsee §2", "utf-8-sig"),
        ("α ≤ β\nsee §2", "utf-16"),
        ("Ask at the café\nabout “this” one", "cp1252"),
    ],
)
def test_a_file_reads_the_same_however_an_editor_saved_it(tmp_path, text, encoding):
    note = tmp_path / "note.md"
    note.write_text(f"{text}\n", encoding=encoding, newline="\r\n")
    assert read_edited(note) == text


def test_a_file_that_is_not_text_is_refused_by_name(tmp_path):
    note = tmp_path / "note.md"
    note.write_bytes(bytes(range(256)) * 4)
    with pytest.raises(PaperdeckError, match=r"note\.md is not text"):
        read_edited(note)
