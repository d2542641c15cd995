"""One key for all the ways in which a link is written."""

import re

LONGEST_KEY = 120

_OPENING = re.compile(r"^(?:https?://)?(?:www\.|dx\.)?")
_ENDINGS = (".html", ".pdf", ".git")
# What a key starts with, and the ways of writing the id that follows.
_SAME_PAGE = {
    "doi.org/": re.compile(r"(?:doi:)?(10\.\d{4,}/.*)"),
    "arxiv.org/abs/": re.compile(r"(?:arxiv:|arxiv\.org/(?:abs|pdf|html)/|(?=\d{4}\.\d{4}))(.+?)(?:v\d+)?$"),
    "openreview.net/forum?id=": re.compile(r"openreview\.net/(?:pdf|forum)\?id=([^&]*)"),
}
_ADDRESS = re.compile(
    r"https?:|(?:[\w-]+\.)+[a-z]{2,}/|(?:doi:)?10\.\d{4,}/|(?:arxiv:)?\d{4}\.\d{4}", re.IGNORECASE
)


def is_address(text: str) -> bool:
    """Tell whether the text starts as a URL, a DOI or an arXiv id does."""
    return _ADDRESS.match(text) is not None


def completed_keys(address: str) -> set[str]:
    """Return the keys that an address may come to have, if it stops in the middle of ".html" or the like."""
    page, dot, typed = address.rpartition(".")
    return {address_key(page + ending) for ending in _ENDINGS if page and ending.startswith(dot + typed)}


def address_key(address: str) -> str:
    """Return the form in which the index holds a URL, a DOI or an arXiv id."""
    key = _OPENING.sub("", address[: 4 * LONGEST_KEY].lower(), 1).partition("#")[0].rstrip("/.,;)")
    if key.endswith(_ENDINGS):
        key = key.rpartition(".")[0]
    for start, pattern in _SAME_PAGE.items():
        if found := pattern.match(key):
            return (start + found[1])[:LONGEST_KEY]
    return key[:LONGEST_KEY]
