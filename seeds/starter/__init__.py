"""The papers that an empty library shows: real titles, authors and links, with model-written summaries."""

import json
from pathlib import Path

from paperdeck.seeds.paper.record import Record


def starter_records() -> list[Record]:
    lines = Path(__file__).with_name("deck.jsonl").read_text(encoding="utf-8").splitlines()
    return [Record.from_dict(json.loads(line)) for line in lines]
