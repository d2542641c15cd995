"""A venue or year that a list states once, and files that only look like lists."""

import gzip

import pytest

from paperdeck.seeds.formats import limits
from support.reading import papers, refusal

SOCKS = {"title": "Sorting Socks"}


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ({"venue": "iclr", "year": "2031", "papers": [SOCKS]}, "list"),
        ({"papers": [SOCKS], "venue": "ICLR", "year": 2031}, "list"),
        ({"stats": {}, "conference": "ICLR 2031", "papers": [SOCKS]}, "list"),
        ({"ICLR 2031": [SOCKS]}, "list"),
        ([SOCKS], "lists/iclr2031.json"),
        ([SOCKS | {"url": "https://iclr.cc/virtual/2031/poster/7"}], "list"),
        ("ICLR 2031 accepted papers,\ntitle,authors\nSorting Socks,Ada Example\n", "list.csv"),
        (
            "@misc{a, title={A}, booktitle={Ninth International Conference on Learning "
            "Representations}, year=2031}",
            "a",
        ),
    ],
)
def test_what_is_said_once_reaches_the_papers(content, name):
    assert [(paper.venue, paper.year) for paper in papers(content, name)] == [("ICLR", 2031)]


def test_weak_or_contradicted_evidence_is_not_used():
    assert papers([SOCKS], "refs-for-iclr2031.json")[0].venue is None
    assert papers({"date": "2031-01-06", "papers": [SOCKS]})[0].year is None
    old, other = papers([SOCKS | {"year": 2019}, SOCKS | {"venue": "Wool"}], "iclr2031.json")
    assert (old.venue, other.year) == (None, None)


def test_a_git_lfs_pointer_is_no_paper():
    assert "git lfs pull" in refusal("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n")


def test_a_quoted_cell_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARS", 100_000)
    assert "line 2: a row is over the limit" in refusal('title,year\n"' + "a line,1\n" * 20_000 + '",1\n')


def test_endless_blank_lines_are_refused():
    assert "blank stretch" in refusal(gzip.compress(b"\n" * 4_000_000, 1))


def test_deep_nesting_under_any_key_is_named():
    assert "nested deeper" in refusal('{"a":' * 150 + '{"title":"A"}' + "}" * 150)
