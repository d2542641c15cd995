"""Layout and maths. Each five bytes draw a word, a symbol, a rule, a picture or a link on a page of prose."""

import json
import tempfile
from pathlib import Path

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.fulltext.code_link import find_code_link
from paperdeck.seeds.fulltext.model import FullText
from paperdeck.seeds.fulltext.reading import read_pdf
from paperdeck.seeds.fulltext.render import as_jsonl, as_markdown, as_text
from support.pdfs import BOLD, ITALIC, MONO, PROSE, ROMAN, Sheet, pdf_bytes
from support.reading import assert_safe

TEXTS = [
    *("Abstract", "References", "1 Introduction", "2.1", "A", "Appendix", "Table 1:", "Figure 1: A lantern."),
    *(
        "Algorithm 1",
        "1:",
        "[1]",
        "(1)",
        "1",
        "*",
        "•",
        "=",
        "+",
        "(",
        ")",
        ",",
        ".",
        "-",
        "´",
        "^",
        " ",
        "0.5",
    ),
    *(
        "Ada Example, Bo Sample",
        "Example, A. (2031). Lanterns.",
        "(Example, 2031)",
        "Our code is available at",
    ),
    *(
        "https://github.com/a/",
        "DOI: 10.5555/a",
        "arXiv:3101.00001v1",
        "lan-",
        "max",
        "if",
        "\x1b",
        PROSE[:50],
    ),
]
TEXT_FONTS = [ROMAN, ROMAN, BOLD, ITALIC, MONO]
MATHS_FONTS = ["CMMI10", "CMSY10", "CMEX10", "MSBM10", "CMR10"]
SIZES = [10, 10, 7, 5, 8, 12, 17, 0.1]
FOLDER = tempfile.TemporaryDirectory()

LONGEST = 200
SEEDS = [
    bytes([0, 0, 0, 128, 0, 4, 20, 0, 140, 2, 9, 0, 12, 134, 1, 9, 1, 0, 130, 1]),
    bytes(byte for number in range(len(TEXTS)) for byte in (0, number, number * 7 % 256, 152, number % 2)),
    bytes(
        byte
        for number in range(40)
        for byte in (1 + number % 3, number * 3, number * 5, 120 + number % 17, 8)
    ),
]


def drawn(data):
    """Each step moves a little from the last, so that things meet as they do in a formula or a table."""
    sheets = [Sheet()]
    x, y = 72, sheets[0].lines(72, 200, [PROSE[:50]] * 3)
    for kind, what, style, down, across in zip(*[iter(data)] * 5, strict=False):
        x = 72 if across % 16 == 0 else (x + (across - 16 if across < 64 else across - 160) / 2) % 600
        y = (y + (down - 128) / 2) % 780
        sheet, size = sheets[-1], SIZES[style % 8]
        match kind % 12:
            case 0 | 5 | 6 | 7:
                sheet.text(x, y, TEXTS[what % len(TEXTS)], size, TEXT_FONTS[style // 8 % 5])
            case 1 | 2 | 3:
                sheet.text(x, y, bytes([what % 128]), size, MATHS_FONTS[style // 8 % 5])
            case 4:
                sheet.rule(x, y, what)
            case 8:
                sheet.picture(x, y, what, style)
            case 9:
                sheet.link(x, y, what, (1, 72, 3 * style) if style % 2 else "https://github.com/a/b")
            case 10:
                y = sheet.lines(x, y, [PROSE[:50]] * (what % 3 + 1), size)
            case 11:
                sheets.append(Sheet())
    return sheets


def check(data):
    path = Path(FOLDER.name, "paper.pdf")
    path.write_bytes(pdf_bytes(drawn(data), bookmarks=[("1 Introduction", 1, 100)] if len(data) % 2 else []))
    try:
        paper = read_pdf(path)
    except SourceError:
        return
    assert FullText.from_dict(json.loads(json.dumps(paper.to_dict()))) == paper
    assert_safe(paper.title, paper.doi, *paper.authors, *paper.abstract.split("\n"))
    for block in paper.blocks:
        assert block.text.strip() and 1 <= block.page <= paper.pages, block
        assert_safe(*block.text.split("\n") if block.kind in ("table", "equation") else [block.text])
        assert all(0 <= start <= end <= len(block.text) for start, end, _ in block.styles + block.citations)
        assert all(paper.blocks[citation.reference].kind == "reference" for citation in block.citations)
    assert all(0 <= link.start <= link.end <= len(paper.blocks[link.block].text) for link in paper.links)
    assert as_jsonl(paper).count("\n") == len(paper.blocks)
    assert_safe(*as_text(paper, 40).split("\n"), *as_markdown(paper).split("\n"))
    find_code_link(paper, paper.title, paper.authors)
