"""One paper at the full width of the terminal."""

from textual.app import ComposeResult

from paperdeck.tui.model.line import spread, styled
from paperdeck.tui.model.reader import Reader
from paperdeck.tui.screens.base import FAR, PaperScreen
from paperdeck.tui.widgets.detail_pane import DetailPane
from paperdeck.tui.widgets.lines import StatusLine
from paperdeck.tui.widgets.search_bar import rule


class FullWidthScreen(PaperScreen):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, DetailPane(reader, alone=True))
        self._place, self._rule = StatusLine(), StatusLine()

    def compose(self) -> ComposeResult:
        yield from (self._place, self._rule, self.detail, *self.compose_footer())

    def move(self, steps: int) -> None:
        """Scrolls the abstract, and changes the paper once its end is in sight."""
        more = self.detail.top < self.detail.overflow if steps > 0 else self.detail.top > 0
        if more:
            self.scroll_text(steps)
        else:
            self.view.move_to(self.view.at.cursor + (steps if abs(steps) == FAR else max(-1, min(steps, 1))))

    def show(self) -> None:
        super().show()
        view, width = self.view, self.app.size.width
        place = f" paper {min(view.at.cursor + 1, len(view)):,} of {len(view):,} "
        self._place.show(spread(styled(f" / {view.selection.query}", "dim"), styled(place), width))
        self._rule.show(rule(self.reader, width, None))
