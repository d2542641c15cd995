import pytest

from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.pdf_addresses import pdf_addresses
from paperdeck.seeds.paper.record import Record


@pytest.mark.parametrize(
    ("fields", "addresses"),
    [
        ({"url": "https://example.org/page"}, []),
        ({"pdf": "file:///etc/socks.pdf"}, []),
        ({"url": "https://aclanthology.org/2031.sock-1.2/"}, ["https://aclanthology.org/2031.sock-1.2.pdf"]),
        ({"openreview": "a_B-1"}, ["https://openreview.net/pdf?id=a_B-1"]),
        (
            {"pdf": "https://example.org/a b.pdf", "arxiv": "3101.00001"},
            ["https://example.org/a%20b.pdf", "https://arxiv.org/pdf/3101.00001"],
        ),
        (
            {"url": "https://papers.nips.cc/paper/2031/hash/ab12-Abstract-Conference.html"},
            ["https://papers.nips.cc/paper/2031/file/ab12-Paper-Conference.pdf"],
        ),
    ],
)
def test_a_pdfs_address_is_given_or_follows_from_the_page(fields, addresses):
    assert pdf_addresses(Paper("", [Record(**fields)])) == addresses
