"""Recognises a saved message by its headers, without loading the `email` package."""

import re
from codecs import BOM_UTF8

# Headers down to a blank line, with a sender among them.
_HEADERS = (
    rb"(?=(?:[^\n]++\n)*?From: [^\n]*@)(?:From \S+ [^\n]*+\n)?"
    rb"(?:[\w-]++:[^\n]*+\n(?:[ \t][^\n]++\n)*+){2,}+\n"
)


def is_mail(start: bytes) -> bool:
    return b"From: " in start and re.match(_HEADERS, tidied(start)) is not None


def tidied(content: bytes) -> bytes:
    """Return a message with plain line ends. A space before one would hide the end of the headers."""
    return b"\n".join(line.rstrip() for line in content.removeprefix(BOM_UTF8).lstrip().splitlines()) + b"\n"
