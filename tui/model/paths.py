"""Completing a path as it is typed."""

import os
from functools import lru_cache

MOST_ENTRIES = 2000


def path_completions(text: str) -> list[str]:
    """Returns the paths that the text may become."""
    start = os.path.split(text)[1]
    folder = text.removesuffix(start)
    try:
        place = os.path.abspath(os.path.expanduser(folder))
        names = _listing(place, os.stat(place).st_mtime_ns)
    except (OSError, ValueError):
        names = []
    found = [name for name in names if name.startswith(start) and (start or not name.startswith("."))]
    return [folder + name for name in found[:MOST_ENTRIES]]


@lru_cache(maxsize=4)
def _listing(folder: str, changed: int) -> list[str]:
    with os.scandir(folder) as entries:
        return sorted(
            f"{entry.name}/" if entry.is_dir() else entry.name
            for entry in entries
            if entry.name.isprintable()
        )
