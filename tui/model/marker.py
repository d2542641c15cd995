"""Marks on their way to the disk, in the order in which they were made, and the steps to undo."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from paperdeck.search import LibraryBusy, LiveLibrary, MarkChange, Marks, PaperdeckError, Row, Selection

Edits = Mapping[int, Callable[[Marks], Marks]]  # by the paper's number


@dataclass(eq=False)
class Step:
    """One change of marks, with where it was made. A step that `undoes` another takes its edits from it."""

    description: str
    edits: Edits
    selection: Selection
    paper: int
    undoes: "Step | None" = None
    revert: Callable[[], None] | None = None  # takes back what is no change of marks, such as a merge
    changes: list[MarkChange] = field(default_factory=list)
    error: str | None = None


class Marker:
    def __init__(self, library: LiveLibrary) -> None:
        self._library = library
        self._writing = threading.Lock()
        self._closing = False
        self.waiting: deque[Step] = deque()
        self.history: list[Step] = []

    def expected(self, row: Row) -> Marks:
        """Returns the marks that the paper will have once the waiting steps are written."""
        waiting = list(self.waiting)
        marks = self._library.marks(row.number)
        for step in waiting:
            if edit := self._edits(step).get(row.number):
                marks = edit(marks)
        return marks

    def write(self, step: Step) -> None:
        """Writes the waiting steps up to this one, waiting out another process's lock. For a worker."""
        with self._writing:
            while step in self.waiting:
                first = self.waiting[0]
                try:
                    if first.undoes and first.undoes.revert:
                        first.undoes.revert()
                    first.changes = self._library.edit(self._edits(first))
                except PaperdeckError as error:
                    if isinstance(error, LibraryBusy):
                        if self._closing:
                            return
                        continue
                    first.error = f"The {first.description} was not saved: {error}"
                self.waiting.popleft()

    def stop_retrying(self) -> None:
        self._closing = True

    def close(self) -> list[str]:
        """Tries once more to write what is waiting, and returns a line for each step that failed."""
        self.stop_retrying()
        steps = list(self.waiting)
        if steps:
            self.write(steps[-1])
        for step in self.waiting:
            step.error = f"The {step.description} was not saved: another program holds the library"
        self.waiting.clear()
        return [step.error for step in steps if step.error]

    @staticmethod
    def _edits(step: Step) -> Edits:
        if step.undoes:
            return {change.paper: change.reverted for change in step.undoes.changes}
        return step.edits
