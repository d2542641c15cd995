"""Text with its emphasis kept beside it, so that no markup reaches the screen."""

import re
from bisect import bisect_left
from typing import NamedTuple

Span = tuple[int, int, str]  # start, end, and "bold", "italic", "code" or "underline"


class Styled(NamedTuple):
    text: str
    spans: tuple[Span, ...] = ()

    def on_one_line(self) -> "Styled":
        """Return the same text and emphasis, with one space for each run of line breaks."""
        if "\n" not in self.text:
            return self
        removed = [match.start() for match in re.finditer(r"(?<=\n)\n", self.text)]
        spans = tuple(
            (start - bisect_left(removed, start), end - bisect_left(removed, end), style)
            for start, end, style in self.spans
        )
        return Styled(re.sub(r"\n+", " ", self.text), spans)
