"""Showing `Line`s: in a pane that draws them itself, or in a stock `Static`."""

from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style
from textual.content import Content, Span
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from paperdeck.search import PaperdeckError
from paperdeck.tui.model.line import Line, styled
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.themes import rich_style

WHEEL_LINES = 3


class Pane(Widget, can_focus=True):
    """Draws through the Line API, and repaints only the lines that have changed."""

    class Wheeled(Message):
        def __init__(self, pane: "Pane", lines: int) -> None:
            super().__init__()
            self.pane, self.lines = pane, lines

    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader
        self.lines: list[Line] = []
        self._drawn = (0, 0)

    def draw(self, width: int, height: int) -> list[Line]:
        """Returns the lines to show. It only reads the model."""
        raise NotImplementedError

    def show(self) -> None:
        before = self.lines
        self._draw()
        if len(before) != len(self.lines):
            self.refresh()
        elif changed := [row for row, line in enumerate(self.lines) if line != before[row]]:
            # Few regions are cheaper for the compositor than one for each line.
            runs = [(row, row) for row in changed] if len(changed) <= 4 else [(changed[0], changed[-1])]
            self.refresh(*(Region(0, first, self.size.width, last - first + 1) for first, last in runs))

    def _draw(self) -> None:
        width, height = self._drawn = self.size
        try:
            lines = self.draw(width, height) if width and height else []
        except PaperdeckError as error:
            lines = styled(str(error), "error").wrap(width)
        self.lines = (lines + [Line()] * height)[:height]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn != self.size:
            self._draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return _strip(self.lines[y] if y < len(self.lines) else Line(), self._drawn[0], self.app.theme)

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, WHEEL_LINES))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -WHEEL_LINES))


class StatusLine(Static):
    """A `Static` whose size comes from CSS, so that new text needs no layout pass."""

    ALLOW_SELECT = False
    _shown = Line()

    def show(self, line: Line) -> None:
        if line != self._shown:
            self._shown = line
            self.update(content(line), layout=False)


def content(line: Line) -> Content:
    """Returns the line for a stock widget, which would read a string as markup."""
    spans = [Span(start, end, f"$role-{role.replace('_', '-')}") for start, end, role in line.spans]
    return Content(line.text, spans)


@lru_cache(maxsize=1000)
def _strip(line: Line, width: int, theme: str) -> Strip:
    text, spans, _ = line.fit(width)
    edges = sorted({0, len(text), *(min(edge, len(text)) for span in spans for edge in span[:2])})
    segments = [
        Segment(text[start:end], _style(theme, *[role for a, b, role in spans if a <= start < b]))
        for start, end in pairwise(edges)
    ]
    return Strip(segments, width)


@lru_cache(maxsize=512)
def _style(theme: str, *roles: str) -> Style:
    """A role may carry an address, as in "link https://…"."""
    style = rich_style(theme, *(role.partition(" ")[0] for role in roles))
    addresses = [role.partition(" ")[2] for role in roles if " " in role]
    return style + Style(link=addresses[-1]) if addresses else style
