"""Keeping what is derived from an engine's snapshot."""

import threading
from collections.abc import Callable
from typing import TypeVar

from paperdeck.search.query.engine import Engine

Value = TypeVar("Value")


def derived(engine: Engine, name: str, make: Callable[[], Value], version: object = None) -> Value:
    """Made once, however many threads ask, and again when its version changes."""
    with engine.cache.setdefault(("lock", name), threading.Lock()):
        if name not in engine.cache or engine.cache[name][0] != version:
            engine.cache[name] = version, make()
        value: Value = engine.cache[name][1]
        return value
