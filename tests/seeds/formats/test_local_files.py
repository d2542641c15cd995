import pytest

from paperdeck.seeds.export import FORMATS
from support.exports import exported
from support.reading import papers


@pytest.mark.parametrize(
    ("field", "paths"),
    [
        ("socks.pdf", ["socks.pdf"]),
        (":a/socks.pdf:PDF;:notes.txt:Text;Extra:b c.PDF:PDF", ["a/socks.pdf", "b c.PDF"]),
        ("/a/socks.pdf;/a/page.html;/a/b.pdf", ["/a/socks.pdf", "/a/b.pdf"]),
        (r"Full Text:C\:\\Zotero\\a\;b.pdf:application/pdf", [r"C:\Zotero\a;b.pdf"]),
        (r"Socks\: a Study:files/1/a.pdf:application/pdf", ["files/1/a.pdf"]),
        (r":C$\backslash$:/Ada/M{\"{u}}ster{\_}1; socks.pdf:pdf", ["C:/Ada/Müster_1; socks.pdf"]),
        (r"C:\papers\_new\socks.pdf", [r"C:\papers\_new\socks.pdf"]),
        (r":C:\papers\socks.pdf:PDF", [r"C:\papers\socks.pdf"]),
        (r"\\server\papers\socks.pdf", [r"\\server\papers\socks.pdf"]),
        (r":a.pdf:PDF:https\://example.org/a.pdf", ["a.pdf"]),
        (r":https\://example.org/a.pdf:PDF;https://example.org/b.pdf", None),
    ],
)
def test_a_bibtex_file_field(field, paths):
    (paper,) = papers(f"@misc{{a, title = {{Socks}}, file = {{{field}}}}}")
    assert paper.records[0].more.get("files") == paths


def test_ris_names_files_which_no_export_repeats():
    links = ["file:///C:/my%20own/a.pdf", "file:///own/b.pdf", "own/c.pdf", "internal-pdf://1/own.pdf"]
    lines = "".join(f"L1  - {link}\n" for link in [*links, "https://example.org/d.pdf"])
    (paper,) = papers(f"TY  - JOUR\nTI  - Socks\n{lines}ER  - \n")
    assert paper.records[0].more["files"] == ["C:/my own/a.pdf", "/own/b.pdf", "own/c.pdf"]
    assert paper.pdf == "https://example.org/d.pdf"
    formats = FORMATS.keys() - {"ics"}  # a calendar needs sessions
    assert [format for format in formats if "own/" in exported(format, paper)[0]] == []
