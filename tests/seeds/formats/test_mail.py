from email.message import EmailMessage

import pytest

from support.reading import assert_shows, papers, refusal, titles_and_problems

LISTING = r"""Submissions to: Laundry
\\
arXiv:3101.00001 (*cross-listing*)
Date: Mon, 6 Jan 2031 20:48:42 GMT   (21kb)

Title: Sorting Socks in the Dark:
  A Study
Authors: Ada M\"uller (1), Bo Sample (2) ((1) Sock University (SU), (2) Wool
  Works)
Categories: cs.AI cs.LG
Comments: 9 pages. Code at
  https://github.com/example/socks.
DOI: 10.5555/socks
\\
  Socks are hard to sort in a café.
\\ ( https://arxiv.org/abs/3101.00001 ,  21kb)
"""
ALERT = """<h3><span>[PDF]</span> <a href="https://scholar.google.com/scholar_url?url=https://example.org/a%3Fb&amp;hl=en"
>Sorting <b>Socks</b> in the Dark</a></h3><div>A Example, B Sample…&nbsp;- Laundry Letters, 2031</div>
<div>Socks are hard <br>to sort …</div><p>This message was sent by Google Scholar.</p>"""


def message(text, html=None, **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Lists <lists@example.org>", "Title: today"
    mail.set_content(text, **options)
    if html:
        mail.add_alternative(html, subtype="html")
    return mail.as_bytes()


@pytest.mark.parametrize(
    "content",
    [
        LISTING,
        "".join(f"> {line}\n" for line in LISTING.splitlines()),
        message(LISTING, cte="base64"),
        message(LISTING, cte="8bit", charset="latin-1").replace(b"\n", b"\r\n"),
        message(LISTING, "<p>Socks</p>", cte="quoted-printable"),
        message(LISTING, cte="quoted-printable").replace(b"\n", b"\r"),
        message(LISTING, cte="quoted-printable").replace(b"\n", b" \n"),
        b"From: lists@example.org\nSubject: today\n\n" + LISTING.encode("cp1252"),
    ],
    ids=["text", "forwarded", "base64", "latin-1", "two parts", "cr", "trailing spaces", "no charset"],
)
def test_arxivs_listing(content):
    [paper] = papers(content)
    assert_shows(paper, title="Sorting Socks in the Dark: A Study", authors=["Ada Müller", "Bo Sample"])
    assert_shows(paper, arxiv="3101.00001", doi="10.5555/socks", code="https://github.com/example/socks")
    assert paper.abstract == "Socks are hard to sort in a café."


def test_a_listing_that_is_cut_short():
    assert "cut short" in titles_and_problems(LISTING + LISTING[:200])[1]


def test_scholars_alerts_in_a_mailbox():
    found = papers((b"From a@example.org Mon Jan  6 2031\n" + message("See the HTML.", ALERT)) * 2)
    assert len(found) == 2
    assert_shows(found[1], title="Sorting Socks in the Dark", authors=["A Example", "B Sample"], year=2031)
    assert_shows(found[1], url="https://example.org/a?b", abstract="Socks are hard to sort …")


def test_an_ordinary_message_gives_no_papers():
    assert "no papers found" in refusal(message("Dear Bo,\n\nlunch is at one.\n\nAda Example\n"))
