import pytest

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues.files import FileDownloader
from support.venue_server import ERROR_PAGE, Answer

PDF = b"%PDF-1.7 made up"


def test_a_pdf_under_a_mirrored_service_comes_from_the_mirror(server):
    paths = {
        "http://proceedings.mlr.press/v1/a/a.pdf": "/pmlr/v1/a/a.pdf",
        "https://arxiv.org/pdf/2501.00001v2": "/arxiv/pdf/2501.00001v2",
        "https://aclanthology.org/2024.acl-long.1.pdf": "/acl/2024.acl-long.1.pdf",
        "https://openreview.net/pdf?id=forum1": "/openreview/pdf",
        server.file_url("a.pdf"): "/files/a.pdf",
    }
    server.always("", Answer(body=PDF))
    with FileDownloader() as downloader:
        # Checked first, so that a wrong route can never leave loopback.
        assert all(downloader._route(url)[0].startswith(server.url) for url in paths)
        assert {downloader.get_pdf(url) for url in paths} == {PDF}
    assert [request.path for request in server.requests] == list(paths.values())


def test_a_web_page_is_not_a_pdf(server):
    server.always("a.pdf", ERROR_PAGE)
    with FileDownloader() as downloader, pytest.raises(SourceError, match="a web page, not a PDF"):
        downloader.get_pdf(server.file_url("a.pdf"))
