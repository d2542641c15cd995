"""The real program on a hidden Windows console. What it does is read from disk, and not from the screen."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from paperdeck.search import Library
from support.commands import PATIENCE, command, started
from support.papers import SHELF, write_papers

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows")

TYPIST = [sys.executable, str(Path(__file__).with_name("typist.py"))]


class Console:
    def __init__(self, typist):
        self.typist, self.program_id = typist, int(typist.stdout.readline())

    def type(self, keys):
        self.typist.stdin.buffer.write(keys.encode())
        self.typist.stdin.flush()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.typist.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)

    def quit(self):
        self.type("q")
        return self.typist.wait(PATIENCE)


@contextmanager
def on_a_console(*words, stdin="CONIN$"):
    with started([*TYPIST, stdin, *command(*words)], creationflags=subprocess.CREATE_NO_WINDOW) as typist:
        console = Console(typist)
        try:
            yield console
        finally:
            if typist.poll() is None:
                os.kill(console.program_id, signal.SIGTERM)  # which on Windows gives it no last word
                typist.wait(PATIENCE)


def marked(query):
    with Library.open() as library:
        return [(paper.title, marks.note) for paper, marks in library.search(query).entries()]


def test_piped_papers_are_indexed_and_the_keys_come_from_the_console(home, tmp_path):
    with on_a_console("-", stdin=write_papers(tmp_path / "shelf.jsonl", SHELF.values())) as console:
        console.until(lambda: any(home.glob("cache/index/*.toc")))
        console.type(" ")
        console.until(lambda: marked("is:starred"))
        assert console.quit() == 0
    assert marked("is:starred") == [(SHELF["gnn"]["title"], "")]


def test_a_note_being_typed_at_a_crash_is_saved_by_the_next_launch(home, tmp_path):
    def drafted():
        with suppress(OSError):  # It is being replaced.
            return any(path.read_bytes() == b"half a thou" for path in home.rglob("drafts/*.md"))

    with Library.open() as library:
        library.add(write_papers(tmp_path / "shelf.jsonl", SHELF.values()))
        [found] = library.search("socks")
    with on_a_console("-q", "socks") as console:
        console.type("nhalf a thou")
        console.until(drafted)
    assert marked("has:note") == []
    with on_a_console() as console:
        console.until(lambda: marked("has:note"))
        assert console.quit() == 0
    assert marked("has:note") == [(found.title, "half a thou")]
