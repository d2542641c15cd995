"""Records, and the table of fields that says how they become a paper."""

import json
import pickle

import pytest

from paperdeck.seeds.formats.columns import simplified
from paperdeck.seeds.formats.values import number_of
from paperdeck.seeds.paper.field import Field, Type
from paperdeck.seeds.paper.fields import FIELDS
from paperdeck.seeds.paper.marks import UNMARKED
from paperdeck.seeds.paper.paper import Fact, Paper
from paperdeck.seeds.paper.record import Record


def test_a_record_keeps_fields_that_the_code_has_not_met():
    stored = {"title": "Socks", "more": "odd", "colour": "red", "holes": 0, "pairs": [{"left": 1}]}
    record = Record.from_dict(stored)
    assert record.to_dict() == stored
    assert (record.get("holes"), record.get("title"), record.get("venue"), record.get("size")) == (
        0,
        "Socks",
        None,
        None,
    )
    again = Record.from_dict(json.loads(json.dumps(dict(reversed(stored.items())))))
    assert json.dumps(again.to_dict()) == json.dumps(record.to_dict())
    assert {again, pickle.loads(pickle.dumps(record))} == {record}


def test_further_fields_do_not_change_which_record_is_best():
    lesser, better = Record("A Title", year=2031), Record("B Title", year=2031)
    for records in [(lesser._replace(more={"holes": 3}), better), (better, lesser)]:
        assert Paper("p", records).title == "B Title"


def test_a_stored_value_of_the_wrong_type_is_unknown():
    records = [Record(more={"holes": value}) for value in ("many", [1], 10**400, 0)]
    assert Field("holes", Type.NUMBER).merged(records) == 0
    assert Field("holes", Type.TEXTS).merged(records) == []


def test_a_paper_merges_only_what_is_asked_for():
    paper = Paper("p", [Record("Socks", venue="FAKE\x1b\n2031", keywords=("wool", "Darning", "Wool"))])
    assert paper.venue == "FAKE 2031"
    assert vars(paper).keys() & FIELDS.keys() == {"venue"}
    assert paper.facts() == [Fact("keywords", "Keywords", "Wool, Darning")]
    assert Paper("p", [Record("Socks")]).facts() == []
    assert not hasattr(paper, "venu")


@pytest.mark.parametrize("field", FIELDS.values(), ids=FIELDS)
def test_a_declaration_is_sound(field):
    assert hasattr(Paper, field.name) == (field.merge is None)
    assert field.columns.split() == [simplified(name) for name in field.columns.split()]
    assert field.name not in ("id", "records", "sources", *UNMARKED._fields)


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        "0": 0,
        "7.0": 7,
        "6.125": 6.125,
        "7,5": 7.5,
        "0,125": 0.125,
        "−2": -2,
        "1e3": 1000,
        "1,234": 1234,
        "1 234": 1234,
        "1.234.567": 1234567,
        "1.234,5": 1234.5,
        "1,234.5": 1234.5,
        **dict.fromkeys(["", "n/a", "nan", "inf", "7;8", "5,6,8", "2024_1"]),
    }.items(),
)
def test_a_number_is_read_as_its_locale_writes_it(cell, number):
    assert number_of(cell) == number
