"""Caching a method's results without keeping its object alive."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakMethod

Value = TypeVar("Value")


def remembering(method: Callable[..., Value], most: int | None = None) -> Callable[..., Value]:
    """Cache a bound method, for its own object to hold.

    A plain `lru_cache` would make a cycle, and the object's arrays would stay until a garbage collection.
    """
    reference: Any = WeakMethod(method)
    return lru_cache(most)(lambda *arguments: reference()(*arguments))
