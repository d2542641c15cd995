"""Unexpected failures are told from damage, and their tracebacks are kept."""

import sqlite3
from contextlib import closing

import pytest

from paperdeck.search import Library, LibraryError, log
from paperdeck.search.runtime import log as log_module
from paperdeck.search.runtime.child import Child


@pytest.fixture
def library(home):
    with Library.open(home) as library:
        yield library


@pytest.mark.parametrize(
    "statement",
    ["SELECT colour FROM papers", "SELEKT 1", "SELECT * FROM socks", "INSERT INTO ids VALUES (NULL, NULL)"],
)
def test_a_faulty_statement_is_not_called_damage(library, statement):
    with pytest.raises(LibraryError, match="a database statement failed") as raised:
        library.library_state.database.rows(statement)
    assert str(library.home.log) in str(raised.value)
    assert "Traceback" in library.home.log.read_text(encoding="utf-8")


def test_a_table_that_has_gone_is_damage(library):
    with closing(sqlite3.connect(library.home.library)) as other:
        other.execute("DROP TABLE ids")
    with pytest.raises(LibraryError, match="is damaged"):
        library.paper("abcdefgh")


@pytest.mark.parametrize(
    ("module", "logged"),
    [("paperdeck.search.jobs.tasks", "KeyError"), ("paperdeck.socks", "No module named")],
)
def test_a_child_that_fails_leaves_its_reason_in_the_log(library, module, logged):
    with pytest.raises(LibraryError, match=r"paperdeck\.log"):
        list(Child(module, {}).events())
    assert logged in library.home.log.read_text(encoding="utf-8")


def test_a_full_log_is_set_aside(library, monkeypatch):
    monkeypatch.setattr(log_module, "MOST_BYTES", 10)
    log.error("the first entry")
    log.error("the second entry")
    assert "first" in library.home.log.with_suffix(".old").read_text(encoding="utf-8")
    assert "first" not in library.home.log.read_text(encoding="utf-8")
