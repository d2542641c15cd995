from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.app import App

from paperdeck.tui.themes import THEMES


class Host(App):
    """Shows one dialog, and keeps what it gave."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, theme):
        super().__init__()
        for one in THEMES:
            self.register_theme(one)
        self.theme, self.animation_level = theme, "none"
        self.results = []

    @property
    def strips(self):
        return self.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def paste(self, text):
        self.post_message(events.Paste(text))
        await self.pilot.pause()


@pytest.fixture
def showing():
    @asynccontextmanager
    async def show(dialog, *arguments, theme="dark", size=(80, 24), **options):
        host = Host(theme)
        async with host.run_test(size=size) as host.pilot:
            await host.push_screen(dialog(*arguments, **options), host.results.append)
            await host.pilot.pause()
            yield host

    return show
