"""Looks for quadratic time: repeats a stretch of a seed, and compares the CPU time at two lengths.

PYTHONPATH=tests python -m fuzz.growth SECONDS FOLDER_OF_SEEDS...
"""

import gc
import random
import sys
import time
from pathlib import Path

from fuzz.fuzz_formats import check

SHORT, LONG = 5_000, 20_000  # bytes
SLOWEST_GROWTH = 9  # linear is 4, and quadratic 16
NOTICEABLE = 0.1  # seconds


def seconds_for(seed, start, end, length):
    content = seed[:start] + seed[start:end] * (length // (end - start)) + seed[end:]
    began = time.process_time()
    check(content)
    return time.process_time() - began


def is_quadratic(*stretch):
    long = seconds_for(*stretch, LONG)
    return long > NOTICEABLE and long > SLOWEST_GROWTH * seconds_for(*stretch, SHORT)


def main(seconds, *folders):
    seeds = [path.read_bytes() for folder in folders for path in Path(folder).rglob("*") if path.is_file()]
    runs = faults = 0
    gc.freeze()
    while time.process_time() < float(seconds):
        seed = random.choice(seeds)
        start = random.randrange(len(seed))
        end = min(start + random.choice([1, 1, 2, 3, 5, 10, 30, 100]), len(seed))
        runs += 1
        if is_quadratic(seed, start, end) and is_quadratic(seed, start, end):  # The first may have imported.
            faults += 1
            print(
                f"{seed[start:end]!r} repeated after {seed[:start]!r} and before {seed[end:]!r}", flush=True
            )
    print(f"{runs:,} runs, {faults} of them quadratic")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
