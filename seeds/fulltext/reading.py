"""Reads a PDF into blocks."""

from pathlib import Path

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.fulltext.model import Block, FullText
from paperdeck.seeds.text import one_line


def read_pdf(path: Path | str, *, use_bookmarks: bool = True, first_pages: int | None = None) -> FullText:
    """Return the paper's text, or raise SourceError with the cause."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(path)
    except (pypdfium2.PdfiumError, OSError) as error:
        raise SourceError("the PDF is damaged") from error
    with document:
        blocks = [
            Block("paragraph", one_line(line), number + 1)
            for number in range(min(len(document), first_pages or len(document)))
            for line in document[number].get_textpage().get_text_range().splitlines()
            if one_line(line)
        ]
        if not blocks:
            raise SourceError("the PDF is scanned: its pages hold no text")
        return FullText(tuple(blocks), len(document), title=blocks[0].text)
