import pytest

from support.deck import reading


@pytest.mark.parametrize("keys", [":", "n深 b", "t深 b", "a", "T", "?"])
async def test_a_dialog_outlives_a_terminal_with_no_room_for_it(stocked, keys):
    async with reading(size=(40, 10)) as deck:
        await deck.idle()
        await deck.type(keys)
        dialog = deck.app.screen
        for width in range(1, 9):
            await deck.pilot.resize_terminal(width, 9 - width % 3 * 4)
            await deck.settle()
        assert dialog.is_modal and dialog.is_active and deck.text
