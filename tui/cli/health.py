"""Looking the library and its index over, without repairing or creating either."""

import os
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from paperdeck.search import PaperdeckError
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.query.results import PAGE
from paperdeck.search.runtime.home import Home
from paperdeck.search.store.library_state import LibraryState
from paperdeck.seeds.text.counting import counted
from paperdeck.tui.cli.library import HOW_TO_START


class Finding(NamedTuple):
    subject: str
    text: str
    fault: bool = False


def examine(home: Home) -> Iterator[Finding]:
    for subject, folder in (("library", home.data), ("index", home.cache)):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not (os.access(nearest, os.W_OK | os.X_OK) and nearest.is_dir()):
            yield Finding(subject, f"{nearest} is not a folder that can be written to", fault=True)
    if not os.path.lexists(home.library):
        yield Finding("library", f"no papers yet: {HOW_TO_START}")
        return
    try:
        library_state = LibraryState(home)
        with closing(library_state.database):
            _verify(library_state)
            yield from _library(library_state)
            yield _index(library_state)
    except PaperdeckError as error:
        yield Finding("library", str(error), fault=True)
        yield Finding("index", "not checked, since the library cannot be read")


def _verify(library_state: LibraryState) -> None:
    database = library_state.database
    if (verdict := database.value("PRAGMA integrity_check(1)")) != "ok":
        raise database.damaged(verdict.splitlines()[-1])
    # SQLite checks its pages. Reading every paper checks what is written in them.
    papers = library_state.scope().papers
    for start in range(0, len(papers), PAGE):
        library_state.papers(papers[start : start + PAGE])


def _library(library_state: LibraryState) -> Iterator[Finding]:
    format = library_state.database.value("PRAGMA user_version")
    papers, sources = len(library_state.scope().papers), len(library_state.catalog.sources)
    contents = f"{counted(papers, 'paper')}, {counted(sources, 'source')}"
    yield Finding("library", f"ok, format {format}: {contents}, {len(library_state.book.by_paper):,} marked")
    if not os.access(library_state.home.library, os.W_OK):
        yield Finding("library", "the file is read-only, so marks cannot be saved", fault=True)


def _index(library_state: LibraryState) -> Finding:
    """A flawed index is no fault: it is a cache."""
    snapshot = Snapshot.load(library_state.home.index, library_state.catalog)
    flaws = [f"{counted(len(snapshot.unusable), 'segment')} damaged or outdated"] * bool(snapshot.unusable)
    if missing := len(snapshot.missing):
        flaws.append(f"{counted(missing, 'paper')} not indexed")
        return Finding("index", f"{', '.join(flaws)}; the next search rebuilds it, and nothing is lost")
    contents = f"{counted(snapshot.count, 'paper')} in {counted(len(snapshot.parts), 'segment')}"
    return Finding("index", f"ok: {contents}" + "".join(f"; {flaw}, and not needed" for flaw in flaws))
