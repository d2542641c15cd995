import pytest

from paperdeck.search import Library
from support.papers import write_papers


@pytest.mark.parametrize("second_file", ["list", "other"])
@pytest.mark.parametrize(
    ("first", "second", "papers"),
    [
        ("SockNet", "SockNet++", 2),
        ("C", "C#", 2),
        ("C++", "C#", 2),
        ("SockNet$^{++}$", "SockNet++", 1),
        (r"{C}\#", "C#", 1),
        ("CD4+", "CD4", 1),
    ],
)
def test_a_sign_makes_another_name(home, tmp_path, second_file, first, second, papers):
    row = {"authors": ["Ada Example"], "year": 2031}
    with Library.open(home) as library:
        library.add(write_papers(tmp_path / "list.jsonl", [row | {"title": f"Sorting Socks with {first}"}]))
        marked = library.search()[0]
        library.mark(marked.id, note="mine")
        library.add(
            write_papers(tmp_path / f"{second_file}.jsonl", [row | {"title": f"Sorting Socks with {second}"}])
        )
        assert len(library.search()) == papers
        if papers > 1:
            assert [paper.title for paper in library.search("has:note")] == [marked.title]
