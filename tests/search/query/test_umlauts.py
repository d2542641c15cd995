import pytest

from support.queries import library_of

CITY, BEETLE, POT = "Socks in Düsseldorf Laundries", "Spoons of Koeln at Night", "A Pot on the Straße"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    rows = [
        {"title": CITY, "authors": ["Jörg Möller-Beispiel", "Åsa Prøve"]},
        {"title": BEETLE, "authors": ["Ada Kaefer", "Bo Aaberg"]},
        {"title": POT, "authors": ["Cy Muster"]},
    ]
    with library_of(tmp_path_factory.mktemp("umlauts"), rows) as library:
        yield library


@pytest.mark.parametrize(
    ("title", "queries"),
    [
        (CITY, ["Duesseldorf", "Dusseldorf", "DÜSSELDORF", '"in Duesseldorf laundries"', "Aasa", "Proeve"]),
        (CITY, ["duess*", "due*", 'author:"Joerg Moeller"', "Moeller-Beispiel"]),
        (BEETLE, ["Käfer", "Ka\u0308fer", "kä*", "author:Åberg", "Köln", "Køln", '"of Köln at"']),
        (POT, ["strasse", "Straße"]),
    ],
)
def test_either_spelling_finds_the_other(library, title, queries):
    found = {query: [paper.title for paper in library.search(query)] for query in queries}
    assert found == {query: [title] for query in queries}


@pytest.mark.parametrize("query", ["poet", '"a poet on"', "Muester", "Kafer"])
def test_two_letters_stand_only_for_an_umlaut(library, query):
    assert list(library.search(query)) == []


@pytest.mark.parametrize(
    ("query", "title", "marked"),
    [("Duess*", CITY, "Düsseldorf"), ("Kö*", BEETLE, "Koeln"), ('"in duesseldorf"', CITY, "in Düsseldorf")],
)
def test_the_other_spelling_is_highlighted(library, query, title, marked):
    results = library.searcher().engine.search(query, "all", "match", library.library_state.scope())
    assert [title[start:end] for start, end in results.highlights.spans("title", title)] == [marked]
