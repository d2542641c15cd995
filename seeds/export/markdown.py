"""A reading list in Markdown, in which no title, name or note is itself Markdown or HTML."""

from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from paperdeck.seeds.export.entry import Entry, Warn, warn_if_untitled
from paperdeck.seeds.export.markdown_text import abstract_of, byline, links_and_marks, name_of, paragraph
from paperdeck.seeds.text import printable


def write(entries: Iterable[Entry], warn: Warn, reasons: Iterable[str] = ()) -> Iterator[str]:
    yield "# Reading list\n"
    for (paper, marks), reason in zip(entries, chain(reasons, repeat("")), strict=False):
        warn_if_untitled(paper, warn)
        abstract = "" if paper.title else abstract_of(paper)  # A label alone does not say which paper it is.
        blocks = (
            f"## {name_of(paper)}",
            byline(paper),
            paragraph(reason),
            abstract,
            links_and_marks(paper, marks),
            _note(marks.note),
        )
        yield "".join(f"\n{block}\n" for block in blocks if block)


def _note(note: str) -> str:
    """Write the note as a quotation that keeps its lines and paragraphs."""
    lines = [paragraph(line) for line in printable(note).strip().splitlines()]
    quoted = (
        f"> {line}  " if line and following else f"> {line}".rstrip()
        for line, following in zip(lines, [*lines[1:], ""], strict=False)
    )
    return "\n".join(quoted)
