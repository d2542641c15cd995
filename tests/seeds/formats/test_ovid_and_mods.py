import pytest

from support.reading import assert_shows, papers

LABELLED = """<1>
Author
  van Example, Ada MD, PhD *;  Sample, Bo C. 1,2,+
Title
  Sorting Socks.[Article]
Source
  Laundry Letters. 1999(3):2001-2009, March 2014.
Abstract
  Socks are hard
  to sort.
Author Keywords
  wool;  odd socks
DOI Number
  10.5555/socks
"""
TAGGED = """<1. >
AU  - van Example, Ada Ph.D., FACSM
AU  - Sample, Bo C. MPH 1
TI  - Sorting Socks.  [Case Report]
SO  - Laundry Letters May/June 2014;58(6):1-9
AB  - Socks are hard
      to sort.
KW  - wool;  odd socks
DI  - 10.5555/socks
"""
MODS = """<modsCollection xmlns="http://www.loc.gov/mods/v3"><mods ID="socks14">
<titleInfo type="abbreviated"><title>Socks</title></titleInfo>
<titleInfo><nonSort>The</nonSort><title>Sock</title><subTitle>A Study</subTitle></titleInfo>
<name><namePart>Example, Ada,</namePart><namePart type="date">1990-</namePart></name>
<name><namePart>Probe, Di</namePart><role><roleTerm>translator</roleTerm></role></name>
<relatedItem type="host"><titleInfo><title>Laundry Letters</title></titleInfo>
<name><namePart>Sample, Bo</namePart><role><roleTerm>edt</roleTerm></role></name>
<genre>academic journal</genre><part><date>2014-03</date><detail type="volume"><number>7</number></detail>
<extent unit="page"><start>1</start><end>9</end></extent></part></relatedItem>
<identifier type="doi">10.5555/socks</identifier></mods></modsCollection>
"""


@pytest.mark.parametrize("indent", ["", " "])
@pytest.mark.parametrize("text", [TAGGED, LABELLED], ids=["tagged", "labelled"])
def test_ovid(text, indent):
    (paper,) = papers("".join(indent + line for line in text.splitlines(keepends=True)))
    assert_shows(paper, title="Sorting Socks", authors=["Ada van Example", "Bo C. Sample"], year=2014)
    assert_shows(paper, venue="Laundry Letters", abstract="Socks are hard to sort.", doi="10.5555/socks")
    assert paper.keywords == ["wool", "odd socks"]


def test_mods():
    (paper,) = papers(MODS)
    assert_shows(paper, title="The Sock: A Study", authors=["Ada Example"], year=2014, doi="10.5555/socks")
    details = {"journal": "Laundry Letters", "volume": "7", "pages": "1--9", "editor": "Bo Sample"}
    assert (paper.cite_key, dict(paper.records[0].details)) == ("socks14", details)
