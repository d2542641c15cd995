"""A Markdown file a paper, which is updated around the user's own lines."""

import pytest
import yaml
from markdown_it import MarkdownIt

from paperdeck.search import Library
from support.papers import made_up, write_papers

TITLE = 'Socks: "a" [[study]] #1 <b>x</b>\n---\nyes: no'
NOTE = "**Mine**, with [[a link]]\n\n---\n<!-- paperdeck:end -->\n- and a list"


@pytest.fixture
def library(home, tmp_path):
    rows = [made_up(1, title=TITLE, citekey="../dblp:socks/31"), made_up(2, citekey="DBLP:socks/31")]
    with Library.open(home) as library:
        library.add(write_papers(tmp_path / "list.jsonl", rows))
        library.mark(library.search()[0].id, starred=True, note=NOTE, tag="to read")
        yield library


@pytest.fixture
def note(library, tmp_path):
    assert str(library.notes(tmp_path / "vault")) == "1 note: 1 new"
    return tmp_path / "vault" / "dblp-socks-31.md"


def test_a_sources_text_stays_text_and_the_note_goes_in_as_typed(library, note):
    paper = library.search()[0]
    _, front, body = note.read_text(encoding="utf-8").split("---\n", 2)
    properties = yaml.safe_load(front)
    assert (properties["title"], properties["authors"]) == (paper.title, paper.authors)
    assert (properties["tags"], properties["year"]) == (["to-read"], 2025)
    heading = next(token for token in MarkdownIt().parse(body) if token.type == "inline")
    assert [(part.type, part.content) for part in heading.children] == [("text", paper.title)]
    assert NOTE in body and paper.abstract in body


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_marked_parts_are_updated_even_in_a_renamed_file(library, note, newline):
    own = note.read_text(encoding="utf-8").replace("---\n", "---\ntags: [mine]\n", 1) + "My thoughts, café\n"
    note.unlink()
    (renamed := note.with_name("Socks.md")).write_bytes(own.replace("\n", newline).encode())
    library.mark(library.search()[0].id, note="Second thoughts")
    assert str(library.notes(note.parent)) == "1 note: 1 updated"
    assert str(library.notes(note.parent)) == "1 note: 1 unchanged"
    text = renamed.read_bytes().decode()
    assert text.endswith(f"-->{newline}My thoughts, café{newline}") and not note.exists()
    assert "Second thoughts" in text and "Mine" not in text and text.count("tags:") == 1


def test_an_edit_inside_the_marked_part_is_not_overwritten(library, note):
    note.write_text(edited := note.read_text(encoding="utf-8").replace("a list", "my list"), encoding="utf-8")
    [problem] = library.notes(note.parent).problems
    assert str(note) in problem and note.read_text(encoding="utf-8") == edited


def test_a_file_of_the_users_own_is_added_to(library, note):
    note.write_text(own := "---\ntitle: Mine\n---\nEarlier thoughts", encoding="utf-8")
    library.notes(note.parent)
    text = note.read_text(encoding="utf-8")
    assert text.startswith(f"{own}\n\n") and NOTE in text


def test_papers_with_one_key_get_a_file_each_and_nothing_is_deleted(library, note):
    library.mark(library.search()[0].id, starred=False)
    other = library.search()[1]
    library.notes(note.parent, f'"{other.title}"')
    assert {path.name for path in note.parent.iterdir()} == {note.name, f"DBLP-socks-31-{other.id}.md"}
