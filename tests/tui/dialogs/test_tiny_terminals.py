import pytest

from support.deck import reading


@pytest.mark.parametrize("keys", [":", "n深 b", "t深 b", "a", "T", "?"])
async def test_a_dialog_outlives_a_terminal_with_no_room_for_it(stocked, keys):
    async with reading(size=(40, 10)) as deck:
        await deck.idle()
        await deck.type(keys)
        dialog = deck.app.screen
        for width in (1, 2, 3, 4, 6, 8):
            await deck.pilot.resize_terminal(width, 9 - width % 3 * 4)
            await deck.settle()
        assert dialog.is_modal and dialog.is_active and deck.text


@pytest.mark.parametrize("width", [67, 140])
async def test_the_panes_outlive_a_terminal_of_one_line(stocked, width):
    async with reading() as deck:
        await deck.press("G")
        for size in ((width, 1), (width, 30)):
            await deck.pilot.resize_terminal(*size)
            await deck.settle()
        assert deck.title[:20] in deck.text
