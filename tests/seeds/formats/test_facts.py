"""Ratings, counts, affiliations, sessions and a table's other columns, read and exported again."""

import csv
import json
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from paperdeck.seeds.formats import record_from_json
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from support.exports import exported, read_back
from support.facts import copilot, event


def paper_of(*rows):
    return Paper("p1", [record_from_json(row) for row in rows])


@pytest.fixture
def table(tmp_path):
    def read(text, name="own.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return read_back(tmp_path / name)

    return read


def test_paper_copilot_gives_its_facts_and_no_personal_details():
    paper = paper_of(copilot(1, "5;6;10", gs_citation=0, tldr="Socks pair up."))
    assert (paper.rating, paper.ratings, paper.citations, paper.tldr) == (7, [5, 6, 10], 0, "Socks pair up.")
    assert paper.affiliations == ["University of Wool, North", "Sock Labs"]
    assert paper.area == "laundry theory" and paper.area in paper.keywords
    assert "private" not in repr(paper.records) and "F;M" not in repr(paper.records)


def test_unknown_is_not_zero():
    paper = paper_of(copilot(1, ""))
    assert (paper.rating, paper.ratings, paper.citations, paper.tldr) == (None, [], None, None)


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        *(("Rating", cell, "ratings", [7.5]) for cell in ("7,5", "7.5", "7,50", "7.5E+00", "７．５")),
        *(("Rating", cell, "ratings", [6, 8]) for cell in ("6;8", "6, 8", "[6, 8]", "6: fair; 8: accept")),
        ("Rating", "5,6,8", "ratings", [5, 6, 8]),
        ("Rating", "6,125", "rating", 6.125),
        ("Rating", "0", "rating", 0),
        *(
            ("Cited by", cell, "citations", 1234)
            for cell in ("1,234", "1.234", "1 234", "1234.0", "1.234,00")
        ),
        *((column, cell, "facts", []) for column in ("Rating", "Citations") for cell in ("-1", "n/a")),
        ("Affiliation", "Wool College, North; Weft", "affiliations", ["Wool College, North", "Weft"]),
        ("Publish Date", "2025-02-25", "year", 2025),
        ("时间", "2020", "year", 2020),
        ("期刊", "Socks", "venue", "Socks"),
        ("代码链接", "https://github.com/example/socks", "code", "https://github.com/example/socks"),
    ],
)
def test_a_cell_is_read(table, column, cell, field, value):
    [paper] = table(f'Title,{column}\nSorting Socks,"{cell}"\n')
    assert (paper.facts() if field == "facts" else getattr(paper, field), paper.extra) == (value, {})


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        *(("Rating", "4/5"), ("Ratings", "6,8"), ("Citations", "1.2k"), ("Citations", "7,5")),
        *(("Dataset", "SockNet"), ("Status", "to read"), ("Type", "survey"), ("Code", "soon"), ("Why", "0")),
    ],
)
def test_a_cell_that_fills_no_field_is_kept_as_written(table, column, cell):
    [paper] = table(f'#,Title,{column}\n1,Sorting Socks,"{cell}"\n')
    assert (paper.extra, paper.rating, paper.citations) == ({column: cell}, None, None)


@pytest.mark.parametrize(
    ("header", "kept"),
    [
        ("Key,Item Type,Date Added,Library Catalog,Relevant?", ["Relevant?"]),
        ("EID,Source title,Funding Text 1,Correspondence Address,Relevant?", ["Relevant?"]),
        ("gender,homepage,position,linkedin,reviewers", []),
    ],
)
def test_a_tools_own_columns_are_not_kept(table, header, kept):
    [paper] = table(f"Title,{header}\nSorting Socks,a,b,c,d,e\n")
    assert list(paper.extra) == kept


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_facts_read_back(table, format):
    papers = table(
        "Title,Rating,Citations,Affiliations,Area,Session,Start time,Board,Status,=Sum,Type\n"
        "Sorting Socks,6;7;7,0,Weft; Warp,Wool,Posters 1,2031-07-15 11:00+02:00,9,to read,=1+1,survey\n"
        "Counting Spoons,,,,,,,,,,\n"
    )
    assert papers[0].extra == {"Status": "to read", "=Sum": "=1+1", "Type": "survey"}
    assert papers[0].sessions[0]["start"] == "2031-07-15T11:00:00+02:00"
    text, _ = exported(format, *papers)
    assert [paper.facts() for paper in table(text, f"out.{format}")] == [paper.facts() for paper in papers]
    if format == "csv":
        row = next(csv.DictReader(text.splitlines()))
        assert (row["status"], row["extra:Status"], row["'=Sum"]) == ("unread", "to read", "'=1+1")
        assert table(text.replace(",survey", ",theory"), "edited.csv")[0].extra["Type"] == "theory"
    else:
        assert list(json.loads(text.splitlines()[0]))[20:22] == ["tags", "rating"]


def test_an_oral_keeps_both_its_sessions():
    paper = paper_of(event(1, "Poster Session 3", 16, "E-9"), event(1, "Oral 1A", 15, None, hour=9))
    assert next(fact.text for fact in paper.facts() if fact.field == "sessions") == (
        "Oral 1A, Tue 15 Jul 09:00–11:30 UTC-07:00, East Hall; "
        "Poster Session 3, Wed 16 Jul 11:00–13:30 UTC-07:00, East Hall, board E-9"
    )
    assert (paper.area, paper.affiliations) == ("Mending->Heels", ["Weft Institute"])
    assert paper.keywords == ["Mending", "Heels"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [("2025-04-23T19:00:00-07:00", "2025-04-24T10:00:00+08:00"), ("2025-04-24T10:00:00+02:00",) * 2],
)
def test_only_a_sites_californian_time_is_restated(given, kept):
    assert paper_of(event(1, "Posters", 15, "1", venue="ICLR", starttime=given)).sessions[0]["start"] == kept


def plan_of(*papers):
    text, warnings = exported("ics", *papers, marks=Marks(note="ask; why,\nEND:VEVENT"))
    return Calendar.from_ical(text).walk("VEVENT"), warnings


def test_the_plan_has_an_event_a_session_with_papers_by_board():
    late, tenth, ninth = (
        paper_of(event(number, *place))
        for number, place in enumerate([("Two", 16, "1"), ("One", 15, "E-10"), ("One", 15, "E-9")])
    )
    (first, second), warnings = plan_of(late, tenth, paper_of({"title": "Homeless Socks"}), ninth)
    assert (first["summary"], second["summary"]) == ("ICML: One (2 papers)", "ICML: Two (1 paper)")
    assert first.decoded("dtstart") == datetime(2031, 7, 15, 18, tzinfo=UTC)
    assert first.decoded("dtend") == datetime(2031, 7, 15, 20, 30, tzinfo=UTC)
    entries = first["description"].split("\n\n")
    assert [entry.split("\n")[0] for entry in entries] == [f"E-9: {ninth.title}", f"E-10: {tenth.title}"]
    assert entries[0].endswith("Note: ask; why,\nEND:VEVENT") and first["location"] == "East Hall"
    assert warnings == ["p1 (Homeless Socks): not in the plan, since it has no session"]
    assert plan_of(tenth)[0][0]["uid"] == first["uid"] != second["uid"]


def test_a_time_with_no_zone_is_not_given_one():
    [only], warnings = plan_of(paper_of(event(1, "One", 15, "1", starttime="2031-07-15T11:00")))
    assert only.decoded("dtstart") == datetime(2031, 7, 15, 11)
    assert "no time zone" in warnings[0]
