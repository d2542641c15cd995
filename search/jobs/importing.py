"""Bringing sources into the library, and taking them out. Nothing here touches the index."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from paperdeck.search.jobs.freshness import file_validators, unchanged_source
from paperdeck.search.jobs.report import Report
from paperdeck.search.runtime.home import expanded
from paperdeck.search.runtime.progress import Progress
from paperdeck.search.store.catalog import Catalog, Source
from paperdeck.search.store.change import Keep, changing, note_mine, note_unchanged
from paperdeck.search.store.database import Database
from paperdeck.search.store.marks import marked_papers
from paperdeck.search.store.spool import spooled
from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.paper.record import Problem, Record
from paperdeck.seeds.version import VERSION

RECORDS_A_REPORT = 500


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


class Importer:
    def __init__(
        self,
        database: Database,
        progress: Progress,
        addresses: Mapping[str, str] | None = None,
        watch: Callable[[Record], None] = lambda record: None,
    ) -> None:
        """`watch` sees each record as it is read, long before a large source is published."""
        self._database, self._progress, self._addresses, self._watch = database, progress, addresses, watch

    def add(self, location: str | os.PathLike[str], *, mine: bool = False) -> Iterator[Report]:
        """Add a file, each file of a folder, or a URL. `mine` makes it part of the reader's own library."""
        reports = self._add(location)
        yield from self._claimed(list(reports)) if mine else reports

    def _claimed(self, reports: list[Report]) -> list[Report]:
        """Record that the sources of these reports are the reader's own."""
        names = {report.name for report in reports if report.outcome != "failed"}
        sources = Catalog.read(self._database).sources
        if unclaimed := [source for source in sources if source.name in names and not source.mine]:
            note_mine(self._database, unclaimed)
        return reports

    def _add(self, location: str | os.PathLike[str]) -> Iterator[Report]:
        if isinstance(location, str) and is_url(location):
            yield from self.fetch(location)
            return
        from paperdeck.seeds.formats import paper_files

        path = expanded(location)
        try:
            if location == "" or "\0" in str(path):  # An empty path would be the whole current folder.
                raise SourceError(f"{os.fspath(location)!r}: not the name of a file")
            files = paper_files(path) if os.path.isdir(path) else [path]
            if not files:
                raise SourceError(f"{path}: the folder holds no list of papers")
        except SourceError as error:
            files = []
            yield _failure(str(path), error)
        for file in files:
            try:
                yield self._add_file(file)
            except SourceError as error:
                yield _failure(str(file), error)

    def _add_file(self, path: Path) -> Report:
        from paperdeck.seeds.formats import read_file

        if known := unchanged_source(Catalog.read(self._database), path):
            return Report(known.name, "unchanged", len(known.papers))
        name, validators = Path(path.name.removesuffix(".gz")).stem, file_validators(path) or {}
        if validators and not stat.S_ISREG(path.stat().st_mode):  # a pipe, as from <(command)
            name = "stdin" if name.isdecimal() else name  # A descriptor's number would name nothing.
            return self._store(Source(name, "stream", name), read_file(path), "all")
        return self._store(Source(name, "file", os.path.realpath(path), validators), read_file(path))

    def add_stream(self, stream: BinaryIO, name: str | None, *, mine: bool = False) -> Report:
        """Add a stream. A named one replaces its namesake, and those with no name collect in one source."""
        from paperdeck.seeds.formats import read_stream

        source = Source(name or "stdin", "stream", name or "stdin")
        try:
            report = self._store(source, read_stream(stream, source.name), "none" if name else "all")
        except SourceError as error:
            return _failure(source.name, error)
        return self._claimed([report])[0] if mine else report

    def fetch(self, name: str, limit: int | None = None) -> Iterator[Report]:
        """Download a venue, a range of its years, a feed, a URL, or a source that was fetched before."""
        from paperdeck.seeds.venues import resolve

        fetched = {s.name: s.location for s in Catalog.read(self._database).sources if s.kind == "fetched"}
        try:
            targets = resolve(fetched.get(name, name))
        except SourceError as error:
            targets = []
            yield _failure(name, error)
        for target in targets:
            try:
                yield self._download(target.location, limit)
            except SourceError as error:
                yield _failure(target.name, error)

    def _download(self, location: str, limit: int | None) -> Report:
        from paperdeck.seeds.venues import download, resolve

        [target], known = resolve(location), Catalog.read(self._database).at("fetched", location)
        validators = known.validators if known else None
        found = download(
            target, validators=validators, addresses=self._addresses, limit=limit, progress=self._progress
        )
        if found is None:
            assert known, "only a conditional request is answered with no change"
            note_unchanged(self._database, known)
            return Report(known.name, "unchanged", len(known.papers))
        # A downloaded icml2025.bib must not answer to `fetch icml2025`.
        name = f"{target.name}-file" if is_url(location) and _names_venue(target.name) else target.name
        source = Source(name, "fetched", location, found.validators)
        keep: Keep = "all" if found.degraded else "others" if found.partial else "none"
        report = self._store(source, [*found.records, *found.problems], keep)
        report.origin, report.notes = found.origin, found.notes
        return report

    def _store(self, source: Source, items: Iterable[Record | Problem], keep: Keep = "none") -> Report:
        report, read = Report(source.name, "added"), 0

        def records() -> Iterator[Record]:
            nonlocal read
            for item in items:
                if isinstance(item, Problem):
                    report.problems.append(str(item))
                    continue
                read += 1
                report.without_abstract += not item.abstract.strip()
                if read % RECORDS_A_REPORT == 0:
                    self._progress(f"Reading {source.name}", read, None)
                self._watch(item)
                yield item
            if not read:
                raise SourceError(f"{source.location}: no papers found")

        # Whatever feeds a stream may be slow, or be waiting for its own turn to change the library.
        folder = self._database.path.parent
        arriving = spooled(records(), folder) if source.kind == "stream" else nullcontext(records())
        with arriving as ready, changing(self._database, self._progress) as change:
            before, earlier = change.before, change.before.at(source.kind, source.location)
            if before.starter:
                change.drop(before.starter)
            change.write(source, ready, keep)
            if report.problems and source.kind == "file":
                change.distrust()
            stored = change.publish().at(source.kind, source.location)
        assert stored
        report.name, report.papers, report.new = stored.name, len(stored.papers), len(stored.new_papers)
        if earlier:
            report.outcome = "updated"
            report.gone = len(earlier.papers) + report.new - report.papers
        else:
            report.known = sum(paper in before.sourced for paper in stored.papers)
        report.duplicates = read - report.papers if keep == "none" else 0
        return report

    def remove(self, name_or_location: str) -> list[Source]:
        with changing(self._database, self._progress) as change:
            sources: Sequence[Source] = change.before.find(name_or_location)
            for source in sources:
                change.drop(source)
            change.publish()
        return list(sources)

    def deal_starter_deck(self) -> None:
        """Add the starter deck, unless the library has it already or has the user's own papers."""
        from paperdeck.seeds.starter import starter_records

        deck = Source("starter", "starter", "starter", {"version": VERSION})
        if self._wants(deck, Catalog.read(self._database)):
            with changing(self._database, self._progress) as change:
                if self._wants(deck, change.before):
                    change.write(deck, starter_records())
                    change.publish()

    def _wants(self, deck: Source, catalog: Catalog) -> bool:
        if catalog.starter:
            return catalog.starter.validators != deck.validators
        return not (catalog.sources or marked_papers(self._database))


def _names_venue(name: str) -> bool:
    from paperdeck.seeds.venues import resolve

    try:
        return bool(resolve(name))
    except SourceError:
        return False


def _failure(name: str, error: SourceError) -> Report:
    return Report(name, "failed", problems=[str(error)])
