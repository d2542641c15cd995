"""Draws the README's screenshot from the starter deck: python -m support.screenshot FILE.svg"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from support.deck import reading

SIZE = (118, 24)


def picture(deck):
    """The screen as an SVG that loads nothing from the web."""
    svg = deck.app.export_screenshot(simplify=True).replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)


async def starter_deck():
    async with reading(size=SIZE) as deck:
        await deck.idle()
        await deck.search("time series OR diffusion OR policy")
        await deck.press("x", "r", "space", "g")
        while "Non-stationary" not in deck.title:
            await deck.press("j")
        if not deck.reader.view.current.marks.starred:
            await deck.press("space")
        await deck.press("n", *"Try this on our own data", "enter")
        return picture(deck)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAPERDECK_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        Path(sys.argv[1]).write_text(asyncio.run(starter_deck()), encoding="utf-8")
