"""A reading list in Markdown, in which no title, name or note is itself Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from paperdeck.seeds.export.entry import Entry, Warn, warn_if_untitled
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.text import one_line, printable

# CommonMark's inline syntax, and the usual extensions: tables, strikethrough, maths and attributes.
_INLINE_SYNTAX = re.compile(r"[\\`*_\[\]#|~$^{}]|(?<==)=|=(?==)|:(?=[\w+-]+:)")
_BLOCK_SYNTAX = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")
# Entities, since not every dialect lets a backslash escape these.
_HTML_SYNTAX = str.maketrans({"<": "&lt;", ">": "&gt;"})
_ENTITY_START = re.compile(r"&(?=#?\w+;)")


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    yield "# Reading list\n"
    for paper, marks in entries:
        warn_if_untitled(paper, warn)
        blocks = (_heading(paper), _byline(paper), _facts(paper, marks), _note(marks.note))
        yield "".join(f"\n{block}\n" for block in blocks if block)


def _heading(paper: Paper) -> str:
    if paper.title:
        return f"## {_text(paper.title)}"
    return f"## Untitled\n\n*{_text(paper.label)}*"


def _byline(paper: Paper) -> str:
    venue, year = paper.venue or "", str(paper.year or "")
    where = venue if year in venue else f"{venue} {year}".strip()
    return _paragraph_line(" · ".join(filter(None, (", ".join(paper.authors), where, paper.decision))))


def _facts(paper: Paper, marks: Marks) -> str:
    facts = [f"{link.kind.capitalize()}: {_autolink(link.url)}" for link in paper.links]
    if marks.tags:
        facts.append(f"Tags: {_text(', '.join(marks.tags))}")
    states = ["starred"] if marks.starred else []
    if marks.status != "unread":
        states.append(marks.status)
    if states:
        facts.append(f"Marked: {', '.join(states)}")
    return "\n".join(f"- {fact}" for fact in facts)


def _note(note: str) -> str:
    """Write the note as a quotation that keeps its lines and paragraphs."""
    lines = [_paragraph_line(line) for line in printable(note).strip().splitlines()]
    quoted = (
        f"> {line}  " if line and following else f"> {line}".rstrip()
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )
    return "\n".join(quoted)


def _text(text: str) -> str:
    without_entities = _ENTITY_START.sub("&amp;", one_line(text))
    return _INLINE_SYNTAX.sub(r"\\\g<0>", without_entities).translate(_HTML_SYNTAX)


def _paragraph_line(text: str) -> str:
    return _BLOCK_SYNTAX.sub(r"\1\\", _text(text))


def _autolink(url: str) -> str:
    return "<" + re.sub(r"[\s<>]", lambda match: quote(match[0]), url) + ">"
