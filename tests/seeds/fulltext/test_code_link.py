"""The code link is the authors' own repository."""

import pytest

from paperdeck.seeds.fulltext.code_link import CodeLink, find_code_link
from paperdeck.seeds.fulltext.model import Block, FullText
from support.pdfs import PROSE, Sheet

URL = "https://github.com/lakelab/drift"


def found(*blocks):
    return find_code_link(FullText(blocks, 9), "Glow: Lanterns on Still Water", ["Ada Example"])


@pytest.mark.parametrize(
    "sentence",
    [
        f"Our code is available at {URL}.",
        f"Code: {URL}",
        f"We release our implementation ({URL}).",
        f"Scripts to reproduce the experiments are at {URL}.",
        f"Our code is available at {URL}, and builds on earlier work.",
        "The source code can be found at github.com/lakelab/drift.",
    ],
)
def test_an_offer_of_code_is_found_with_its_sentence(sentence):
    assert found(Block("paragraph", f"It works. {sentence} It is quick.", 5)).url == URL
    assert sentence in found(Block("paragraph", sentence, 5)).sentence


@pytest.mark.parametrize(
    "sentence",
    [
        f"We use the implementation available at {URL}.",
        f"For the baseline, the code is available at {URL}.",
        f"Our implementation is based on {URL}.",
        f"Their code can be found at {URL}.",
        f"The code of Sample et al. is available at {URL}.",
        f"The dataset is available at {URL}.",
        f"The models are trained with the open-source library Drift ({URL}).",
        f"We implement our method in Drift, a library available at {URL}.",
        f"See {URL}.",
        "Our code is available at https://github.com/lakelab.",
    ],
)
def test_someone_elses_repository_is_not_the_papers(sentence):
    assert found(Block("paragraph", sentence, 5)) is None


def test_a_reference_is_never_the_papers_code():
    assert found(Block("reference", f"Ada Example. Code is available at {URL}.", 9)) is None


@pytest.mark.parametrize("url", ["https://github.com/adaexample/x", "https://github.com/lakelab/glow"])
def test_an_authors_or_the_titles_name_is_enough(url):
    assert found(Block("paragraph", f"See {url}.", 5)).url == url


def test_a_footnote_is_judged_by_the_sentence_that_carries_its_mark():
    assert found(
        Block("paragraph", "We use the code of others.¹ The code is available². It is short.", 5),
        Block("footnote", "¹https://github.com/other/thing", 5),
        Block("footnote", f"2. {URL}", 5),
    ) == CodeLink(URL, f"The code is available². 2. {URL}", 5)


def test_an_address_that_is_only_a_link_is_found(read):
    sheet = Sheet().text(72, 100, "Our code is available here.").link(162, 100, 18, URL)
    sheet.lines(72, 130, [PROSE[:100]] * 3)
    assert find_code_link(read([sheet])) == CodeLink(URL, "Our code is available here.", 1)
