"""Bars and sparklines, as plain strings of one cell a character.

Neither fills a cell's whole height, so those of neighbouring rows do not fuse.
"""

from collections.abc import Iterable, Sequence

_HEIGHTS = " ▁▂▃▄▅▆▇"


def bar(value: float, largest: float, width: int) -> str:
    """Returns a bar padded to `width`, which `largest` would fill."""
    whole, half = divmod(_steps(value, largest, 2 * max(width, 0)), 2)
    return ("━" * whole + ("╸" if half else "")).ljust(width)


def sparkline(values: Iterable[float]) -> str:
    """Returns a character for each value, measured from zero, which is blank."""
    heights = list(values)
    largest = max(heights, default=0)
    return "".join(_HEIGHTS[_steps(height, largest, len(_HEIGHTS) - 1)] for height in heights)


def curve(totals: Sequence[float], width: int) -> str:
    """Returns a sparkline of a running total, at most `width` wide, that ends at the last value."""
    width = min(width, len(totals))
    return sparkline(totals[(step + 1) * len(totals) // width - 1] for step in range(width))


def _steps(value: float, largest: float, most: int) -> int:
    """Scales the value. Anything above zero gets a step, so that few never looks like none."""
    if value <= 0 or largest <= 0:
        return 0
    return min(most, max(1, round(most * value / largest)))
