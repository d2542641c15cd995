import random

import pytest

from paperdeck.search.index.addresses import address_key
from paperdeck.search.index.analysis import analysed, tokens_and_extras, words
from paperdeck.search.index.definitions import acronyms_used, definitions
from paperdeck.search.index.forms import word_forms
from support.queries import PIECES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Schölbrück’s ﬁne Straße, Łódź", "scholbruck s fine strasse lodz"),
        ("C++, C# and a+b", "c++ c# and a b"),
        ("ε-greedy in L² — “so”", "epsilon greedy in l2 so"),
        ("snake_case soft\u00adly", "snake case softly"),
        ("图网", "图 网"),
        ("x" * 30, f"{'x' * 24} {'x' * 6}"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_what_is_indexed_is_what_is_marked():
    chance = random.Random(0)
    for _ in range(2000):
        text = "".join(chance.choices([*PIECES, "-", "-"], k=6))
        tokens, extras = tokens_and_extras(text)
        assert [token.word for token in tokens] == analysed(text).spaced.split(), text
        assert sorted(token.word for token in extras) == sorted(analysed(text).extras), text


@pytest.mark.parametrize(
    "pair",
    ["policy policies", "matrix matrices", "analysis analyses", "colour colors", "modelling modeling"],
)
def test_forms_find_each_other(pair):
    one, other = pair.split()
    assert other in word_forms(one) and one in word_forms(other)


@pytest.mark.parametrize("pair", ["new news", "bia bias", "four for", "prise prize", "transform transformer"])
def test_lookalikes_do_not(pair):
    one, other = pair.split()
    assert other not in word_forms(one) and one not in word_forms(other)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We use jam neural networks (JNNs).", {"jnn": "jam neural networks"}),
        ("A mixture of teapots (MoT), again", {"mot": "mixture of teapots"}),
        ("Low-sugar adaptation (LoSA; see below)", {"losa": "low sugar adaptation"}),
        ("It runs on a toaster (GPU).", {}),
    ],
)
def test_definitions(text, expected):
    assert {short: " ".join(form) for short, form in definitions(text)} == expected


def test_acronyms_have_two_capitals():
    assert acronyms_used("GNNs, mRNA and LoSA-2, but not Jam, A or camelCASE") == {"gnn", "mrna", "losa"}


@pytest.mark.parametrize(
    "addresses",
    [
        "https://arxiv.org/pdf/2401.00001v2.pdf arXiv:2401.00001 2401.00001 arxiv.org/abs/2401.00001/",
        "https://dx.doi.org/10.5555/A doi:10.5555/a 10.5555/a.",
        "https://openreview.net/pdf?id=Ab openreview.net/forum?id=Ab&noteId=c",
    ],
)
def test_one_key_for_each_way_of_writing_an_address(addresses):
    assert len(set(map(address_key, addresses.split()))) == 1
