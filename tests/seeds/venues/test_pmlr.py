import gzip
import json

import pytest

from support import venue_replies as replies
from support.venue_server import DROP, ERROR_PAGE, Answer, Paper, made_up_papers

PAGE, BIBLIOGRAPHY = "/v267/", "bibliography.bib"


@pytest.fixture
def papers(server):
    server.pmlr["v267"] = made_up_papers(4)
    return server.pmlr["v267"]


def code_links(result):
    return [next((url for url, kind in each.links if kind == "code"), None) for each in result.records]


def test_a_volume_comes_with_its_code_links(fetch, papers):
    result = fetch("icml2025")
    assert [(each.title, each.abstract, each.authors, each.openreview) for each in result.records] == [
        (paper.title, paper.abstract, paper.authors, paper.forum) for paper in papers
    ]
    assert code_links(result) == [paper.code for paper in papers]
    assert {(each.venue, each.year) for each in result.records} == {("ICML", 2025)}
    assert (result.origin, result.notes, result.problems) == ("PMLR v267", [], [])
    assert not result.degraded and not result.partial


def test_a_volume_outside_the_catalogue(server, fetch):
    server.pmlr["v999"] = made_up_papers(2)
    assert [each.year for each in fetch("pmlr:v999").records] == [2025, 2025]


def test_papers_with_one_title_keep_their_own_links(server, fetch, papers):
    papers[:] = [paper._replace(title="Preface") for paper in papers]
    server.always(PAGE, Answer(body=replies.pmlr_page("v267", papers[::-1])))
    assert code_links(fetch("icml2025")) == [paper.code for paper in papers]


def test_titles_join_where_addresses_do_not(server, fetch, papers):
    page = replies.pmlr_page("v267", papers).replace("a.html", "z.html").replace("Pretend", "PRETEND:")
    server.always(PAGE, Answer(body=page))
    assert code_links(fetch("icml2025")) == [paper.code for paper in papers]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" github.com/made-up/a ", ["https://github.com/made-up/a"]),
        ("https://example.org/a?b=1&c=2", ["https://example.org/a?b=1&c=2"]),
        ("https://example.org/a, https://example.org/b", ["https://example.org/a", "https://example.org/b"]),
        ("javascript:alert(1)", []),
        ("nan", []),
    ],
)
def test_software_fields_as_authors_type_them(fetch, papers, typed, expected):
    papers[0] = papers[0]._replace(code=typed)
    assert [url for url, _ in fetch("icml2025").records[0].links] == expected


@pytest.mark.parametrize("answer", [Answer(404), Answer(503), DROP, ERROR_PAGE])
def test_a_failed_page_keeps_the_papers_and_is_asked_for_again(server, fetch, papers, answer):
    server.always(PAGE, answer)
    first = fetch("icml2025")
    assert code_links(first) == [None] * 4
    assert first.degraded and "code links are missing" in first.notes[0]
    server.always(PAGE, None)
    second = fetch("icml2025", after=first)
    assert code_links(second) == [paper.code for paper in papers]
    assert not second.degraded


def test_a_bibliography_shorter_than_the_page_is_reported(server, fetch, papers):
    server.always(BIBLIOGRAPHY, Answer(body=replies.pmlr_bibliography("v267", papers[:3])))
    result = fetch("icml2025")
    assert result.degraded and "lists 4 papers but its bibliography 3" in result.notes[0]


def test_a_refresh_notices_a_change_in_either_file(server, fetch, papers):
    first = fetch("icml2025")
    assert fetch("icml2025", after=first) is None
    assert [request.status for request in server.requests] == [200, 200, 304, 304]

    papers[0] = papers[0]._replace(code="https://github.com/made-up/late")
    second = fetch("icml2025", after=first)
    assert code_links(second)[0] == papers[0].code

    papers[0] = papers[0]._replace(abstract="Corrected.")
    third = fetch("icml2025", after=second)
    assert (third.records[0].abstract, code_links(third)[0]) == ("Corrected.", papers[0].code)
    assert fetch("icml2025", after=third) is None


def test_a_full_size_made_up_conference(server, fetch):
    server.pmlr["v267"] = papers = made_up_papers(3000)
    shown = []
    result = fetch("icml2025", progress=lambda *step: shown.append(step))
    assert code_links(result) == [paper.code for paper in papers]
    assert ("Reading papers", 2900, None) in shown


def test_the_whole_of_icml_2025(data, server, fetch):
    with gzip.open(data / "corpus" / "icml2025.jsonl.gz") as lines:
        rows = [json.loads(line) for line in lines]
    server.pmlr["v267"] = papers = [
        Paper(
            n,
            row["title"],
            row["abstract"],
            tuple(row["authors"]),
            f"https://example.org/{n}" * (n % 2) or None,
        )
        for n, row in enumerate(rows)
    ]
    result = fetch("icml2025")
    assert (len(result.records), result.problems, result.notes) == (3330, [], [])
    by_address = {replies.pmlr_address("v267", paper): paper for paper in papers}
    sent = [by_address[record.url] for record in result.records]
    assert code_links(result) == [paper.code for paper in sent]
    assert ["".join(each.abstract.split()) for each in result.records] == [
        "".join(paper.abstract.split()) for paper in sent
    ]


def test_headings_give_decisions_and_a_link_may_hold_a_space(server, fetch):
    server.pmlr["v267"] = papers = made_up_papers(4)
    page = replies.pmlr_page("v267", papers).replace("https://github", "https: //github")
    start, *listings = page.split('<div class="paper">')
    headings = ['<h3 id="Oral">Oral</h3>', "", "<h3>Poster Papers</h3>", "<h3>Oral Health</h3>"]
    sections = (
        f'{heading}<div class="paper">{each}' for heading, each in zip(headings, listings, strict=True)
    )
    server.always("/v267/", Answer(body=start + "".join(sections)))
    records = fetch("icml2025").records
    assert [each.decision for each in records] == ["Oral", "Oral", "Poster", None]
    assert (papers[1].code, "code") in records[1].links
