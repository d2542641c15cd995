"""Paths such as *.bib, which Windows' shells leave to the program."""

import os
import sys


def expand_wildcards(paths: list[str]) -> list[str]:
    """On Windows, replace each pattern with the paths that it matches. One that matches none stays."""
    if sys.platform != "win32":
        return paths
    from glob import glob

    expanded = []
    for path in paths:
        # Brackets are ordinary in a name there, while * and ? are forbidden.
        pattern = os.path.expanduser(path).replace("[", "[[]")
        is_pattern = ("*" in path or "?" in path) and "://" not in path
        expanded += (sorted(glob(pattern)) if is_pattern else []) or [path]  # noqa: PTH207
    return expanded
