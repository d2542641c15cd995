"""Adding, choosing and removing sources."""

import os
import re
from dataclasses import replace
from functools import partial

from paperdeck.search import PaperdeckError
from paperdeck.search.jobs.background import Task
from paperdeck.tui.actions.registry import Group
from paperdeck.tui.model.dialogs import Choice, Picker, Question, matching
from paperdeck.tui.model.line import Line, join, styled
from paperdeck.tui.model.paths import path_options
from paperdeck.tui.model.reader import Reader

action = Group("Sources")
FILES_OFFERED = 50


def _start(reader: Reader, task: Task, *names: str) -> None:
    reader.background.start(task, names)
    reader.say(f"{'Fetching' if task == 'fetch' else 'Reading'} {', '.join(names)}…")


def _unquoted(text: str) -> str:
    """A file that is dropped on a terminal comes quoted, or with backslashes before its spaces."""
    unescaped = re.sub(r"\\(.)", r"\1", text)
    return unescaped if os.path.exists(unescaped) and not os.path.exists(text) else text.strip("'\"")


@action("Add a file or a venue", "a")
def add(reader: Reader) -> None:
    from paperdeck.seeds.venues import catalogue

    have = {source.location for source in reader.library_state.catalog.sources}
    venues = [
        Choice(
            styled(venue.title),
            partial(_start, reader, "fetch", venue.location),
            styled("in the library · " * (venue.location in have) + venue.name),
            venue.name,
        )
        for venue in catalogue()
    ]

    def as_typed(verb: str, task: Task, name: str) -> Choice:
        return Choice(styled(f"{verb} {name}"), partial(_start, reader, task, name))

    def choices(text: str) -> list[Choice]:
        typed = _unquoted(text.strip())
        if not typed:
            return venues
        start, names = path_options(typed)
        paths = [typed[:start] + name for name in names[:FILES_OFFERED]]
        files = [as_typed("Add", "add", path)._replace(completion=path) for path in paths if path != typed]
        if os.path.exists(os.path.expanduser(typed)):
            itself = as_typed("Add", "add", typed)._replace(completion=paths[0] if paths else None)
            return [itself, *files, *matching(venues, typed)]
        path_like = re.match(r"[^:]*/|[.~]|[^:]*\.[a-z]+$", typed)
        other = as_typed("Add", "add", typed) if path_like else as_typed("Fetch", "fetch", typed)
        return [*matching(venues, typed), *files] or [other]

    hints = (("enter", "add"), ("tab", "complete"), ("↓↑", "move"), ("esc", "cancel"))
    reader.dialog = Picker("Add a venue, file, folder, URL or arxiv:QUERY", choices, hints)


class SourcePicker(Picker):
    """Enter shows the source under the cursor or, once space has been used, the ticked ones."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._ticking = reader, False
        self._ticked = set(reader.view.place.sources)
        everything = Choice(
            styled("All sources"), self._show, styled(f"{len(reader.library_state.scope().papers):,}")
        )
        choices = [
            Choice(
                styled(source.name),
                partial(self._show, source.name),
                styled(f"{len(source.papers):,}"),
                source.name,
            )
            for source in reader.library_state.catalog.sources
        ]
        hints = (("enter", "show"), ("space", "tick several"), ("↓↑", "move"), ("esc", "cancel"))
        super().__init__("Sources", [everything, *choices], hints)

    def press(self, key: str) -> None:
        if key != "space":
            super().press(key)
        elif self.choices:
            name, self._ticking = self.choices[self.cursor].completion, True
            self._ticked = self._ticked ^ {name} if name else set()

    def row(self, number: int, width: int) -> Line:
        name = self.choices[number].completion
        ticked = name in self._ticked if name else not self._ticked
        return join(styled("✓ ", "accent") if ticked else "  ", super().row(number, width - 2))

    def _show(self, *names: str) -> None:
        view = self._reader.view
        chosen = tuple(sorted(self._ticked)) if self._ticking else names
        self._reader.go(replace(view.place, sources=chosen), view.number)


@action("Choose sources", "S")
def sources(reader: Reader) -> None:
    reader.dialog = SourcePicker(reader)


@action("Refresh everything that was fetched")
def refresh(reader: Reader) -> None:
    fetched = [source.name for source in reader.library_state.catalog.sources if source.kind == "fetched"]
    if not fetched:
        raise PaperdeckError("Nothing has been fetched yet")
    _start(reader, "fetch", *fetched)


@action("Remove a source")
def remove(reader: Reader) -> None:
    def confirm(name: str) -> None:
        text = f"Remove {name} from the library? Marked papers stay, and no file is deleted."
        reader.dialog = Question(
            "Remove", text, partial(reader.background.start, "remove", [name]), lambda: None
        )

    choices = [
        Choice(styled(source.name), partial(confirm, source.name), styled(f"{len(source.papers):,}"))
        for source in reader.library_state.catalog.sources
    ]
    if not choices:
        raise PaperdeckError("The library has no sources")
    reader.dialog = Picker("Remove a source", choices)
