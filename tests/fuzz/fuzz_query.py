"""Searching, fall-backs, marking and completion, in a library that has sessions and ratings too."""

import json
import tempfile
from pathlib import Path

from support import queries
from support.facts import copilot, event

PIECES = [
    *queries.PIECES,
    *(
        "7d",
        "2w",
        "6.5",
        "1e999",
        "nan",
        "9" * 20,
        "<",
        "tue",
        "2031-07-15",
        "today",
        "poster",
        "weft",
        "laundry",
    ),
    *("mine", "inbox", "text"),
]
FOLDER = tempfile.TemporaryDirectory()
LIBRARY = queries.marked_shelf(Path(FOLDER.name))
for name, row in {"events.json": event(1, "Poster 1", 15, "E-1"), "ratings.json": copilot(2, "6;8")}.items():
    Path(FOLDER.name, name).write_text(json.dumps([row]), encoding="utf-8")
    LIBRARY.add(Path(FOLDER.name, name))

LONGEST = 16
SEEDS = [bytes([byte, 23]) for byte in range(95, 95 + len(PIECES))]  # each piece, then "7"


def check(data):
    """A byte is an ASCII character or a whole piece of syntax, so that mutations reach deep."""
    query = "".join(chr(byte + 32) if byte < 95 else PIECES[(byte - 95) % len(PIECES)] for byte in data)
    queries.check_query(LIBRARY, query)
