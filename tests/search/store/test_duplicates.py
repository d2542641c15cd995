"""Duplicates as catalogues export them, and ids that do not belong to one paper."""

import pytest

from support.papers import made_up, many

HEADER = "title,author,year,journal,volume,number,pages\n"
SOCKS = "Sorting Socks in the Dark with Few Labels"
CHAPTER = (
    "@incollection{%s, title={%s}, author={Ada Example}, booktitle={The Sock Book},"
    " doi={10.5555/sockbook}, year=2020, pages={%s}}\n"
)
FILES = {
    "ovid-suffix.csv": (
        f'{HEADER}{SOCKS},"Example, A.",2008,Laundry Letters,6,1,96-100\n'
        f'{SOCKS}. [Review] [23 refs],"Example, A.",2008,Laundry Letters,6,1,96-100\n'
        'Counting Spoons in Crowded Drawers,"Muster, C.",2010,Drawer Weekly,7,2,73-76\n'
        'Counting Spoons in Crowded Drawers. [German],"Muster, C.",2010,Drawer Weekly,7,2,73-76\n'
    ),
    "two-journals.csv": (
        f'{HEADER}{SOCKS},"Example, A. and Sample, B.",2011,Laundry Letters,26,2,2085-2088\n'
        f'{SOCKS},"Example, A. and Muster, C.",2010,Drawer Weekly,140,1,14S\n'
    ),
    "chapters-one-doi.bib": (
        CHAPTER % ("c1", SOCKS, "1--10") + CHAPTER % ("c2", "Folding Towels by Gradient Descent", "11--30")
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_an_export_holds_two_papers(library, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    list(library.importer.add(tmp_path / name))
    assert len(library.search()) == 2


@pytest.mark.parametrize(
    "shared",
    [{"openreview": "pending"}, {"openreview": "aB3xQ9zK1p"}, {"arxiv": "2501.00001"}, {"doi": "10.5555/a"}],
    ids=str,
)
@pytest.mark.parametrize("fields", [["title"], ["abstract"], ["title", "authors"]], ids=str)
def test_an_id_that_unrelated_rows_share_unites_none(put, shared, fields):
    rows = [{field: row[field] for field in fields} | shared for row in many(3, authors=["Ada Example"])]
    assert len(put("rows", rows)) == 3


def test_a_books_doi_does_not_keep_a_chapter_from_its_own(put):
    [own] = put("own", [made_up(1, doi="10.5555/book.1")])
    assert own in put("book", many(3, doi="10.5555/book"))


def test_a_renamed_preprint_joins_its_paper_in_one_list(put):
    shared = {"arxiv": "2501.00001", "authors": ["Ada Example"]}
    assert len(put("both", many(2, **shared))) == 1


def test_a_preprint_does_not_unite_a_conference_paper_with_its_journal_version(put):
    venues = [("arXiv", 2023), ("Conference on Socks", 2024), ("Journal of Laundry", 2025)]
    assert len(put("all", [made_up(1, venue=venue, year=year, url=None) for venue, year in venues])) == 2
