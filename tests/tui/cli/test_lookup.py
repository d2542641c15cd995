import pytest

from paperdeck.search import Library
from support import venue_replies as replies
from support.papers import write_papers
from support.venue_server import Answer, made_up_papers


@pytest.fixture
def add(cli, tmp_path):
    def run(arxiv=(), dois=(), others=()):
        rows = [{"title": "", "arxiv": each} for each in arxiv] + [
            {"title": "", "doi": each} for each in dois
        ]
        assert cli("add", str(write_papers(tmp_path / "ids.jsonl", [*rows, *others]))).status == 0

    return run


def found(cli, query=""):
    return cli("search", query, "--format", "jsonl").rows


def test_bare_identifiers_are_filled_in_and_keep_their_ids_and_marks(cli, server, add):
    papers = made_up_papers(3)
    server.arxiv, server.crossref = papers[:2], papers[2:]
    add(
        [papers[0].arxiv],
        [f"10.48550/arXiv.{papers[1].arxiv}", papers[2].doi],
        [{"title": "T", "doi": "10.5555/t"}],
    )
    ids = [row["id"] for row in found(cli)]
    cli("mark", ids[2], "--star")
    assert server.requests == []
    assert cli("lookup") == (0, "", "filled in 3 of 3 papers\n")
    rows = found(cli)
    assert [row["id"] for row in rows] == ids
    assert [(row["title"], tuple(row["authors"])) for row in rows[:3]] == [
        (p.title, p.authors) for p in papers
    ]
    [starred] = found(cli, "is:starred t3")
    assert (starred["venue"], starred["year"]) == ("Journal of Teapots", 2024)
    assert starred["abstract"].startswith("We weigh 3")
    assert cli("lookup") == (0, "", "no paper is known only by a DOI or an arXiv id\n")
    assert len(server.requests) == 2


def test_each_failure_is_named_and_the_rest_goes_on(cli, server, add):
    papers = made_up_papers(5)
    server.arxiv, server.crossref = papers[1:2], [papers[4]._replace(abstract="")]
    add(["2513.99999", papers[0].arxiv, papers[1].arxiv], [paper.doi for paper in papers[2:]])
    server.once("/query", *[Answer(400, replies.arxiv_error("incorrect id format"))] * 2)
    server.always(papers[2].doi, Answer(500))
    status, _, err = cli("lookup")
    assert status == 1
    for line in (
        "arXiv:2513.99999: arXiv rejects the query: incorrect id format",
        f"arXiv:{papers[0].arxiv}: arXiv has no such paper",
        "500 Internal Server Error",
        f"{papers[3].doi}: Crossref has no such DOI",
        "filled in 2 of 6 papers, 1 with no abstract",
    ):
        assert line in err


def test_an_interrupted_lookup_keeps_what_came_and_a_query_narrows_it(cli, server, add, home):
    server.crossref = papers = made_up_papers(4)
    add(dois=[paper.doi for paper in papers])

    def interrupt(activity, done, total):
        if (activity, done) == ("Asking Crossref", 2):
            raise KeyboardInterrupt

    with Library.open(home, progress=interrupt) as library, pytest.raises(KeyboardInterrupt):
        library.lookup()
    assert len(found(cli, "pretend")) == 2
    cli("mark", found(cli)[3]["id"], "--star")
    assert cli("lookup", "is:starred").err == "filled in 1 of 1 paper\n"
    assert not server.asked(papers[2].doi)
