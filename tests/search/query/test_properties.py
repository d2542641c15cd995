import random

import pytest

from paperdeck.search import Library
from support.papers import SHELF
from support.queries import PIECES, check_query, empty_while_typed, shelf_ids

OPERATOR_QUERIES = [
    "jamnet -plums has:code year:2022-2025",
    "(teapot OR spoons) title:counting",
    "flow NOT socks venue:fake is:read",
    'matching -"flow matching" abstract:laundry',
    'teapot tag:reading author:"Schölbrück, Bram" source:shelf',
    "optim* AND flow -(teapot OR marmalade)",
    "graph neural networks custard",
    "year:2023 graph neural networks",
    "author:marzipan gnn",
    "title:gnn",
    "year:1999 matrix",
    "year:2024 regularization behavior",
    "year:2023 analyse behaviour",
    "year:1999 fine-tuning",
    "regularisation custard",
    "finetuning biscuits",
    "https://github.com/example/teapot",
    "https://doi.org/10.5555/pantry",
    'note:"the baselines"',
]


def texts(seed, count):
    chance = random.Random(seed)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 9))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(4))
def test_no_text_raises(shelf, seed):
    for query in texts(seed, 150):
        check_query(shelf, query)


@pytest.mark.parametrize("piece", ["(", "-", "NOT ", "a OR ", "title:", '"a', "-(a ", "a-", "*", "~", "é"])
def test_no_long_text_raises(shelf, piece):
    check_query(shelf, piece * 1100)


def test_no_text_raises_in_an_empty_library():
    with Library.open() as library:
        for query in texts(9, 150):
            check_query(library, query)


def test_a_query_and_its_negation_share_out_the_library(shelf):
    words = ["graph", "gnn", '"flow matching"', "has:code", "year:2024", "author:ada", "optim*", "is:read"]
    chance = random.Random(0)

    def group(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(["", "", "-"]) + chance.choice(words)
        return f"({group(depth - 1)}{chance.choice([' ', ' OR '])}{group(depth - 1)})"

    for query in (group(3) for _ in range(100)):
        both = [*shelf.search(f"({query} ) ").numbers, *shelf.search(f"-({query} ) ").numbers]
        assert sorted(both) == sorted(shelf.search().numbers), query


def test_the_list_is_never_empty_on_the_way_to_a_match(shelf):
    queries = [*OPERATOR_QUERIES, f"like:{shelf_ids(shelf)['method']}"]
    for row in SHELF.values():
        queries += [row["title"], row["authors"][0], f'author:"{row["authors"][-1]}"']
    assert [text for query in queries for text in empty_while_typed(shelf, query)] == []
    assert all(map(shelf.search, queries))
