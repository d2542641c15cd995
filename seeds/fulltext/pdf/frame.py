"""Converts a PDF's coordinates to points from the top left corner of the page as it is read."""

from typing import NamedTuple

from paperdeck.seeds.fulltext.page import Box


class Frame(NamedTuple):
    """A page's edges in the PDF's coordinates, and by how many quarters its text is turned to the left."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int = 0

    def point(self, x: float, y: float) -> tuple[float, float]:
        if self.turns == 0:
            return x - self.left, self.top - y
        if self.turns == 1:
            return y - self.bottom, x - self.left
        if self.turns == 2:
            return self.right - x, y - self.bottom
        return self.top - y, self.right - x

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        x1, y1 = self.point(left, top)
        x2, y2 = self.point(right, bottom)
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


def quarter_turns(a: float, b: float) -> int | None:
    """Return how far text that runs along (a, b) is turned, or None if it is aslant."""
    if abs(b) < 0.05 * abs(a):
        return 0 if a > 0 else 2
    if abs(a) < 0.05 * abs(b):
        return 1 if b > 0 else 3
    return None
