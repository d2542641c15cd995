import random

import pytest

from paperdeck.seeds.formats import read_file
from paperdeck.seeds.paper.paper import Paper
from support.exports import differences, exported, paper
from support.markup import PIECES
from support.reading import papers

FORMATS = ["jsonl", "bibtex", "ris", "csv"]
AWKWARD = [
    paper(title=r"$\ell_{1,p}$-Socks in $O(\sqrt{T})$", abstract="One.\n\nTwo at 5\\%:\n- a\n- b"),
    paper(title='"Why Socks?": A & B_c #1', abstract=r"Shown as \textbackslash{}alpha, &amp;lt; and `a*b*`."),
    paper(title="袜 🧦 Modèle", authors=("示 例", "Niccolò Ảo", "Bo Sample Jr.", "Wool, Silk and Co", "Cy")),
    paper(title="=SUM(A1)", abstract="'quoted\nER  - \n@misc{a,", authors=("-Ada Example",)),
    paper(title=None, authors=(), year=None, abstract=r"Code: \url{https://github.com/example/a\_b}."),
    paper(abstract=r"See \url{https://github.com/example/} socks, or https://example.org/so- cks."),
    paper(url="https://example.org/søcks%20a.html", links=(("https://example.org/ü^2", "code"),)),
    paper(
        url="https://example.org/a_b%20c?d=1&e=2#f",
        pdf="https://example.org/a.pdf",
        doi="10.1234/a_b",
        arxiv="3101.00001",
        openreview="aB_12345",
        links=(("https://example.org/code", "code"), ("https://example.org/talk", "video")),
    ),
]


def assert_read_back(format, originals):
    again = papers(exported(format, *originals)[0])
    pairs = list(zip(originals, again, strict=True))
    assert [(one.records, changed) for one, other in pairs if (changed := differences(one, other))] == []
    return again


@pytest.mark.parametrize("second", FORMATS)
@pytest.mark.parametrize("first", FORMATS)
def test_nothing_is_converted_twice(first, second):
    assert_read_back(second, assert_read_back(first, AWKWARD))


@pytest.mark.parametrize("format", FORMATS)
def test_any_markup_reads_back(format):
    chance = random.Random(1)

    def text():
        return f"Socks {''.join(chance.choices(PIECES, k=8))} end"

    assert_read_back(format, [paper(title=text(), abstract=text()) for _ in range(150)])


@pytest.mark.parametrize("format", FORMATS)
def test_keywords_and_decisions_read_back(format):
    (again,) = papers(exported(format, paper(keywords=("wool", "Models, Knitted"), decision="Reject"))[0])
    assert (again.keywords, again.decision, again.venue) == (["wool", "Models, Knitted"], "Reject", "SOCKS")


def test_bibtex_repeats_only_what_latex_cannot_hold():
    assert "exact" not in exported("bibtex", paper(title="Modèle in $O(n^2)$", abstract=r"5\% ≤ ε"))[0]
    assert "exacttitle = {袜 %7B}" in exported("bibtex", paper(title="袜 {"))[0]


@pytest.mark.parametrize("format", FORMATS)
def test_real_papers_read_back(data, format):
    records = list(read_file(data / "corpus" / "icml2025.jsonl.gz"))[::10]
    assert_read_back(format, [Paper("p", [record]) for record in records])
