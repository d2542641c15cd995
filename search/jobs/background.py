"""The app's slow work, in another process: a thread would double the time of a keystroke."""

import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from paperdeck.search.jobs.report import Report
from paperdeck.search.runtime.child import Child, Event
from paperdeck.search.runtime.home import Home
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record

if TYPE_CHECKING:
    from paperdeck.seeds.fulltext.model import FullText

# The names are paths, venues or sources; for "read" one paper's id, and for "download" papers' numbers.
Task = Literal["add", "add_mine", "fetch", "remove", "read", "download", "lookup", "index", "embed"]


class Job:
    """One background process. A thread fills in the attributes as its events arrive, and calls `changed`."""

    def __init__(self, home: Home, task: Task, names: Sequence[str], addresses: Mapping[str, str]) -> None:
        self.task, self.names = task, tuple(names)
        self.progress: tuple[str, int, int | None] | None = None
        self.preview: list[Paper] = []
        self.reports: list[Report] = []
        self.said: list[str] = []
        self.failures: list[str] = []  # of single papers, after which the job goes on
        self.text: FullText | None = None  # for "read": the first pages, and then the whole paper
        self.text_is_whole = False
        self.pdf: Path | None = None
        self.error: str | None = None
        self.showable = threading.Event()  # it has some papers, or never will
        self.stored = threading.Event()  # only indexing is left
        self.ended = False
        self.changed: Callable[[], None] = lambda: None
        folders = [str(home.data), str(home.cache), str(home.config)]
        request = {"home": folders, "task": task, "names": names, "addresses": addresses}
        self._child = Child("paperdeck.search.jobs.tasks", request)
        threading.Thread(target=self._follow, name=task, daemon=True).start()

    @property
    def sources(self) -> list[str]:
        return [report.name for report in self.reports if report.outcome != "failed"]

    @property
    def problems(self) -> list[str]:
        problems = [problem for report in self.reports for problem in report.problems] + self.failures
        return [*problems, self.error] if self.error else problems

    def stop(self) -> None:
        self._child.stop()

    def _follow(self) -> None:
        try:
            for event in self._child.events():
                self._note(event)
                self.changed()
        except PaperdeckError as error:
            self.error = str(error)
        finally:
            self.ended = True
            self.stored.set()
            self.showable.set()
            self.changed()

    def _note(self, event: Event) -> None:
        match event:
            case {"progress": [activity, done, total]}:
                self.progress = activity, done, total
            case {"preview": records}:
                self.preview = [Paper("", [Record.from_dict(fields)]) for fields in records]
            case {"report": fields}:
                self.reports.append(Report(**fields))
            case {"said": text}:
                self.said.append(text)
            case {"problem": text}:
                self.failures.append(text)
            case {"first_pages": text}:
                self.text = _full_text(text)
            case {"whole_text": text, "pdf": pdf}:
                self.text, self.pdf = _full_text(text), Path(pdf) if pdf else None
                self.text_is_whole, self.progress = True, None
            case {"unreadable": pdf}:
                self.pdf = Path(pdf)
            case {"stored": _}:
                self.progress = None
                self.stored.set()
        if self.preview or self.sources or self.stored.is_set():
            self.showable.set()


def _full_text(fields: dict[str, Any]) -> "FullText":
    from paperdeck.seeds.fulltext.model import FullText  # The first screen does not need it.

    return FullText.from_dict(fields)
