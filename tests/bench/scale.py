"""Adding and searching at each size, beside SQLite FTS5 and tantivy. Needs Linux, to read memory."""

import argparse
import gc
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from statistics import median

from bench import rivals
from bench.corpus import PAPERDECK, at_home, files_of, percentile, rows_of, varied, write
from paperdeck.search import Library
from paperdeck.search.runtime.home import Home
from paperdeck.search.store.library_state import LibraryState
from paperdeck.tui.model.finder import Finder, Place

QUERIES = """diffusion model, graph neural network, bandit regret, a survey of, reinforcement learning,
large language model, federated learning, machine translation, time series forecasting, causal inference,
optimal transport, question answering, contrastive learning, differential privacy, in-context learning,
named entity recognition, variational inference, speech recognition, adversarial robustness, the role of,
stochastic gradient descent, knowledge distillation, yoshua bengio, protein structure, sparse attention"""
KEYSTROKES = [query.strip()[:end] for query in QUERIES.split(",") for end in range(1, len(query.strip()) + 1)]
SMALL_ADDITIONS, SMALL = 200, 5


def seconds_of(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def keystrokes(search):
    """p50 and p95 in ms. Each is asked once, so nothing is answered from an earlier round's cache."""
    search("warm up")
    gc.collect()
    times = [1000 * seconds_of(search, typed) for typed in KEYSTROKES]
    return percentile(times, 0.5), percentile(times, 0.95)


def our_keystrokes(home):
    """What the app runs for a key: every match, counted and in order."""
    library_state = LibraryState(Home.locate(home))
    with closing(library_state.database):
        finder, scope = Finder(library_state), library_state.scope()
        return keystrokes(lambda query: len(finder.find(Place(query), scope).results))


def megabytes_of(process):
    """Resident, with all of its descendants."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{process}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
        lists = Path(f"/proc/{process}/task").glob("*/children")
        return own + sum(megabytes_of(child) for path in lists for child in path.read_text().split())
    return 0


def add(files, home):
    """Seconds from launch to searchable, and the most memory in use."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [PAPERDECK, "add", *files], env=at_home(home), stdout=subprocess.DEVNULL
    ) as process:
        while process.returncode is None:
            peak = max(peak, megabytes_of(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak


def measure(size, data, scratch):
    files, home = files_of(size, data, scratch), scratch / "home"
    seconds, peak = add(files, home)
    rival_seconds = seconds_of(rivals.build_fts5, files, scratch / "fts5.db")
    disk = sum(path.stat().st_size for path in home.rglob("*") if path.is_file()) / 2**20
    print(f"{size}: add {seconds:.1f} s, {seconds / rival_seconds:.1f} times FTS5's {rival_seconds:.1f} s")
    print(f"  peak memory {peak:.0f} MB, disk {disk:.0f} MB")
    ours = our_keystrokes(home)
    print(f"  a keystroke, p50 / p95: paperdeck {ours[0]:.2f} / {ours[1]:.2f} ms")
    for name, search in (
        ("FTS5", rivals.fts5_searcher(scratch / "fts5.db")),
        ("tantivy", rivals.tantivy_searcher(files, scratch / "tantivy")),
    ):
        usual, slow = keystrokes(search)
        print(
            f"    {name} {usual:.2f} / {slow:.2f} ms; its p95 is {slow / ours[1]:.1f} times ours", flush=True
        )
    if size == "100k":
        grow(files, home, scratch)


def grow(files, home, scratch):
    rows = varied(rows_of(files), "new")
    print(f"  100 more papers: {add([write(scratch / 'hundred.jsonl', islice(rows, 100))], home)[0]:.2f} s")
    before = shutil.copytree(home, scratch / "before")
    with Library.open(home) as library:
        for number in range(SMALL_ADDITIONS):
            library.add(write(scratch / f"small{number}.jsonl", islice(rows, SMALL)))
    rounds = [(*our_keystrokes(before), *our_keystrokes(home)) for _ in range(5)]  # in turns, as speed drifts
    figures = "before {:.2f} / {:.2f} ms, after {:.2f} / {:.2f} ms".format(
        *map(median, zip(*rounds, strict=True))
    )
    print(f"  a keystroke and {SMALL_ADDITIONS} additions of {SMALL} papers: {figures}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", nargs="+", default=["3k", "25k", "100k", "300k"])
    arguments = parser.parse_args()
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            measure(size, arguments.data, Path(scratch))
