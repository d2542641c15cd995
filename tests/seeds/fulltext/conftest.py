import pytest

from paperdeck.seeds.fulltext.reading import read_pdf
from support.pdfs import pdf_bytes


@pytest.fixture
def read(tmp_path):
    """Read a PDF given as bytes, or as sheets."""

    def read(content, bookmarks=(), **options):
        path = tmp_path / "paper.pdf"
        path.write_bytes(content if isinstance(content, bytes) else pdf_bytes(content, bookmarks=bookmarks))
        return read_pdf(path, **options)

    return read
