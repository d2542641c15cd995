"""The main screens, against stored pictures. PAPERDECK_UPDATE_SNAPSHOTS=1 stores them anew."""

import os
from pathlib import Path

import pytest

from support.deck import reading
from support.screenshot import picture
from support.whole_papers import stand_in_for_reading

SMALL, WIDE = (80, 24), (120, 30)
MARKS = ["space", "j", "x", "r", "g", "t", *"tea, later", "enter", "n", *"Ask about it", "enter"]
# The theme, the terminal's size, the keys, and a text that shows when they have had their effect.
SCREENS = {
    "marked": ("dark", WIDE, MARKS, "✎ Ask about it"),
    "search_light": ("light", WIDE, [*"/flow"], "Network Flow"),
    "stacked_terminal": ("terminal", SMALL, ["j"], "Counting Spoons"),
    "full_width": ("dark", SMALL, ["enter"], "paper 1 of"),
    "note": ("dark", SMALL, ["n", *"One", "ctrl+j", *"two"], "Note on"),
    "sources_light": ("light", SMALL, ["S", "down", "space"], "All sources"),
    "topics": ("dark", SMALL, ["T"], "Topics of"),
    "palette": ("dark", SMALL, [*":cite"], "BibTeX"),
    "whole_paper": ("dark", (80, 30), ["p", "/", *"sooner", "enter"], "Match 1 of 1"),
    "help": ("dark", WIDE, ["?"], "Help"),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_the_screen_looks_as_stored(stocked, configure, monkeypatch, tmp_path, name):
    theme, size, keys, text = SCREENS[name]
    monkeypatch.delenv("NO_COLOR", raising=False)
    stand_in_for_reading(monkeypatch)
    configure(f'theme = "{theme}"')
    async with reading(size=size) as deck:
        await deck.idle()
        await deck.press(*keys)
        await deck.expect(text)
        app = deck.app
        await deck.until(lambda: not any(worker.node is app.screen for worker in app.workers))
        await deck.idle()
        drawn = picture(deck)
    stored = Path(__file__).with_name(f"{name}.svg")
    if os.environ.get("PAPERDECK_UPDATE_SNAPSHOTS"):
        stored.write_text(drawn, encoding="utf-8", newline="\n")
    (tmp_path / stored.name).write_text(drawn, encoding="utf-8")
    same = drawn == stored.read_text(encoding="utf-8")
    assert same, f"{tmp_path / stored.name} differs from {stored}"
