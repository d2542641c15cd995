"""Reads made-up files from memory."""

import io
import json

import pytest

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.formats import read_stream
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Problem, Record


def items(content, name="list"):
    """From bytes, text, or a value to be written as JSON."""
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=1)
    return list(read_stream(io.BytesIO(content.encode() if isinstance(content, str) else content), name))


def papers(content, name="list"):
    found = items(content, name)
    assert [item for item in found if isinstance(item, Problem)] == []
    return [Paper("p", [record]) for record in found]


def notes(content):
    found = []
    list(read_stream(io.BytesIO(content.encode() if isinstance(content, str) else content), "list", found))
    return found


def titles_and_problems(content, name="list"):
    return [item.title if isinstance(item, Record) else str(item) for item in items(content, name)]


def refusal(content, name="list"):
    with pytest.raises(SourceError) as raised:
        items(content, name)
    return str(raised.value)


def assert_shows(paper, **expected):
    assert {name: getattr(paper, name) for name in expected} == expected


def check_any_file(content):
    """Any bytes are read or refused, and what is read can be stored."""
    try:
        found = items(content)
    except SourceError as error:
        assert str(error).startswith("list: ")
        return
    for item in found:
        if isinstance(item, Record):
            assert Record.from_dict(json.loads(json.dumps(item.to_dict()))) == item
            assert all(name.strip() for name in item.authors + item.keywords), item
        else:
            assert item.line > 0
