import numpy as np
import pytest

from paperdeck.search.discover.similar.terms import terms_of
from paperdeck.search.discover.vocabulary import word_keys
from support.papers import made_up, many, titles


def test_the_same_subject_comes_first_without_the_paper_itself(library):
    model = library.search("title:teapot")[0]
    found = library.similar(model.id)
    assert all(title.startswith("Teapot") for title in titles(found[:29]))
    assert model not in list(found)


def test_it_combines_with_filters_and_keeps_its_order(library):
    model = library.search("title:kite")[0]
    wanted = [paper for paper in library.similar(model.id) if paper.year == 2023]
    assert len(wanted) >= 9
    assert list(library.search(f"like:{model.id} year:2023")) == wanted


def test_a_near_copy_comes_first_and_hides_no_other(library, library_of):
    model = library.search("title:jam")[0]
    library_of([made_up(900, title="Once More", abstract=" ".join(model.abstract.split()[::-1]))])
    found = titles(library.similar(model.id))
    assert found[0] == "Once More"
    assert sum(title.startswith("Jam") for title in found) == 29


def test_shared_terms_are_phrases_as_the_paper_spells_them(library_of):
    one = made_up(1, abstract="We propose the finetuning of a custard policy, by whisk.")
    other = made_up(2, abstract="Custard policies are what we propose; the whisk needs fine-tuning.")
    library = library_of([one, other, *many(10, start=10)])
    found = library.similar(library.search()[0].id)
    shared = found.reason(int(found.numbers[0])).removeprefix("Shares: ").split(", ")
    assert sorted(shared) == ["custard policies", "fine-tuning", "whisk"]


@pytest.mark.parametrize("others", [[], [{"title": "The Of And"}], [{"title": "Unrelated Spoons"}]])
def test_a_paper_with_nothing_in_common_has_no_neighbours(library_of, others):
    library = library_of([{"title": "The Lonely Teapot"}, *others])
    assert [len(library.similar(paper.id)) for paper in library.search()] == [0] * (1 + len(others))


def test_two_papers_are_enough(library_of):
    library = library_of([{"title": "The Lonely Teapot"}, {"title": "Teapots Abroad"}])
    assert titles(library.similar(library.search()[0].id)) == ["Teapots Abroad"]


def test_products_equal_those_of_the_dense_matrix(library):
    rows = terms_of(library.searcher().corpus).rows(np.array(library.search().numbers), wording=True)
    dense = np.zeros((rows.size, rows.features.max() + 1))
    dense[rows.owners, rows.features] = rows.weights
    assert np.allclose(rows.products(), dense @ dense.T * (1 - np.eye(rows.size)), atol=1e-5)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        *(
            (*pair.split(), True)
            for pair in ["model models", "policy policies", "class classes", "cache caches"]
        ),
        *((*pair.split(), False) for pair in ["plan plane", "dense den", "theme them", "loss los", "is i"]),
    ],
)
def test_only_a_word_and_its_plural_share_a_key(one, other, same):
    keys = word_keys(np.array([one, other], "S"))
    assert (keys[0] == keys[1]) == same
