import gzip
import re

import pytest

from support.reading import papers
from support.samples import EXPECTED, SAMPLES, essentials

WAYS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last line ending": str.rstrip,
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in two members": lambda text: gzip.compress(text[:50].encode()) + gzip.compress(text[50:].encode()),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("format", SAMPLES)
def test_however_it_is_saved(format, way):
    assert essentials(papers(WAYS[way](SAMPLES[format]))) == EXPECTED


@pytest.mark.parametrize("name", ["list.txt", "list.csv", "list.bib", "list.json.gz"])
def test_the_content_decides_the_format(name):
    for sample in SAMPLES.values():
        assert essentials(papers(sample, name)) == EXPECTED


@pytest.mark.parametrize("format", ["jsonl", "json", "csv", "bibtex", "ris", "medline", "endnote"])
def test_files_joined_end_to_end(format):
    assert essentials(papers(SAMPLES[format].encode("utf-8-sig") * 2)) == EXPECTED * 2


@pytest.mark.parametrize("format", ["ris", "medline", "endnote", "web_of_science", "ovid", "refworks"])
def test_tags_copied_from_a_web_page(format):
    text = re.sub(r"(?m)^.{1,6}", lambda tag: tag[0].replace(" ", "\xa0"), SAMPLES[format])
    assert essentials(papers(text)) == EXPECTED


def test_a_blank_line_inside_a_markdown_table():
    assert essentials(papers(SAMPLES["markdown_table"].replace("\n| Count", "\n\n| Count"))) == EXPECTED


def test_a_character_across_two_chunks_survives():
    abstract = "é🧦" * 40_000
    assert papers(f"title,abstract\nSocks,{abstract}\n")[0].abstract == abstract


def test_a_nul_after_a_text_is_dropped():
    assert essentials(papers(SAMPLES["labelled"].replace("works.", "works.\0"))) == EXPECTED
