"""What the export formats say about a paper in the same way."""

from collections.abc import Callable
from typing import Any

from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.text import printable

Entry = tuple[Paper, Marks]
Warn = Callable[[str], None]

_LABEL_WIDTH = 50


def paper_row(paper: Paper, marks: Marks) -> dict[str, Any]:
    """A paper and its marks, ready for JSON."""
    return {
        "id": paper.id,
        "title": paper.title,
        "label": paper.label,
        "authors": list(paper.authors),
        "abstract": paper.abstract,
        "source_text": paper.source_text,
        "summary": paper.summary or None,
        "venue": paper.venue,
        "year": paper.year,
        "url": paper.url,
        "pdf": paper.pdf,
        "doi": paper.doi,
        "keywords": list(paper.keywords),
        "decision": paper.decision,
        "code": paper.code,
        "links": [{"url": link.url, "kind": link.kind} for link in paper.links],
        "sources": list(paper.sources),
        "starred": marks.starred,
        "status": marks.status,
        "note": marks.note,
        "tags": list(marks.tags),
    }


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def identifier(paper: Paper, name: str) -> str:
    """A field that records have and `Paper` does not show, from the fullest record that fills it."""
    return one_line(next(filter(None, (getattr(record, name) for record in paper.records)), ""))


def warning(paper: Paper, problem: str) -> str:
    label = one_line(paper.label)
    if len(label) > _LABEL_WIDTH:
        label = label[: _LABEL_WIDTH - 1].rstrip() + "…"
    return f"{paper.id} ({label}): {problem}"


def warn_if_untitled(paper: Paper, warn: Warn) -> None:
    if not paper.title:
        warn(warning(paper, "exported with no title, since its source gives none"))
