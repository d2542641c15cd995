"""Exporting papers to a file or the clipboard."""

import os
from dataclasses import replace
from pathlib import Path

from paperdeck import search
from paperdeck.search import PaperdeckError, Results, Selection, counted, expanded
from paperdeck.tui.actions.host import Host
from paperdeck.tui.actions.sharing import action, send
from paperdeck.tui.model.paths import path_completions

FILE_HINT = "enter write the file · ctrl+y copy instead · tab complete · esc cancel"


def _described(papers: Results, kind: str) -> str:
    return f"{counted(len(papers), 'paper')} as {search.FORMATS[kind].title}"


def _preface(warnings: list[str]) -> str:
    more = f" (and {len(warnings) - 1:,} more warnings)" if len(warnings) > 1 else ""
    return f"Warning: {warnings[0]}{more}\n" if warnings else ""


async def _to_clipboard(app: Host, papers: Results, kind: str) -> bool:
    what, warnings = _described(papers, kind), list[str]()
    app.reader.say(f"Copying {what}…")
    text = await app.in_background(
        lambda: "".join(search.export(papers.entries(), kind, warnings.append)), "desktop"
    )
    return await send(app, text, what, preface=_preface(warnings), shown=False)


async def _to_file(app: Host, papers: Results, kind: str, path: Path) -> None:
    what, warnings = _described(papers, kind), list[str]()
    app.reader.say(f"Exporting {what}…")
    await app.in_background(
        lambda: search.write_atomically(path, search.export(papers.entries(), kind, warnings.append)),
        "export",
    )
    app.reader.say(f"{_preface(warnings)}Exported {what} to {path.absolute()}")


def _fault_of(app: Host, name: str) -> str:
    """Returns why nothing can be exported to this name, if there is a reason."""
    path = expanded(name)
    if not name or os.path.isdir(path):
        return "Name a file to export to"
    if os.path.realpath(path) == os.path.realpath(app.reader.home.library):
        return "That is the library itself: name another file"
    return "" if os.path.isdir(path.parent) else f"There is no folder {path.parent}"


async def _may_write(app: Host, path: Path) -> bool:
    from paperdeck.tui.screens.dialogs.confirm import Confirm

    if not os.path.lexists(path):
        return True
    names = [
        source.name for source in app.reader.library.sources if source.location == os.path.realpath(path)
    ]
    fact = f"is the source {names[0]}" if names else "exists"
    return bool(await app.ask(Confirm(f"{path} {fact}. Replace it?")))


async def _ask_where(app: Host, papers: Results, kind: str, name: str) -> None:
    """Asks for a file until the papers have gone somewhere, or the user cancels."""
    from paperdeck.tui.screens.dialogs.prompt import Prompt, Reply

    title, fault, keys = f"Export {counted(len(papers), 'paper')} to the file", "", {"ctrl+y": "copy"}
    while True:
        reply = await app.ask(
            Prompt(title, value=name, hint=FILE_HINT, complete=path_completions, extra_keys=keys, error=fault)
        )
        if not isinstance(reply, Reply):
            return
        name = reply.text.strip()
        if reply.name == "copy":
            if await _to_clipboard(app, papers, kind) or app.screen.is_modal:
                return
            fault = app.reader.message.text if app.reader.message else ""
        elif not (fault := _fault_of(app, name)) and await _may_write(app, expanded(name)):
            await _to_file(app, papers, kind, expanded(name))
            return


def _starred(app: Host, sources: tuple[str, ...]) -> Results:
    library = app.reader.library
    papers = library.find(Selection(sources=sources))
    return replace(papers, numbers=[number for number in papers.numbers if library.marks(number).starred])


@action("Copy the BibTeX entry", "Y", words="cite citation reference latex bib")
async def copy_bibtex(app: Host) -> None:
    row = await app.stored()
    await _to_clipboard(app, replace(app.view.results, numbers=[row.number]), "bibtex")


@action(
    "Export the starred papers or this view", "E", words="save write file download csv markdown ris zotero"
)
async def export(app: Host) -> None:
    from paperdeck.tui.screens.dialogs.picker import Choice, Picker

    view = app.view
    everywhere, here = await app.in_thread(
        lambda: (_starred(app, ()), _starred(app, view.selection.sources)), "stars"
    )
    offers = [("Starred papers", everywhere, "shortlist")]
    if len(here) < len(everywhere):
        offers.append(("Starred papers of the chosen sources", here, "shortlist"))
    if view.preview is None:
        offers.append(("The current view", view.results, "papers"))
    choices = [Choice((papers, stem), title, f"{len(papers):,}") for title, papers, stem in offers if papers]
    if not choices:
        raise PaperdeckError("There is nothing to export")
    if not (chosen := await app.ask(Picker("Export", choices))):
        return
    papers, stem = chosen
    formats = [Choice(name, kind.title, kind.suffix) for name, kind in search.FORMATS.items()]
    if kind := await app.ask(Picker(f"Export {counted(len(papers), 'paper')} as", formats)):
        await _ask_where(app, papers, kind, stem + search.FORMATS[kind].suffix)
