"""CPU seconds to add and index a folder of one-paper files, against the same papers in one file."""

import argparse
import gzip
import tempfile
import time
from itertools import islice
from pathlib import Path

from paperdeck.search import Library


def seconds_to_add(home, path):
    with Library.open(home) as library:
        started = time.process_time()
        library.add(path)
        return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpus/icml2025.jsonl.gz")
    with gzip.open(parser.parse_args().data / "corpus" / "icml2025.jsonl.gz") as corpus:
        lines = list(islice(corpus, 2000))
    print("papers  one file  folder  unchanged")
    for count in (100, 100, 1000, 2000):  # The first round pays for the imports.
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch)
            (root / "all.jsonl").write_bytes(b"".join(lines[:count]))
            (root / "folder").mkdir()
            for number, line in enumerate(lines[:count]):
                (root / "folder" / f"{number}.jsonl").write_bytes(line)
            whole = seconds_to_add(root / "one", root / "all.jsonl")
            first, again = (seconds_to_add(root / "many", root / "folder") for _ in range(2))
        print(f"{count:6}  {whole:8.2f}  {first:6.2f}  {again:9.2f}")


if __name__ == "__main__":
    main()
