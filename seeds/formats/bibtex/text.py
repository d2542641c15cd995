"""Text and links in BibTeX fields, as the reader and the exporter both see them."""

import re
from urllib.parse import quote, unquote


def unbraced(text: str) -> str:
    """Without a pair of braces around the whole, which only protects its letter case."""
    if not text.startswith("{") or text.startswith("{\\"):
        return text
    depth = 0
    for mark in re.finditer(r"\\.|[{}]", text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth:
            return text[1:-1] if mark.end() == len(text) else text
    return text


def link_field(url: str | None) -> str:
    """Nothing in a link is escaped for LaTeX; what would break the field is percent-encoded."""
    return re.sub(r"[^!-~]|[{}\\^]", lambda match: quote(match[0], errors="replace"), url or "")


def encoded(text: str) -> str:
    """For an `exact…` field, which no style prints. It holds what the LaTeX beside it cannot."""
    return re.sub(r'[%{}\\@;"]|[^\S ]', lambda sign: quote(sign[0]), text)


def decoded(field: str) -> str:
    return unquote(" ".join(field.split("\n")))
