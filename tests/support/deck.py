"""The app under Textual's pilot."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from paperdeck.search import Home, Library
from paperdeck.tui.app import PaperdeckApp
from paperdeck.tui.model.opening import Opening
from paperdeck.tui.settings import load_settings

PATIENCE = 30  # seconds; only a failing test waits this long


class Deck:
    def __init__(self, pilot):
        self.pilot, self.app, self.reader = pilot, pilot.app, pilot.app.reader

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        """The whole screen, as Textual composes it."""
        return "\n".join(strip.text for strip in self.strips)

    @property
    def title(self):
        return self.reader.view.current.paper.title

    @property
    def rows(self):
        return [line.text.rstrip() for line in self.app.main.list.lines if line.text.strip()]

    @property
    def detail(self):
        """As running text."""
        return " ".join(
            " ".join(line.text.strip("│ ") for line in self.app.paper_screen.detail.lines).split()
        )

    @staticmethod
    def with_role(pane, role):
        return [line.text[a:b] for line in pane.lines for a, b, name in line.spans if name == role]

    def post(self, key):
        """As the terminal's driver does, with no wait."""
        character = " " if key == "space" else key if len(key) == 1 else None
        self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))

    async def press(self, *keys):
        for key in keys:
            self.post(key)
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def search(self, query):
        await self.press("/", "ctrl+u", *query, "enter")
        await self.until(lambda: not self.reader.view.wanted)

    async def command(self, words):
        await self.press(":", *words, "enter")

    async def settle(self):
        """Until the keys have been handled, and the screen has been laid out and drawn."""
        deadline = time.monotonic() + PATIENCE
        await self.pilot.pause(0)
        while self.app.keys.busy or (self.reader.view.moving and self.app.is_running):
            assert time.monotonic() < deadline, f"the keys are stuck, at this screen:\n{self.text}"
            await asyncio.sleep(0.002)
        for _ in range(3):
            await self.pilot.pause(0)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (outcome := condition()):
            assert time.monotonic() < deadline, f"waited in vain, at this screen:\n{self.text}"
            await asyncio.sleep(0.01)
        await self.settle()
        return outcome

    async def expect(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))

    async def idle(self):
        """Until the index is loaded and whole, and no job is left."""
        reader = self.reader
        await self.until(
            lambda: (
                self.app.index_loaded
                and not (reader.library.unindexed or reader.background.jobs or reader.view.wanted)
            )
        )


@asynccontextmanager
async def reading(*paths, query=None, show_all=False, size=(120, 30)):
    """Opens the library at PAPERDECK_HOME, as the `paperdeck` command does."""
    settings = load_settings(Home.locate().config)
    with Library.open(addresses=settings.addresses) as library:
        opening = Opening(library, list(map(str, paths)), query, show_all)
        opening.wait()
        app = PaperdeckApp(library, settings, opening)
        try:
            async with app.run_test(size=size) as pilot:
                deck = Deck(pilot)
                await deck.settle()
                yield deck
        finally:
            app.reader.close()
