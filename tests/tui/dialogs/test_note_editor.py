import pytest

from paperdeck.search import PaperdeckError
from paperdeck.tui.screens.dialogs.note_editor import NoteEditor


class Notebook:
    def __init__(self):
        self.drafts, self.saved, self.fault = [], [], None

    async def save(self, text):
        if self.fault:
            raise PaperdeckError(self.fault)
        self.saved.append(text)


@pytest.fixture
def book():
    return Notebook()


@pytest.fixture
def editing(showing, book):
    return lambda text, **options: showing(
        NoteEditor, "Note", text, on_change=book.drafts.append, save=book.save, **options
    )


async def test_every_change_is_reported_and_enter_saves(editing, book):
    async with editing("one") as host:
        for keys, text in (
            (["ctrl+j", *"a:b", "alt+enter", "c"], "one\na:b\nc"),
            (["ctrl+w", "ctrl+w"], "one\n"),
            (["ctrl+y", "ctrl+y"], "one\na:b\nc"),
            (["up", "ctrl+u", "x"], "one\nx\nc"),
            (["ctrl+left", "ctrl+left", "ctrl+f", "ctrl+k"], "o\nx\nc"),
            (["ctrl+z"], "one\nx\nc"),
            (["ctrl+y"], "o\nx\nc"),
            (["shift+down", "!"], "o!\nc"),
        ):
            await host.press(*keys)
            assert book.drafts[-1] == text
        await host.press("enter")
    assert host.results == book.saved == ["o!\nc"]


async def test_a_note_that_cannot_be_saved_stays_with_the_cause(editing, book):
    book.fault = "the disk is [/full]"
    async with editing("precious") as host:
        await host.press("enter")
        assert "precious" in host.text and book.fault in host.text and not host.results
        book.fault = None
        await host.press("enter")
    assert book.saved == ["precious"]


async def test_ctrl_r_swaps_with_the_cancelled_text(editing, book):
    async with editing("now", earlier="before") as host:
        await host.press("ctrl+r", "!", "ctrl+r", "ctrl+r", "escape")
    assert book.drafts == ["before", "before!", "now", "before!"]
    assert (host.results, book.saved) == ([None], [])


async def test_an_untouched_note_keeps_its_tabs(editing, book):
    async with editing("a\tb") as host:
        await host.press("enter")
    assert book.saved == ["a\tb"]


async def test_a_paste_keeps_its_lines_and_loses_its_control_characters(editing, book):
    async with editing("") as host:
        await host.paste("one\r\ntwo\x1b\u202e\r\tthree")
        await host.press("!", "enter")
    assert book.saved == ["one\ntwo\n    three!"]


@pytest.mark.parametrize("text", ["", "深い " * 40, "line\n" * 50 + "last"])
async def test_the_terminals_cursor_is_on_the_drawn_caret(editing, text):
    async with editing(text) as host:
        for keys in ([], ["ctrl+j", "x"], ["left"]):
            await host.press(*keys)
            x, y = host.cursor_position
            assert [segment.style.reverse for segment in host.strips[y].crop(x, x + 1)] == [True]
