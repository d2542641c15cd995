"""Lists of numbers as the library stores them."""

import sys
from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any


def pack(numbers: Iterable[float], typecode: str = "I") -> bytes:
    """Pack numbers little-endian on every machine, so that a library can be carried between them."""
    packed: array[Any] = array(typecode, numbers)
    if sys.byteorder == "big":
        packed.byteswap()
    return packed.tobytes()


def unpack(blob: bytes, typecode: str = "I") -> "array[int]":
    numbers = array(typecode, blob)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def united(lists: Iterable[Sequence[int]]) -> "array[int]":
    """Join lists that each have no repeats, keeping the first of each number."""
    filled = [numbers for numbers in lists if numbers]
    return array("I", filled[0] if len(filled) == 1 else dict.fromkeys(chain.from_iterable(filled)))
