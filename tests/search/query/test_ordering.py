"""A long list is ordered a part at a time, and must read exactly as if it had been ordered whole."""

import numpy as np
import pytest

from paperdeck.search import Library
from paperdeck.search.query import ordering
from support.papers import made_up, write_papers
from support.queries import library_of

SEARCHES = [
    ("b", "match"),
    ("ba* OR year:2021", "match"),  # Some match with no score.
    ("twin", "match"),  # Many tie.
    ("year:2021-", "year"),
    ("b", "title"),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Its source order is not the order of its papers' numbers."""
    folder = tmp_path_factory.mktemp("ordering")
    rows = [made_up(n, year=2020 + n % 4, keywords=["twin"] if n % 3 else []) for n in range(120)]
    with library_of(folder, rows) as library:
        library.add(write_papers(folder / "shelf.jsonl", rows[::-1]))
        library.mark(*(paper.id for paper in library.search()[::7]), starred=True)
        yield library


@pytest.mark.parametrize(("query", "sort"), SEARCHES)
def test_a_long_list_reads_like_a_short_one(library, monkeypatch, query, sort):
    short = library.search(query, sort=sort)
    expected = short.numbers.tolist()
    monkeypatch.setattr(ordering, "LONG_LIST", 1)
    monkeypatch.setattr(ordering, "FIRST_ROWS", 3)
    long = library.search(query, sort=sort)
    assert isinstance(long.numbers, ordering.LongList)
    assert (long[:3], long[2], len(long), long.tally()) == (short[:3], short[2], len(short), short.tally())
    assert [long.position(number) for number in range(125)] == list(map(short.position, range(125)))
    assert "_whole" not in vars(long.numbers)
    for rows in (slice(2, 30), slice(-4, None), slice(2, None, -1), slice(None, 500)):
        assert list(long.numbers[rows]) == expected[rows]
    assert [long.numbers[row] for row in range(-1, len(long))] == [expected[-1], *expected]
    assert list(long.numbers) == np.arange(125)[long.numbers].tolist() == expected


def test_ties_are_in_source_order(library):
    in_source_order = library.search("year:2023", sort="source")
    assert library.search(sort="year")[:30] == list(in_source_order)
    assert list(in_source_order.numbers) == sorted(in_source_order.numbers, reverse=True)


def test_titles_that_start_alike_sort_by_the_rest(tmp_path):
    stems = ["jam", "jam jars", "jam jars of the northern", "jam jars of the northern shelf", "plum jam jars"]
    titles = [f"{stem}{end}" for end in ("z", "", " b", "a") for stem in stems]
    with Library.open(tmp_path / "home") as library:
        for part in (0, 1):
            library.add(
                write_papers(tmp_path / f"{part}.jsonl", [{"title": title} for title in titles[part::2]])
            )
        assert [paper.title for paper in library.search(sort="title")] == sorted(titles)
