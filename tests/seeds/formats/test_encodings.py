import gzip
import random

import pytest

from paperdeck.seeds.text.decoding import decode_text
from support.reading import notes, papers, refusal

BLOCK = 1 << 16
PLAIN = "title,abstract\n" + f"Socks,{'Plain words about socks. ' * 40}\n" * 300


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        *(("cp1252", title) for title in ("Café", "Müller", "naïve", "André", "Weiß", "it’s", "1–2", "10µm")),
        ("gbk", "基于深度学习的袜子分类研究"),
        ("big5", "基於深度學習的襪子分類研究"),
        ("cp932", "深層学習による靴下の分類について"),
        ("cp949", "양말 분류를 위한 심층 학습"),
        (
            "cp1251",
            "Глубокое обучение для носков: как найти пару в темноте и не потерять при этом ни одного носка",
        ),
        *((encoding, "Socks") for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_short_file(encoding, title):
    text = f"title,year\n{title},2031\n"
    assert decode_text(text.encode(encoding)) == text
    assert papers(text.encode(encoding))[0].title == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_only_accent_comes_late(encoding, pack):
    text = f"{PLAIN}Café,Warm\n"
    assert papers(pack(text.encode(encoding)))[-1].title == "Café"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["Café", "Café\n", f"{PLAIN}Café\n"], ids=range(3))
def test_the_only_accent_ends_the_file(text):
    assert decode_text(text.encode("cp1252")) == text


def test_xml_from_windows_that_calls_itself_latin_1():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?><title>“Café”</title>'
    assert decode_text(text.encode("cp1252")) == text


def test_the_only_accent_lies_across_two_blocks():
    abstract = "x" * (BLOCK - len("title,abstract\nSocks,") - 1) + "é"
    assert papers(f"title,abstract\nSocks,{abstract}\n")[0].abstract == abstract


@pytest.mark.parametrize("padding", [0, 3 * BLOCK])
@pytest.mark.parametrize(
    ("encoding", "title"), [("iso-8859-2", "Łódź"), ("windows-1257", "Ķēde"), ("windows-1252", "Café")]
)
def test_xml_in_the_encoding_that_it_declares(encoding, title, padding):
    entry = f"<entry><title>{title}</title></entry>"
    text = f'<?xml version="1.0" encoding="{encoding}"?><feed>{" " * padding}{entry}</feed>'
    assert papers(text.encode(encoding))[0].title == title


@pytest.mark.parametrize("text", ["BM25 for cafés", "ID3 – trees", "\x1b[1mSocks\x1b[0m", ""])
def test_text_that_resembles_a_binary_file(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize(
    "content", [random.Random(1).randbytes(5000), bytes(5000), b"\1\2\3socks" * 99], ids=range(3)
)
def test_binary_data_is_refused(content):
    assert "a binary file" in refusal(content)


def test_a_byte_that_cannot_be_decoded_is_named_and_not_replaced():
    content = PLAIN.replace("Socks", "Café", 1).encode() + "Café,Warm\n".encode("cp1252")
    assert "line 302 cannot be decoded" in refusal(content)


def test_entries_pasted_together_from_utf_8_and_cp1252():
    content = "@misc{a, title={“Socks” – Größe}}\n".encode() + "@misc{b, title={Café}}\n".encode("cp1252")
    content += b"@misc{c, title={Plain words about socks and how to sort them}}\n"
    assert [paper.title for paper in papers(content)][:2] == ["“Socks” – Größe", "Café"]
    assert "not all UTF-8" in notes(content)[0]


@pytest.mark.parametrize(
    ("encoding", "count"), [("utf-8", 0), ("utf-16", 0), ("cp1250", 1), ("mac-roman", 1)]
)
def test_a_code_page_is_never_guessed_in_silence(encoding, count):
    assert len(notes("title,year\nCafé,2031\n".encode(encoding))) == count
