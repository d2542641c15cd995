import pytest

from paperdeck.tui.screens.dialogs.confirm import Confirm
from paperdeck.tui.screens.dialogs.prompt import Prompt, Reply


async def test_a_prompt_has_readlines_keys(showing):
    async with showing(Prompt, "Name", value="one two:three") as host:
        for keys, text in (
            (["ctrl+w"], "one "),
            (["x", "ctrl+a", "ctrl+f", "-"], "o-ne x"),
            (["ctrl+right", "!"], "o-ne! x"),
            (["ctrl+e", "ctrl+left", "ctrl+b", "ctrl+k"], "o-ne!"),
            (["ctrl+b", "ctrl+u"], ""),
        ):
            await host.press(*keys)
            assert host.screen.field.value == text
        await host.press("enter")
    assert host.results == [""]


async def test_tab_completes_as_far_as_the_offers_agree_and_then_cycles(showing):
    def complete(text):
        return [path for path in ("in/socks.bib", "in/soup.ris") if path.startswith(text)]

    async with showing(Prompt, "File", value="in/", complete=complete) as host:
        assert " socks.bib  soup.ris" in host.text
        for text in ("in/so", "in/socks.bib", "in/soup.ris", "in/socks.bib"):
            await host.press("tab")
            assert host.screen.field.value == text


@pytest.mark.parametrize(
    ("key", "result"), [("enter", Reply("a", "")), ("ctrl+y", Reply("a", "copy")), ("escape", None)]
)
async def test_a_prompt_says_which_key_ended_it(showing, key, result):
    async with showing(Prompt, "File", value="a", extra_keys={"ctrl+y": "copy"}) as host:
        await host.press(key)
    assert host.results == [result]


async def test_a_paste_is_one_line_with_no_control_characters(showing):
    async with showing(Prompt, "Name") as host:
        await host.paste("one\r\n  two\x1b\x9b\u202e\rthree\n")
        await host.press("enter")
    assert host.results == ["one two three"]


@pytest.mark.parametrize("value", ["", "深い", "long " * 40])
async def test_the_terminals_cursor_is_on_the_drawn_caret(showing, value):
    async with showing(Prompt, "Name", value=value) as host:
        for keys in ([], ["x"], ["left"]):
            await host.press(*keys)
            x, y = host.cursor_position
            assert [segment.style.reverse for segment in host.strips[y].crop(x, x + 1)] == [True]


@pytest.mark.parametrize(("key", "result"), [("y", True), ("N", False), ("escape", None)])
async def test_a_question_takes_only_yes_no_or_escape(showing, key, result):
    async with showing(Confirm, "Remove it?") as host:
        await host.press("enter", "x", key)
    assert host.results == [result]
