"""Regular expressions that are compiled on first use: a screen of papers needs few of them."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Compile the pattern and keep the method on the instance, so that this runs once for each."""
        self.__dict__[name] = found = getattr(re.compile(self.pattern, self._flags), name)
        return found


def deferred(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Deferred(pattern, flags))
