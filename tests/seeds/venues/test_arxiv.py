import pytest

from paperdeck.seeds.venues.feeds import arxiv
from support import venue_replies as replies
from support.venue_server import ERROR_PAGE, Answer, made_up_papers

NAME = "arxiv:cs.LG"
DEFAULT_PAUSE = arxiv.PAUSE


@pytest.fixture
def papers(server, monkeypatch):
    monkeypatch.setattr(arxiv, "PAGE_SIZE", 4)
    server.arxiv = made_up_papers(10)
    return server.arxiv


def identifiers(entries):
    return [each.arxiv for each in entries]


def test_the_newest_papers_up_to_the_limit(server, fetch, papers):
    result = fetch(NAME, limit=9)
    assert identifiers(result.records) == identifiers(papers[:9])
    assert result.partial and "newest 9 of 10" in result.notes[0]
    asked = [request.query for request in server.requests]
    assert [(each["start"], each["max_results"]) for each in asked] == [("0", "4"), ("4", "4"), ("8", "1")]
    assert {(each["search_query"], each["sortBy"], each["sortOrder"]) for each in asked} == {
        ("cat:cs.LG", "submittedDate", "descending")
    }


def test_three_seconds_pass_between_requests_even_of_two_queries(server, fetch, papers, clock, monkeypatch):
    monkeypatch.setattr(arxiv, "PAUSE", DEFAULT_PAUSE)
    fetch(NAME)
    assert (len(server.requests), round(clock.now)) == (3, 6)
    fetch("arxiv:teapot", limit=1)
    assert round(clock.now) == 9


def test_a_refresh_keeps_the_limit_and_warns_of_a_gap(fetch, papers):
    first = fetch(NAME, limit=3)
    assert fetch(NAME, after=first) is None
    assert len(fetch(NAME, after=first, limit=4).records) == 4
    papers[:0] = made_up_papers(1, first=20)
    second = fetch(NAME, after=first)
    assert (identifiers(second.records), second.notes) == (identifiers(papers[:3]), [])
    papers[:0] = made_up_papers(5, first=30)
    assert "may have been missed" in fetch(NAME, after=second).notes[0]


def test_a_page_that_is_empty_by_mistake_is_asked_for_again(server, fetch, papers):
    server.once("/query", None, Answer(body=replies.arxiv_feed([], 0)))
    assert identifiers(fetch(NAME).records) == identifiers(papers)


@pytest.mark.parametrize("answer", [Answer(body=replies.arxiv_feed([], 10)), Answer(500), Answer(406)])
def test_the_pages_before_a_failure_are_kept_as_a_partial_result(server, fetch, papers, answer):
    server.once("/query", None)
    server.always("/query", answer)
    result = fetch(NAME)
    assert identifiers(result.records) == identifiers(papers[:4])
    assert result.degraded and result.notes[0].startswith("the result is partial: the newest 4 of 10")
    server.always("/query", None)
    assert len(fetch(NAME, after=result).records) == 10


def test_throttling_is_waited_out_for_longer_each_time(server, fetch, papers, clock, monkeypatch):
    monkeypatch.setattr(arxiv, "PAUSE", DEFAULT_PAUSE)
    server.once("/query", Answer(406), Answer(429), Answer(406), Answer(429, headers={"Retry-After": "30"}))
    assert len(fetch(NAME, limit=2).records) == 2
    assert round(clock.now) == 3 + 6 + 12 + 30


def test_a_paper_pushed_onto_the_next_page_counts_once(server, fetch, papers):
    server.once("/query", None, Answer(body=replies.arxiv_feed(papers[3:7], 11)))
    assert identifiers(fetch(NAME, limit=8).records) == identifiers(papers[:7])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(400, replies.arxiv_error("no such field")), "rejects the query: no such field"),
        (Answer(200, replies.arxiv_error("no such field")), "rejects the query: no such field"),
        (Answer(200, replies.arxiv_feed([], 0)), "no paper matches"),
        (Answer(200, replies.arxiv_feed(made_up_papers(2), 2)[:-50]), "cut short"),
        (Answer(200, "Rate exceeded."), "not the expected XML"),
        (ERROR_PAGE, "HTML page"),
    ],
)
def test_errors(server, failure, answer, cause):
    server.always("/query", answer)
    assert cause in failure(NAME)


def test_no_request_passes_the_most_that_arxiv_gives(server, fetch, papers, monkeypatch):
    assert arxiv.MOST_PAPERS == 10_000
    monkeypatch.setattr(arxiv, "MOST_PAPERS", 6)
    result = fetch(NAME, limit=30_000)
    assert len(result.records) == 6 and "the most that arXiv gives" in result.notes[0]
    assert max(int(each.query["start"]) + int(each.query["max_results"]) for each in server.requests) == 6


def test_identifiers_are_looked_up_and_not_searched_for(server, fetch, papers):
    fetch("arxiv:2501.00001v2, hep-th/9901001", limit=2)
    assert server.requests[0].query["id_list"] == "2501.00001v2,hep-th/9901001"
    assert "search_query" not in server.requests[0].query


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("teapot cs.lg", "all:teapot AND cat:cs.LG"),
        ('"flow matching" OR au:madeup', 'all:"flow matching" OR au:madeup'),
        ("ti:(tea pot) (a OR b) ANDNOT c", "ti:(tea AND pot) AND (all:a OR all:b) ANDNOT all:c"),
        ("cat:cs.CL+AND+abs:c++", "cat:cs.CL AND abs:c++"),
        ("submittedDate:[202501010000 TO 202502010000]", "submittedDate:[202501010000 TO 202502010000]"),
    ],
)
def test_bare_words_and_categories_get_their_fields(typed, sent):
    assert arxiv.search_query(typed) == sent


def test_recorded_replies(data, server, fetch, failure):
    def recorded(name, status=200):
        server.always("/query", Answer(status, (data / "formats" / f"arxiv-atom--{name}.xml").read_bytes()))

    recorded("query-10")
    assert len(fetch(NAME, limit=10).records) == 10
    recorded("empty")
    assert "no paper matches" in failure(NAME)
    recorded("error-400", 400)
    assert "incorrect id format" in failure(NAME)
