"""The library, for programs. The command line is a thin layer over this."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, Self

from paperdeck.search.live.library import INBOX, LiveLibrary
from paperdeck.search.query.modes import MODES, SORTS, Mode, Sort
from paperdeck.search.query.results import Results
from paperdeck.search.query.selection import Selection
from paperdeck.search.runtime.errors import LibraryError, UnknownPaper
from paperdeck.search.runtime.home import Home, expanded
from paperdeck.search.runtime.log import log_to
from paperdeck.search.runtime.progress import Progress, unwatched
from paperdeck.search.store.catalog import Follow, Source
from paperdeck.search.store.library_state import LibraryState
from paperdeck.search.store.marks import Edit
from paperdeck.seeds.errors import PaperdeckError, SourceError
from paperdeck.seeds.paper.correction import Correction
from paperdeck.seeds.paper.marks import Marks, Status
from paperdeck.seeds.paper.paper import Paper

if TYPE_CHECKING:
    from paperdeck.search.discover.topics.overview import Overview
    from paperdeck.search.jobs.downloading import Downloads
    from paperdeck.search.jobs.importing import Importer
    from paperdeck.search.jobs.lookup import LookupReport
    from paperdeck.search.jobs.report import Report
    from paperdeck.search.searcher import Searcher
    from paperdeck.search.store.backup import Restored
    from paperdeck.search.store.corrections import Outcome
    from paperdeck.seeds.export.notes import NotesWritten
    from paperdeck.seeds.fulltext.model import FullText

StrPath = str | os.PathLike[str]


class Library:
    """Every call sees what other processes have done, and finishes the index before it answers."""

    def __init__(self, home: Home, progress: Progress, addresses: Mapping[str, str] | None) -> None:
        log_to(home.log)
        self.home = home
        self.library_state = LibraryState(home)
        if left_behind := list(home.data.glob("early-*.json")):
            from paperdeck.search.store.early_marks import recover_early_marks

            recover_early_marks(self.library_state, left_behind)
        self._progress, self._addresses = progress, addresses
        self.live = LiveLibrary(self.library_state, addresses or {})

    @classmethod
    def open(
        cls,
        home: StrPath | None = None,
        *,
        progress: Progress = unwatched,
        addresses: Mapping[str, str] | None = None,
    ) -> Self:
        """Open the library. `home` is as PAPERDECK_HOME, and `addresses` as that table of config.toml."""
        return cls(Home.locate(home), progress, addresses)

    def close(self) -> None:
        self.live.close()
        self.library_state.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def add(self, *locations: StrPath, mine: bool = False) -> "list[Report]":
        """Add files, folders or URLs, and return once their papers can be searched.

        `mine` makes them the reader's own library. Raises SourceError if nothing could be read. Otherwise
        each report lists its own problems.
        """
        return self._indexed(self.importer.add(*locations, mine=mine))

    def add_stream(self, stream: BinaryIO, name: str | None = None, *, mine: bool = False) -> "Report":
        return self._indexed([self.importer.add_stream(stream, name, mine=mine)])[0]

    def fetch(self, *venues: str, limit: int | None = None) -> "list[Report]":
        """Download and add venues. With none, refresh every source that was fetched."""
        names = venues or self.fetched()
        return self._indexed(report for name in names for report in self.importer.fetch(name, limit))

    def fetched(self) -> list[str]:
        return [source.name for source in self.sources() if source.kind == "fetched"]

    def sources(self) -> list[Source]:
        self.library_state.refresh()
        return list(self.library_state.catalog.sources)

    def remove(self, source: StrPath) -> list[Source]:
        """Remove a source by name, path or folder. Papers that are marked or in another source stay."""
        removed = self.importer.remove(os.fspath(source))
        self._follow_with_index()
        return removed

    def search(self, query: str = "", mode: Mode = "all", sort: Sort = "match") -> Results:
        for name, value, known in (("mode", mode, MODES), ("sort", sort, SORTS)):
            if value not in known:
                raise PaperdeckError(f"a {name} is one of {', '.join(known)}, not {value!r}")
        if not Selection(query, sort).needs_index:
            self.library_state.refresh()
            papers = self.library_state.scope().papers
            return Results(self.library_state, papers, len(papers))
        return self.searcher().search(query, mode, sort, self.library_state.scope())

    def hint(self, query: str, mode: Mode = "all") -> str | None:
        """Say what to try instead of a query that finds nothing."""
        offer = self.searcher().fall_back(query, mode, "source", self.library_state.scope())
        return offer.hint if offer else None

    def paper(self, paper_id: str) -> Paper:
        """Read the paper with this id, or raise UnknownPaper."""
        self._number(paper_id)
        return self.live.paper(paper_id)

    def similar(self, paper_id: str) -> Results:
        """List the papers that are like this one, nearest first."""
        return self.search(f"like:{self.paper(paper_id).id}")

    def suggest(self, query: str = "") -> Results:
        """Rank the query's unread, unstarred papers from the stars and skips."""
        view = self.search(query)
        return self.searcher().suggest(view)

    def topics(self, query: str = "") -> "Overview":
        """Chart the phrases, authors and venues of the query's papers."""
        view = self.search(query)
        return self.searcher().overview(view)

    def download(
        self, query: str = "", limit: int | None = None, failed: Callable[[str], None] = lambda problem: None
    ) -> "Downloads":
        """Get the PDFs, text and code links of the query's papers, or of the paper whose id it is.

        `failed` is told of each failure as it happens. The outcome's `problems` has them all.
        """
        from paperdeck.search.jobs.downloading import Downloader

        numbers = list(map(int, self._chosen(query).numbers[:limit]))
        with Downloader(self.library_state, self._progress, self._addresses) as downloader:
            downloader.get_all(numbers, failed)
        self.finish_index()
        return downloader.outcome

    def lookup(self, query: str = "") -> "LookupReport":
        """Fill in the query's papers that are known only by a DOI or an arXiv id, from Crossref and arXiv."""
        from paperdeck.search.jobs.lookup import look_up

        report = look_up(self.library_state, self._chosen(query).numbers, self._addresses, self._progress)
        self._follow_with_index()
        return report

    def text(self, paper_id: str) -> "FullText":
        """Return a paper's whole text, from a PDF that is on disk. Raises SourceError if there is none."""
        from paperdeck.search.jobs.downloading import Downloader

        with Downloader(self.library_state, self._progress, self._addresses) as downloader:
            whole = downloader.get(self._number(paper_id), online=False)
        self._follow_with_index()
        return whole.text

    def notes(self, folder: StrPath, query: str = "") -> "NotesWritten":
        """Write or update a Markdown file for each of the query's papers, or else each starred one."""
        return self.live.write_notes(expanded(folder), self._chosen(query if query.strip() else "is:starred"))

    def follows(self) -> list[Follow]:
        self.library_state.refresh()
        return self.live.follows

    def follow(self, name: str, query: str) -> Follow:
        """Have the papers that arrive from now on, and match the query, come to the inbox."""
        return self.live.follow(name, query)

    def unfollow(self, name: str) -> Follow:
        return self.live.unfollow(name)

    def inbox(self) -> Results:
        """List what has arrived for the follows and is not yet starred, skipped or read, best first."""
        return self.search(INBOX.query)

    def embed(self, model: StrPath | None = None) -> int:
        """Prepare for searching by meaning, with the model in this folder or a downloaded one."""
        from paperdeck.search.discover.meaning.embedding import embed

        return embed(self.library_state, expanded(model) if model else None, self._progress)

    def marks(self, paper_id: str) -> Marks:
        number = self._number(paper_id)
        return self.library_state.book[number]

    def mark(
        self,
        *paper_ids: str,
        starred: bool | None = None,
        status: Status | None = None,
        note: str | None = None,
        tag: str | Iterable[str] = (),
        untag: str | Iterable[str] = (),
        tags: str | Iterable[str] | None = None,
    ) -> None:
        """Change only the marks that are given. `tag` adds, `untag` removes, and `tags` replaces."""
        edit = Edit(starred, status, note, _names(tag), _names(untag), None if tags is None else _names(tags))
        self.library_state.edit({self._number(paper_id, unmarked_too=True): edit for paper_id in paper_ids})

    def merge(self, *paper_ids: str) -> Paper:
        """Make these papers one for good, under the first id, and return it."""
        numbers = list(map(self._number, paper_ids))
        return self._corrected(self.live.corrector(self._progress).merge(numbers))[0]

    def split(self, paper_id: str) -> list[Paper]:
        """Part a paper's records for good, and return the papers that they make."""
        return self._corrected(self.live.corrector(self._progress).split(self._number(paper_id)))

    def edit(
        self,
        paper_id: str,
        *,
        title: str | None = None,
        authors: Sequence[str] | None = None,
        year: int | None = None,
        venue: str | None = None,
        code: str | None = None,
    ) -> Paper:
        """Correct the fields that are given. An empty value, or the year 0, goes back to the sources."""
        number, correction = self._number(paper_id), Correction(title, authors, year, venue, code)
        return self._corrected(self.live.corrector(self._progress).edit(number, correction))[0]

    def _corrected(self, outcome: "Outcome") -> list[Paper]:
        self._follow_with_index()
        return list(outcome.papers.values())

    def backup(self, path: StrPath) -> int:
        """Write the marks, corrections, merges, splits and follows. Return how many papers were written."""
        from paperdeck.search.store.backup import back_up

        return back_up(self.library_state.database, expanded(path))

    def restore(self, backup: StrPath | BinaryIO) -> "Restored":
        """Merge a backup, given by its path or as a stream, into the library."""
        from paperdeck.search.store.backup import restore

        file = expanded(backup) if isinstance(backup, str | os.PathLike) else backup
        restored = restore(self.library_state.database, file, self._progress)
        self._follow_with_index()
        return restored

    @property
    def importer(self) -> "Importer":
        """Adds without indexing, for a caller that reports on each source as it is read."""
        from paperdeck.search.jobs.importing import Importer
        from paperdeck.search.jobs.pdf_files import PdfFiles

        pdfs = PdfFiles(self.home, self._progress)
        return Importer(self.library_state.database, self._progress, self._addresses, pdfs=pdfs)

    def indexing_meanwhile(self, reports: "Iterable[Report]") -> "Iterator[Report]":
        """Pass the importer's reports on, and index large sources on another core while the rest are read."""
        from paperdeck.search.jobs.head_start import index_meanwhile

        return index_meanwhile(reports, self.home.library, self.home.index, self._progress)

    def finish_index(self) -> None:
        """Index whatever is missing."""
        self.searcher()

    def searcher(self) -> "Searcher":
        """Open the index, and complete it first if it is behind the library."""
        self.library_state.refresh()
        searcher = self.live.searcher()
        while searcher.snapshot.behind:
            from paperdeck.search.jobs.indexing import update

            try:
                update(self.library_state.database, self.home.index, self._progress, searcher.snapshot)
            except LibraryError:
                if len(searcher.snapshot.missing):
                    raise
                break  # Only Whoosh's deletions are behind, as in a read-only cache. The answers are right.
            self.library_state.refresh()
            searcher = self.live.searcher()
            if not len(searcher.snapshot.missing):
                break
        return searcher

    def _chosen(self, query: str) -> Results:
        """Return the paper whose id this is, or else the papers that match it."""
        try:
            return Results(self.library_state, [self._number(query)], 1)
        except UnknownPaper:
            return self.search(query)

    def _follow_with_index(self) -> None:
        """Bring an existing index into step with a change. If that fails, the next search does it."""
        if self.home.index.exists():
            with suppress(LibraryError):
                self.finish_index()

    def _indexed(self, reports: "Iterator[Report] | Sequence[Report]") -> "list[Report]":
        finished = list(self.indexing_meanwhile(reports))
        if finished and all(report.outcome == "failed" for report in finished):
            raise SourceError("\n".join(map(str, finished)))
        self.finish_index()
        return finished

    def _number(self, paper_id: str, *, unmarked_too: bool = False) -> int:
        """Look an id up. A paper with no source counts only while it is marked, or to be marked again."""
        library_state = self.library_state
        library_state.refresh()
        number = library_state.number(paper_id)
        if not (
            unmarked_too
            or library_state.catalog.sources_of(number)
            or number in library_state.catalog.corrected
            or library_state.book[number]
        ):
            raise UnknownPaper(paper_id)
        return number


def _names(tags: str | Iterable[str]) -> tuple[str, ...]:
    return (tags,) if isinstance(tags, str) else tuple(tags)
