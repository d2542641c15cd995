from paperdeck.search import Library
from paperdeck.seeds.export.bibtex import cite_key
from support.papers import write_papers


def test_a_key_outlasts_a_change_of_first_author_and_year(tmp_path):
    row = {"title": "Sorting Socks in the Dark", "authors": ["Bo Sample"], "doi": "10.5555/socks"}
    mended = row | {"authors": ["Ada Example", "Bo Sample"]}
    with Library.open(tmp_path / "deck") as library:
        seen = []
        for version in (row, mended, mended | {"year": 2031}):
            library.add(write_papers(tmp_path / "list.jsonl", [version]))
            (paper,) = library.search()
            seen.append((paper.authors[0], paper.year, cite_key(paper)))
    key = f"samplesorting-{paper.id}"
    assert seen == [("Bo Sample", None, key), ("Ada Example", None, key), ("Ada Example", 2031, key)]
