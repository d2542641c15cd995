"""Regular expressions that are compiled on first use: a screen of papers needs few of them."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        """Once for each method, which is then found on the instance."""
        self.__dict__[name] = found = getattr(re.compile(self.pattern, self._flags), name)
        return found


def deferred(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Deferred(source, flags))
