"""Puts each of some odd values in each place of JSON seeds. Mutating bytes rarely leaves JSON valid.

PYTHONPATH=tests python -m fuzz.json_values FOLDER_OF_JSON_SEEDS
"""

import json
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from fuzz import fuzz_exports, fuzz_feeds, fuzz_formats

ODD = [
    None,
    True,
    -1,
    1e308,
    10**30,
    "",
    "\x1b[2J\u202e\ud800\n",
    "²",
    "http://[",
    [],
    [None],
    [[]],
    {},
    [{}],
]


def variations(value):
    yield from ODD
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: changed} for changed in variations(inner))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in variations(value[0]))


def inputs(folder):
    """Yield each check with an input for it. A feed's first byte and later replies stay as they are."""
    seeds = [(fuzz_formats.check, b"", path.read_bytes()) for path in sorted(folder.iterdir())]
    seeds += [(fuzz_exports.check, b"", seed) for seed in fuzz_exports.SEEDS]
    seeds += [(fuzz_feeds.check, seed[:1], seed[1:]) for seed in fuzz_feeds.SEEDS]
    for check, before, content in seeds:
        first, nul, rest = content.partition(b"\0")
        with suppress(ValueError, RecursionError):  # The seed is not one JSON value.
            for changed in variations(json.loads(first)):
                yield check, before + json.dumps(changed).encode() + nul + rest


def main(folder):
    runs, faults = 0, set()
    for check, content in inputs(Path(folder)):
        runs += 1
        try:
            check(content)
        except Exception as error:
            if (place := str(traceback.extract_tb(error.__traceback__)[-2:])) not in faults:
                print(f"{error!r} at {place}\n  from {content!r}")
            faults.add(place)
    print(f"{runs:,} runs, {len(faults)} kinds of fault")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
