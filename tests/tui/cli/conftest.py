import io
import json
import sys
from typing import NamedTuple

import pytest

from paperdeck.search import Library
from paperdeck.tui.cli import main
from support.papers import SHELF, shelf_keys, write_papers
from support.venue_server import made_up_papers, venue_server


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(list(map(str, words)))
        return Outcome(status, *capfd.readouterr())

    return run


@pytest.fixture
def terminal(cli, monkeypatch):
    """As `cli`, with both streams taken for a terminal of the given size."""

    def run(*words, columns=80, lines=24):
        with monkeypatch.context() as patch:
            for name, value in (("COLUMNS", columns), ("LINES", lines), ("TERM", "xterm")):
                patch.setenv(name, str(value))
            for stream in (sys.stdout, sys.stderr):
                patch.setattr(stream, "isatty", lambda: True)
            return cli(*words)

    return run


@pytest.fixture
def ids(home, tmp_path):
    """Adds the shelf, and gives each of its keys' paper id."""
    with Library.open(home) as library:
        list(library.importer.add(write_papers(tmp_path / "shelf.jsonl", SHELF.values())))
        papers = library.search()
        return dict(zip(shelf_keys(papers), (paper.id for paper in papers), strict=True))


@pytest.fixture
def server(monkeypatch):
    with venue_server(monkeypatch) as server:
        server.pmlr["v267"] = made_up_papers(3)
        yield server
