"""The sizes that speed is measured at, as files of papers."""

import gzip
import json
import os
import random
import sys
from pathlib import Path

PAPERDECK = str(Path(sys.executable).with_name("paperdeck"))
FILES = {
    "3k": ["icml2025"],
    "25k": ["icml2025", "pmlr"],
    "100k": ["icml2025", "pmlr", "openreview", "acl"],
}


def files_of(size, data, scratch):
    """Beyond 100k, as in "300k" or "1M", variations are written to the scratch folder unless it has them."""
    if size in FILES:
        return [data / "corpus" / f"{name}.jsonl.gz" for name in FILES[size]]
    real = files_of("100k", data, scratch)
    thousands = int(size.replace("M", "000k").removesuffix("k"))
    copies = {seed: scratch / f"varied{seed}.jsonl" for seed in range(1, round(thousands / 100))}
    for seed, path in copies.items():
        if not path.exists():
            write(path.with_suffix(".draft"), varied(rows_of(real), seed)).replace(path)
    return [*real, *copies.values()]


def rows_of(files):
    for path in files:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)


def varied(rows, seed):
    """Other papers with the same words: each title and abstract is shuffled, and the links are new."""
    chance = random.Random(seed)

    def shuffled(text):
        words = (text or "").split()
        return " ".join(chance.sample(words, len(words)))

    for number, row in enumerate(rows):
        yield {
            **{key: row[key] for key in ("authors", "venue", "year") if key in row},
            "title": f"{shuffled(row['title'])} {seed}",
            "abstract": shuffled(row.get("abstract")),
            "url": f"https://example.org/{seed}/{number}",
        }


def write(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def at_home(home):
    return {**os.environ, "PAPERDECK_HOME": str(home)}


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]
