"""Bringing the index up to date with the library."""

import os
import shutil
import threading
from contextlib import suppress
from math import ceil
from pathlib import Path

import numpy as np

from paperdeck.search.index.snapshot import Part, Snapshot
from paperdeck.search.runtime.child import Child
from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.lock import locked
from paperdeck.search.runtime.progress import Progress
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.database import Database

SEGMENT_PAPERS = 12_500  # bounds a builder's memory, and keeps document numbers within 16 bits
FIRST_SEGMENT_PAPERS = 500  # searchable within a second
WORTH_A_PROCESS = 2_000
SMALL_SEGMENT_PAPERS = 4_000  # A merge stops on reaching this, so that it never holds up an addition long.
MOST_SMALL_SEGMENTS = 4
PROGRESS_SECONDS = 0.2

Batches = list[list[int]]


def update(database: Database, folder: Path, progress: Progress, earlier: Snapshot | None = None) -> Snapshot:
    """Index whatever is missing, merge small segments and remove unused ones."""
    with locked(
        folder.with_suffix(".lock"), lambda: progress("Waiting for another paperdeck to index", 0, None)
    ):
        snapshot = _tidied(database, folder, earlier)
        while len(snapshot.missing):
            _build_all(database, folder, snapshot, progress)
            before, snapshot = snapshot, _tidied(database, folder, snapshot)
            if snapshot.catalog.generation == before.catalog.generation and snapshot.count <= before.count:
                raise LibraryError(f"{len(snapshot.missing):,} papers could not be indexed in {folder}")
        for parts in _merges(snapshot):
            from paperdeck.search.index.builder import merge

            merge(folder, parts)
            snapshot = _tidied(database, folder, snapshot)
        return snapshot


def _make_folder(folder: Path) -> None:
    try:
        if folder.is_file():
            folder.unlink()
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise LibraryError(f"cannot write the index in {folder}: {error.strerror}") from error


def _tidied(database: Database, folder: Path, earlier: Snapshot | None) -> Snapshot:
    """Readers keep what they have mapped, so nothing is pulled from under them."""
    _make_folder(folder)
    snapshot = Snapshot.load(folder, Catalog.read(database), earlier)
    used = [segment for segment, _ in snapshot.parts]
    for path in set(folder.iterdir()) - {segment.folder for segment in used}:
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()  # if it was a stray file
    return Snapshot(snapshot.catalog, used)


def _merges(snapshot: Snapshot) -> list[list[Part]]:
    """The smallest segments, once there are too many, and each one that is mostly outdated."""
    small = sorted((part for part in snapshot.parts if _current(part) < SMALL_SEGMENT_PAPERS), key=_current)
    taken = 2 if len(small) > MOST_SMALL_SEGMENTS else 0
    # As in a binary counter, so that a paper is copied only a few times.
    while 0 < taken < len(small):
        total = sum(map(_current, small[:taken]))
        if total >= SMALL_SEGMENT_PAPERS or _current(small[taken]) > total:
            break
        taken += 1
    merged = {part.segment for part in small[:taken]}
    outdated = [part for part in snapshot.parts if 2 * _current(part) < len(part.segment)]
    return [small[:taken]] * bool(taken) + [[part] for part in outdated if part.segment not in merged]


def _current(part: Part) -> int:
    return int(np.count_nonzero(part.papers))


def _shares(papers: list[int], first: bool) -> tuple[Batches, Batches]:
    """The segments for this process to build, and those for a helper on another core."""
    head = FIRST_SEGMENT_PAPERS if first and len(papers) > 2 * FIRST_SEGMENT_PAPERS else 0
    # The helper takes about as long to start as the first segment takes to build.
    helped = (len(papers) - head) // 2 if len(papers) >= WORTH_A_PROCESS and (os.cpu_count() or 1) > 1 else 0
    end = len(papers) - helped
    return _batches(papers[:head]) + _batches(papers[head:end]), _batches(papers[end:])


def _batches(papers: list[int]) -> Batches:
    count = ceil(len(papers) / SEGMENT_PAPERS)
    return [papers[len(papers) * n // count : len(papers) * (n + 1) // count] for n in range(count)]


def _build_all(database: Database, folder: Path, snapshot: Snapshot, progress: Progress) -> None:
    own, others = _shares(snapshot.missing.tolist(), first=not snapshot.count)
    helper = _Helper(database.path, folder, others) if others else None
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress("Indexing", done + (helper.read if helper else 0), len(snapshot.missing))

    try:
        advance(0)
        from paperdeck.search.index.builder import build  # while the helper starts

        for papers in own:
            build(database, folder, papers, advance)
        while helper and helper.listener.is_alive():
            helper.listener.join(PROGRESS_SECONDS)
            advance(0)
    finally:
        if helper:
            helper.child.stop()


class _Helper:
    """Another process that builds segments. What it fails to build is still missing, and is built next."""

    def __init__(self, library: Path, folder: Path, batches: Batches) -> None:
        request = {"library": str(library), "index": str(folder), "batches": batches}
        self.child, self.read = Child("paperdeck.search.index.builder", request), 0
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def _listen(self) -> None:
        with suppress(LibraryError):
            for event in self.child.events():
                self.read += event["read"]
