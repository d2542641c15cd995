import pytest

from support.reading import assert_shows, papers, titles_and_problems


def entry(fields):
    (paper,) = papers(f"@article{{key, title = {{Socks}},\n{fields}\n}}")
    return paper


def test_a_volume_of_pmlr():
    (paper,) = papers(r"""
        @Proceedings{SOCKS-2031, booktitle = {Proceedings of Socks}, shortname = {SOCKS}, year = {2031}}
        @InProceedings{example31, title = {{G}aussian Socks in $\ell_2$}, section = {Oral},
          author = {Example, Ada}, openreview = {aB\_12345}, software = {https://github.com/example/so\_cks}}
    """)
    assert_shows(paper, title="Gaussian Socks in ℓ₂", venue="SOCKS", year=2031, decision="Oral")
    assert paper.links == [
        ("https://github.com/example/so_cks", "code"),
        ("https://openreview.net/forum?id=aB_12345", "paper"),
    ]


def test_biblatex():
    (paper,) = papers("""@online{k, title = {Socks}, subtitle = {A Survey}, date = {2031-01-02},
        author = {family=Mock, given=Cy, prefix=van}, eprint = {3101.00001v2}, eprinttype = {arxiv}}""")
    assert_shows(paper, title="Socks: A Survey", authors=["Cy van Mock"], year=2031, venue="arXiv")
    assert paper.records[0].arxiv == "3101.00001"


def test_web_of_science():
    (paper,) = papers(r"""@article{ WOS:0001,
        Title = {{Sorting {[}socks] in
           drawers}}, Year = {{2031}}, Abstract = {{We sort ``socks{''} at 5\%.}},
        DOI = {{10.1234/a\_b}}, Keywords = {{socks; big
           drawers}}}""")
    assert_shows(paper, title="Sorting [socks] in drawers", abstract="We sort “socks” at 5%.", year=2031)
    assert_shows(paper, doi="10.1234/a_b", keywords=["socks", "big drawers"])


def test_strings_and_a_parent_that_follows_its_child():
    first, second = papers("""@string{meet = "Sock "}
        @inproceedings{a, title = meet # {Pairs}, crossref = {Volume}}
        @misc{b, title = {Newts}}
        @proceedings{volume, title = meet # "Meeting", year = 2031}""")
    assert_shows(first, title="Sock Pairs", venue="Sock Meeting", year=2031)
    assert second.title == "Newts"


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        (r"M{\"u}ller, Ada AND Erd\H{o}s, Bo and others", ["Ada Müller", "Bo Erdős"]),
        (r"Mod{\`e}le, Niccol\`o and Mart{\'\i}n, \`Alex", ["Niccolò Modèle", "Àlex Martín"]),
        ("van der Mock, Cy and\n Sample, Jr., Bo", ["Cy van der Mock", "Bo Sample Jr."]),
        ("{Socks and Sons, Ltd} and Ada Example", ["Socks and Sons, Ltd", "Ada Example"]),
        ("Example, A., Sample, B.C.", ["A. Example", "B.C. Sample"]),
        ("Ada Example, Bo Sample, Cy Mock", ["Ada Example", "Bo Sample", "Cy Mock"]),
    ],
)
def test_authors(written, authors):
    assert entry(f"author = {{{written}}}").authors == authors


@pytest.mark.parametrize(
    "abstract",
    [
        r"Sets $\\{a, b\\}$ of socks",
        r"A lone \{ brace",
        r"A lone \\{ brace",
        r"Halves \{a} and {b\}",
        "Ends in a line break \\\\",
        "Ends in a folder C:\\socks\\",
        'A 5" sock, 50% wool, x = 1',
        "We use pass\n@k (see above) and\n@Newt\nthen",
    ],
)
def test_an_abstract_is_kept_as_written(abstract):
    assert_shows(entry(f"abstract = {{{abstract}}}, year = 2031"), source_text=abstract, year=2031)


@pytest.mark.parametrize(
    "text",
    [
        '% mine\n@comment{x}\n@preamble{"y"}\n@misc{a, % why\n title = {A}}\n'
        "%@misc{c, title = {C}}\n@misc{b, title={B}}",
        "@misc{a, title = {A},}@misc{a, title = {B}, title = {C}}",
        "@misc(a, title = {A})\n@misc\n{b, title = {B}}",
        "@misc{title = {A}}\n@misc{b, year = {2031}\n title = {B}}",
        "Scopus\nEXPORT DATE: today\n@ARTICLE{Van Mock 1, title={A}, Funding Text 1={x}}\n@MISC{,title={B}}",
    ],
)
def test_what_people_and_tools_get_away_with(text):
    assert titles_and_problems(text) == ["A", "B"]


def test_bad_entries_are_named_and_the_rest_kept():
    text = """@misc{a, title = {A}}
        @misc{open, title = {Never {closed},
          year = 2031}
        @misc{bare, year = 2031}
        @misc{b, title = {B}}
        misc{lost,
          title = {No At Sign}}"""
    assert titles_and_problems(text, "my.bib") == [
        "A",
        "my.bib:2: the entry open is not closed; check its braces and quotes",
        "my.bib:4: no title, abstract, DOI or link",
        "B",
        "my.bib:6: fields outside any entry; check the @ and the braces",
    ]


def test_a_sort_key_is_no_part_of_a_field():
    [paper] = papers(
        r"""@book{a, title = {{\noopsort{b}}Socks}, author = {Cy {\noopsort{Mock}}van Mock},
        year = "{\noopsort{2030c}}2031"}"""
    )
    assert (paper.title, paper.authors, paper.year) == ("Socks", ["Cy van Mock"], 2031)


def test_a_part_of_a_book_has_the_books_author():
    part, _ = papers("@inbook{a, title={Heels}, crossref={b}}\n@book{b, title={Socks}, author={Ada Example}}")
    assert part.authors == ["Ada Example"]
