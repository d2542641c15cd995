"""Exporting papers to a file or the clipboard."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from paperdeck.search import PaperdeckError, Results
from paperdeck.search.runtime.home import expanded
from paperdeck.seeds.text.counting import counted
from paperdeck.tui.actions.sharing import action, send
from paperdeck.tui.model.dialogs import Choice, Picker, Prompt, Question
from paperdeck.tui.model.editor import Editor
from paperdeck.tui.model.line import styled
from paperdeck.tui.model.paths import path_options
from paperdeck.tui.model.reader import Reader


@dataclass
class _Export:
    reader: Reader
    papers: Results
    stem: str
    format: str = "bibtex"
    warnings: list[str] = field(default_factory=list)

    def ask_format(self) -> None:
        from paperdeck.seeds.export import FORMATS

        def chosen(name: str) -> None:
            self.format = name
            self.ask_path()

        choices = [
            Choice(styled(kind.title), partial(chosen, name), styled(kind.suffix))
            for name, kind in FORMATS.items()
        ]
        self.reader.dialog = Picker(f"Export {self._count} as", choices)

    def ask_path(self, name: str | None = None) -> None:
        from paperdeck.seeds.export import FORMATS

        self.reader.dialog = Prompt(
            f"Export {self._count} to the file",
            Editor(name or self.stem + FORMATS[self.format].suffix),
            self._to_file,
            hints=(
                ("enter", "write the file"),
                ("ctrl+y", "copy instead"),
                ("tab", "complete"),
                ("esc", "cancel"),
            ),
            options=path_options,
            keys={"ctrl+y": lambda name: self.to_clipboard()},
        )

    def to_clipboard(self) -> None:
        def ready(text: str) -> None:
            send(self.reader, text, self._what, preface=self._warning, shown=False, instead=self.ask_path)

        self.reader.say(f"Copying {self._what}…")
        self.reader.workers.run("desktop", lambda: "".join(self._chunks()), ready)

    def _to_file(self, name: str) -> None:
        path = expanded(name.strip())
        if not name.strip() or os.path.isdir(path):
            raise PaperdeckError("Name a file to export to")
        if os.path.realpath(path) == os.path.realpath(self.reader.library_state.home.library):
            raise PaperdeckError("That is the library itself: name another file")
        if not os.path.isdir(path.parent):
            raise PaperdeckError(f"There is no folder {path.parent}")
        if os.path.lexists(path):
            source = self.reader.library_state.catalog.at("file", os.path.realpath(path))
            fact = f"is the source {source.name}" if source else "exists"
            write, again = partial(self._write, path), partial(self.ask_path, name)
            self.reader.dialog = Question("Replace the file?", f"{path} {fact}. Replace it?", write, again)
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        from paperdeck.seeds.export.files import write_atomically

        def written(_: None) -> None:
            self.reader.say(f"{self._warning}Exported {self._what} to {path.absolute()}")

        self.reader.say(f"Exporting {self._what}…")
        self.reader.workers.run("export", lambda: write_atomically(path, self._chunks()), written)

    def _chunks(self) -> Iterator[str]:
        from paperdeck.seeds.export import export

        self.warnings.clear()
        return export(self.papers.entries(), self.format, self.warnings.append)

    @property
    def _count(self) -> str:
        return counted(len(self.papers), "paper")

    @property
    def _what(self) -> str:
        from paperdeck.seeds.export import FORMATS

        return f"{self._count} as {FORMATS[self.format].title}"

    @property
    def _warning(self) -> str:
        more = f" (and {len(self.warnings) - 1:,} more warnings)" * (len(self.warnings) > 1)
        return f"Warning: {self.warnings[0]}{more}\n" if self.warnings else ""


@action("Copy the BibTeX entry", "Y")
def copy_bibtex(reader: Reader) -> None:
    _Export(reader, Results(reader.library_state, [reader.number()], 1), "paper").to_clipboard()


@action("Export the starred papers or this view", "E")
def export(reader: Reader) -> None:
    library_state, view = reader.library_state, reader.view
    starred = {number for number, marks in library_state.book.by_paper.items() if marks.starred}
    everywhere = [number for number in library_state.scope().papers if number in starred]
    here = [number for number in view.scope().papers if number in starred]
    offers = [
        ("Starred papers", everywhere, "shortlist"),
        ("Starred papers of the chosen sources", here if len(here) < len(everywhere) else [], "shortlist"),
        ("The current view", view.results.numbers if view.preview is None else [], "papers"),
    ]
    choices = [
        Choice(
            styled(title),
            _Export(reader, Results(library_state, numbers, 0), stem).ask_format,
            styled(f"{len(numbers):,}"),
        )
        for title, numbers, stem in offers
        if len(numbers)
    ]
    if not choices:
        raise PaperdeckError("There is nothing to export")
    reader.dialog = Picker("Export", choices)
