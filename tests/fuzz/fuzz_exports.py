"""Every export of whatever a file gives, sessions and facts included."""

import csv
import io
import json

import bibtexparser
from fuzz import fuzz_formats
from icalendar import Calendar

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.export import FORMATS
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record
from support.exports import exported
from support.facts import copilot, event
from support.reading import assert_safe, items
from support.samples import SAMPLES

LONGEST = 1200
WORDS = [*fuzz_formats.WORDS, "\\r", "\\n", "\\\\", "{", "}", "%", "#", "@", "END:VEVENT"]
SEEDS = [
    json.dumps([event(1, "Poster Session 1", 15, "E-12", abstract="We sort socks.")]).encode(),
    json.dumps([copilot(1, "6;8", abstract="We sort $n^2$ socks.")]).encode(),
    b"title,authors,session,start,end,room,board,mood\nSocks,A Mock,Tues 1,2031-07-15 11:00,,A,1,ok\n",
    SAMPLES["bibtex"].encode(),
    SAMPLES["ris"].encode(),
]


def check(data):
    try:
        records = [item for item in items(data.decode(errors="ignore")) if isinstance(item, Record)]
    except SourceError:
        return
    papers = [Paper(f"p{number}", [record]) for number, record in enumerate(records[:2])]
    marks = Marks(starred=True, note=records[0].abstract if records else "")
    texts = {}
    for name in FORMATS:
        texts[name], warnings = exported(name, *papers, marks=marks)
        assert_safe(*warnings)
        if name != "jsonl":  # It holds the source's own text.
            assert_safe(*texts[name].replace("\r\n", "\n").split("\n"))
    assert len([json.loads(line) for line in texts["jsonl"].split("\n")[:-1]]) == len(papers)
    assert len(list(csv.DictReader(io.StringIO(texts["csv"])))) == len(papers)
    assert texts["ris"].count("\nER  - \n") == len(papers)
    for name in ("bibtex", "biblatex"):
        library = bibtexparser.parse_string(texts[name])
        assert len(library.entries) == len(library.blocks) == len(papers), texts[name]
    for session in Calendar.from_ical(texts["ics"]).subcomponents:
        assert session.name == "VEVENT" and not session.errors and session.start <= session.end
