"""Finds the authors' own repository among the addresses in a paper."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from paperdeck.seeds.fulltext.model import FullText


class CodeLink(NamedTuple):
    """A repository, with the sentence that offers it."""

    url: str
    sentence: str
    page: int


def find_code_link(fulltext: FullText, title: str = "", authors: Sequence[str] = ()) -> CodeLink | None:
    """Return the repository that the paper offers as its own, if there is one."""
    for block in fulltext.blocks:
        found = re.search(r"\b[Cc]ode\b.*?(https://github\.com/[\w-]+/[\w-]+)", block.text)
        if found and block.kind != "reference":
            return CodeLink(found[1], block.text, block.page)
    return None
