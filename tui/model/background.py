"""Keeping the screen in step with background jobs and with other processes."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from paperdeck.search.jobs.background import Task
from paperdeck.tui.model.job import Job

if TYPE_CHECKING:
    from paperdeck.tui.model.reader import Reader

PROBLEMS_SHOWN = 3
LANDING_SECONDS = 2.0  # A longer file is taken up again by the next launch.


class Background:
    def __init__(self, reader: "Reader") -> None:
        self._reader = reader
        self.jobs: list[Job] = []
        self.problems: list[str] = []  # all of them, for the terminal after the app has closed
        self._unreported: dict[Job, int | None] = {}  # with the key count at its start; None at launch
        self._generation, self._sequence = reader.library_state.revision
        self._unindexable: int | None = None  # a generation whose indexing failed
        self._snapshot: object = None

    @property
    def cancellable(self) -> list[Job]:
        return [job for job in self.jobs if job.task in ("add", "fetch", "embed") and not job.stored.is_set()]

    @property
    def _storing_files(self) -> list[Job]:
        return [job for job in self.cancellable if job.task == "add"]

    @property
    def adding(self) -> tuple[str, ...]:
        """The files that the next launch should take up again."""
        names = [name for job in self._storing_files for name in job.names]
        return tuple(os.path.abspath(name) for name in names if os.path.exists(name))

    def start(self, task: Task, names: Sequence[str] = ()) -> None:
        self.adopt(Job(self._reader.library_state.home, task, names, self._reader.settings.addresses))

    def adopt(self, job: Job, *, opening: bool = False) -> None:
        """An opening job's sources are the ones to show."""
        self.jobs.append(job)
        self._unreported[job] = None if opening else self._reader.keys_pressed
        job.changed = lambda: self._reader.terminal.post(self.catch_up)

    def stop(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            job.stop()

    def let_files_land(self) -> None:
        """Before quitting, so that a conference that was on screen is in the library for commands too."""
        for job in self._storing_files:
            job.stored.wait(LANDING_SECONDS)

    def own_marks_seen(self) -> None:
        self._sequence = self._reader.library_state.book.sequence

    def catch_up(self) -> None:
        reader = self._reader
        finished = [job for job in self._unreported if job.stored.is_set()]
        ended = [job for job in self.jobs if job.ended]
        reader.library_state.refresh()
        for job, keys_pressed in list(self._unreported.items()):
            if keys_pressed is None:
                self._show_opening(job)
        for job in finished:
            self._report(job, self._unreported.pop(job))
        for job in ended:
            self.jobs.remove(job)
            if job.error:
                self._unindexable = reader.library_state.catalog.generation
                reader.warn(job.error)
        self._follow_library()
        self._follow_index()

    def _follow_library(self) -> None:
        reader, view = self._reader, self._reader.view
        generation, sequence = reader.library_state.revision
        if generation != self._generation:
            view.refresh()
        elif sequence != self._sequence:
            view.marked_elsewhere()
        self._generation, self._sequence = generation, sequence

    def _follow_index(self) -> None:
        reader = self._reader
        if not reader.finder.loaded:
            return
        snapshot = reader.finder.reload().snapshot
        if snapshot is not self._snapshot and (self._snapshot or reader.view.results.partial):
            incomplete = reader.view.results.partial or len(snapshot.missing)
            if incomplete and reader.view.place.needs_index:
                reader.view.refresh()
        self._snapshot = snapshot
        indexing = any(job.task in ("add", "index") or job.stored.is_set() for job in self.jobs)
        if len(snapshot.missing) and not indexing and self._unindexable != snapshot.catalog.generation:
            self.start("index")

    def _show_opening(self, job: Job) -> None:
        """The files named on the command line join the view one by one."""
        view = self._reader.view
        previewing = not (job.sources or view.place.sources or job.stored.is_set())
        if arrived := [name for name in job.sources if name not in view.place.sources]:
            view.place = replace(view.place, sources=(*view.place.sources, *arrived))
            view.refresh()
        if previewing:
            view.preview = job.preview
        elif view.preview is not None:
            view.end_preview()

    def _report(self, job: Job, keys_pressed: int | None) -> None:
        reader, view = self._reader, self._reader.view
        problems = job.problems
        self.problems += problems
        read = [report for report in job.reports if report.outcome != "failed"]
        lines = job.said + [line for report in read for line in (str(report), *report.notes)]
        if len(read) > PROBLEMS_SHOWN and not any(report.notes for report in read):
            lines = [f"Read {sum(report.papers for report in read):,} papers from {len(read)} sources"]
        lines += problems[:PROBLEMS_SHOWN]
        if len(problems) > PROBLEMS_SHOWN:
            lines.append(f"and {len(problems) - PROBLEMS_SHOWN:,} more, which are listed when you quit")
        if problems:
            reader.warn("\n".join(lines))
        elif lines and (keys_pressed is not None or any(report.without_abstract for report in read)):
            reader.say("\n".join(lines))
        added = tuple(report.name for report in read if report.outcome == "added" or len(read) == 1)
        if not (keys_pressed and added):
            return
        if keys_pressed == reader.keys_pressed:
            reader.go(replace(view.place, query="", sources=added, for_you=False), remember=True)
        elif view.place.sources:  # They are busy, so the row under the cursor must stay.
            view.place = replace(view.place, sources=tuple(dict.fromkeys(view.place.sources + added)))
            view.refresh()
