import pytest

from paperdeck.search import Library
from support.queries import empty_while_typed, offer


@pytest.fixture(scope="module")
def icml(data, tmp_path_factory):
    with Library.open(tmp_path_factory.mktemp("icml")) as library:
        library.add(data / "corpus" / "icml2025.jsonl.gz")
        yield library


def test_a_title_or_an_abstract_puts_its_paper_first(icml):
    assert [paper for paper in icml.search()[::30] if icml.search(paper.title)[:1] != [paper]] == []
    assert [paper for paper in icml.search()[::500] if icml.search(paper.source_text)[:1] != [paper]] == []


def test_a_method_name_puts_its_paper_first(icml):
    named = [(paper.title.partition(": ")[0], paper) for paper in icml.search()[::4]]
    named = [(name, paper) for name, paper in named if " " not in name and name != "Position"]
    assert len(named) > 150
    assert [name for name, _ in named if name.lower() not in icml.search(name)[0].title.lower()] == []


def test_lora_prefers_papers_about_it(icml):
    for paper in icml.search("lora")[:10]:
        assert "lora" in paper.title.lower() or "low rank" in paper.title.lower().replace("-", " ")


def test_titles_and_authors_never_flash_empty(icml):
    for paper in icml.search()[::400]:
        for query in (paper.title, f'author:"{paper.authors[0]}"'):
            assert empty_while_typed(icml, query) == []


@pytest.mark.parametrize("query", ["gnn", "large language model", "finetuning", "optimisation", "scholkopf"])
def test_every_match_has_a_marked_reason(icml, query):
    results = icml.search(query)
    assert results
    for paper in results[-40:]:
        texts = [
            ("title", paper.title),
            ("abstract", paper.abstract),
            *(("author", a) for a in paper.authors),
        ]
        assert any(results.highlights.spans(*text) for text in texts), paper


@pytest.mark.parametrize(
    ("typo", "meant"), [("difusion", "diffusion"), ("reinforcment lerning", "reinforcement learning")]
)
def test_typos(icml, typo, meant):
    assert list(offer(icml, typo).results.numbers) == list(icml.search(meant).numbers)
