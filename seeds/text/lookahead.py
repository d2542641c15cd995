"""The text being read, with the look-ups that keep reading it linear."""

import re
from functools import cached_property

from paperdeck.seeds.text.patterns import deferred
from paperdeck.seeds.text.symbols import is_common, joined_command

# Groups nested deeper than this stay as written. It bounds both the stack and the copying.
MAX_DEPTH = 24

_BRACES = deferred(r"\\.|[{}]", re.DOTALL)
_COMMAND = deferred(r"\\([a-zA-Z]{1,40}|.?)", re.DOTALL)
_SPACES = deferred(r"[ \x0b]*")


class Lookahead:
    def __init__(self, text: str) -> None:
        self.text = text
        self.depth = 0
        self.braces_lost = "{" not in text
        self._last_search: dict[str, tuple[int, int]] = {}

    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        pairs: dict[int, int] = {}
        opened: list[int] = []
        for match in _BRACES.finditer(self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                pairs[opened.pop()] = match.start()
        return pairs

    def group_end(self, at: int, end: int) -> int | None:
        """Return where the group that opens at `at` closes, if one does so before `end`."""
        if not self.text.startswith("{", at):
            return None
        close = self._closing_braces.get(at, end)
        return close if close < end else None

    def find(self, closer: str, at: int, end: int) -> int | None:
        """Find `closer` and remember where, so that many openers with no closer cost one search."""
        start, found = self._last_search.get(closer, (0, -1))
        if not start <= at <= found:
            found = self.text.find(closer, at)
            found = len(self.text) if found < 0 else found
            self._last_search[closer] = at, found
        return found if found + len(closer) <= end else None

    def command(self, at: int, end: int) -> tuple[str, int]:
        """Return the name after the backslash at `at`, and where it ends."""
        match = _COMMAND.match(self.text, at, end)
        name = match[1] if match else ""
        if len(name) > 2 and not is_common(name) and self.char(at + 1 + len(name), end) != "{":
            name = joined_command(name, self.braces_lost)
        return name, at + 1 + len(name)

    def char(self, at: int, end: int) -> str:
        return self.text[at] if 0 <= at < end else ""

    def skip_spaces(self, at: int, end: int) -> int:
        match = _SPACES.match(self.text, at, end)
        return max(at, match.end()) if match else at
