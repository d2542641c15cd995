"""A progress bar on standard error, where that is a terminal."""

import sys
import time
from typing import Self

from paperdeck.tui.charts import bar
from paperdeck.tui.cli import streams

SECONDS_A_FRAME = 0.1
BAR_WIDTH = 24


class ProgressBar:
    """Shows progress on one line of standard error, and leaves nothing behind."""

    def __init__(self) -> None:
        self._wanted = streams.obeys_escapes(sys.stderr)
        self._activity = ""
        self._drawn_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        streams.show_status("")

    def __call__(self, activity: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        due = activity != self._activity or now - self._drawn_at >= SECONDS_A_FRAME
        if self._wanted and due and (screen := streams.screen(sys.stderr)):
            self._activity, self._drawn_at = activity, now
            streams.show_status(_line(activity, done, total, screen.columns - 1))


def _line(activity: str, done: int, total: int | None, room: int) -> str:
    from paperdeck.tui.cli.cells import cut, shown

    figures = f" {done:,}" if done else ""
    if total:
        figures = f" {done:{len(f'{total:,}')},} of {total:,}"
        figures = f" [{bar(done, total, min(BAR_WIDTH, room // 4))}]{figures}"
    return cut(cut(shown(activity, sys.stderr), room - len(figures)) + shown(figures, sys.stderr), room)
