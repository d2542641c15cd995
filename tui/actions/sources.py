"""Adding, choosing and removing sources."""

import os
import re
from dataclasses import replace

from paperdeck import search
from paperdeck.search import PaperdeckError, Selection, Task
from paperdeck.tui.actions.host import Host
from paperdeck.tui.actions.registry import Group
from paperdeck.tui.model.paths import path_completions

action = Group("Sources")
FILES_OFFERED = 50


def _start(app: Host, task: Task, *names: str) -> None:
    app.reader.background.start(task, names)
    app.reader.say(f"{'Fetching' if task == 'fetch' else 'Reading'} {', '.join(names)}…")


def _unquoted(text: str) -> str:
    """A file that is dropped on a terminal comes quoted, or with backslashes before its spaces."""
    unescaped = re.sub(r"\\(.)", r"\1", text)
    return unescaped if os.path.exists(unescaped) and not os.path.exists(text) else text.strip("'\"")


@action("Add a file or a venue", "a", words="import fetch download conference load", needs_rows=False)
async def add(app: Host) -> None:
    from paperdeck.tui.screens.dialogs.picker import Choice, Picker, matching

    have = {source.location for source in app.reader.library.sources}
    venues = [
        Choice(
            ("fetch", venue.location),
            venue.title,
            f"in the library · {venue.name}" if venue.location in have else venue.name,
            venue.name,
        )
        for venue in search.catalogue()
    ]

    def choices(text: str) -> list[Choice]:
        typed = _unquoted(text.strip())
        if not typed:
            return venues
        paths = path_completions(typed)[:FILES_OFFERED]
        files = [Choice(("add", path), f"Add {path}", "", path) for path in paths if path != typed]
        itself = Choice(("add", typed), f"Add {typed}", "", paths[0] if paths else typed)
        if os.path.exists(os.path.expanduser(typed)):
            return [itself, *files, *matching(venues, typed)]
        path_like = re.match(r"[^:]*/|[.~]|[^:]*\.[a-z]+$", typed)
        return [*matching(venues, typed), *files] or [
            itself if path_like else Choice(("fetch", typed), f"Fetch {typed}")
        ]

    hint = "enter add · tab complete · ↓↑ move · esc cancel"
    if chosen := await app.ask(Picker("Add a venue, file, folder, URL or arxiv:QUERY", choices, hint=hint)):
        _start(app, *chosen)


@action("Choose sources", "S", words="switch conference venue collection")
async def sources(app: Host) -> None:
    from paperdeck.tui.screens.dialogs.picker import Choice, Picker

    library, view = app.reader.library, app.view
    choices = [Choice(None, "All sources", f"{len(library.find(Selection())):,}")]
    choices += [Choice(source.name, source.name, f"{len(source.papers):,}") for source in library.sources]
    names = await app.ask(Picker("Sources", choices, multiple=True, ticked=view.selection.sources))
    if names is not None:
        view.go(replace(view.selection, sources=tuple(sorted(names))), view.number)


@action("Refresh everything that was fetched", words="update sync reload", needs_rows=False)
def refresh(app: Host) -> None:
    fetched = [source.name for source in app.reader.library.sources if source.kind == "fetched"]
    if not fetched:
        raise PaperdeckError("Nothing has been fetched yet")
    _start(app, "fetch", *fetched)


@action("Remove a source", words="delete forget", needs_rows=False)
async def remove(app: Host) -> None:
    from paperdeck.tui.screens.dialogs.confirm import Confirm
    from paperdeck.tui.screens.dialogs.picker import Choice, Picker

    choices = [
        Choice(source.name, source.name, f"{len(source.papers):,}") for source in app.reader.library.sources
    ]
    if not choices:
        raise PaperdeckError("The library has no sources")
    name = await app.ask(Picker("Remove a source", choices))
    question = f"Remove {name} from the library? Marked papers stay, and no file is deleted."
    if name and await app.ask(Confirm(question, title="Remove")):
        app.reader.background.start("remove", [name])
