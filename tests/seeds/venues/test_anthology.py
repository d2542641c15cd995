import gzip

import pytest

from support import venue_replies as replies
from support.venue_server import ERROR_PAGE, Answer, made_up_papers


@pytest.fixture
def papers(server):
    server.anthology = {"2024.naacl": made_up_papers(2, first=7), "2024.acl": made_up_papers(3)}
    return server.anthology["2024.acl"]


def test_a_collection_comes_from_its_xml(server, fetch, papers):
    result = fetch("acl2024")
    assert [(each.title, each.abstract, each.authors) for each in result.records] == [
        (paper.title, paper.abstract, paper.authors) for paper in papers
    ]
    assert (result.origin, result.records[0].venue, len(server.requests)) == ("ACL Anthology XML", "ACL", 1)
    assert fetch("acl2024", after=result) is None


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(404), "404"),
        (ERROR_PAGE, "HTML page"),
        (Answer(body=replies.anthology_xml("2024.acl", made_up_papers(3))[:-200]), "cut short"),
    ],
)
def test_the_whole_bibliography_stands_in(server, fetch, papers, answer, cause):
    server.always(".xml", answer)
    result = fetch("acl2024")
    assert [each.title for each in result.records] == [paper.title for paper in papers]
    assert result.origin == "ACL Anthology bibliography" and cause in result.notes[0]
    assert fetch("acl2024", after=result) is None


def test_a_collection_that_neither_source_has(failure, papers):
    assert "no papers under 2024.emnlp" in failure("emnlp2024")


def test_a_bibliography_cut_short(server, failure, papers):
    server.always(".xml", Answer(404))
    packed = gzip.compress(replies.anthology_bibliography(server.anthology).encode())
    server.always(".gz", Answer(body=packed[:-20]))
    assert "truncated" in failure("acl2024")


def test_a_bibliography_that_unpacks_past_the_limit(server, failure, papers, monkeypatch):
    monkeypatch.setattr("paperdeck.seeds.formats.limits.UNPACKED_BYTES", 1000)
    server.always(".xml", Answer(404))
    assert "when unpacked" in failure("acl2024")


def test_workshops_are_not_passed_off_as_the_conference(server, fetch):
    server.anthology["D19"] = made_up_papers(2) + made_up_papers(1, first=4501)
    assert len(fetch("emnlp2019").records) == 2


def test_a_real_collection(data, server, fetch):
    server.always(".xml", Answer(body=(data / "formats" / "acl-xml--2024.blackboxnlp.xml").read_bytes()))
    assert len(fetch("acl2024").records) == 35
