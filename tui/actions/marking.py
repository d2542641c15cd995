"""Stars, statuses and tags, and taking them back."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from paperdeck.search import Marks, PaperdeckError
from paperdeck.search.store.marks import Edit, MarkChange
from paperdeck.seeds.paper.marks import Status
from paperdeck.seeds.text.counting import counted
from paperdeck.tui.actions.registry import Group
from paperdeck.tui.model.dialogs import Prompt
from paperdeck.tui.model.editor import Editor
from paperdeck.tui.model.finder import Place
from paperdeck.tui.model.reader import Reader, Step

action = Group("Mark")
TAG_HINTS = (("enter", "save"), ("tab", "complete"), (",", "next tag"), ("esc", "cancel"))


def _write(reader: Reader, what: str, edits: dict[int, Callable[[Marks], Marks]]) -> list[MarkChange]:
    try:
        changes = reader.library_state.edit(edits)
    except PaperdeckError as error:
        raise PaperdeckError(f"The {what} was not saved: {error}") from error
    reader.background.own_marks_seen()
    reader.view.marked()
    return changes


def mark(reader: Reader, what: str, papers: Iterable[int], edit: Callable[[Marks], Marks]) -> int:
    """One step of undo, on disk when this returns. The list is not searched again, so no row moves."""
    changes = _write(reader, what, dict.fromkeys(papers, edit))
    if changes:
        paper = changes[0].paper if len(changes) == 1 else reader.view.number or changes[0].paper
        reader.steps.append(Step(what, changes, reader.view.place, paper))
    return len(changes)


def _mark_and_move_on(reader: Reader, what: str, edit: Edit) -> None:
    mark(reader, what, [reader.number()], edit)
    reader.view.move_to(reader.view.at.cursor + 1)


def _toggle_status(reader: Reader, status: Status) -> None:
    _mark_and_move_on(
        reader, "mark", Edit(status="unread" if reader.current().marks.status == status else status)
    )


@action("Star", "space")
def star(reader: Reader) -> None:
    _mark_and_move_on(reader, "star", Edit(starred=not reader.current().marks.starred))


action.add("skip", "Skip", "x", lambda reader: _toggle_status(reader, "skipped"))
action.add("read", "Mark as read", "r", lambda reader: _toggle_status(reader, "read"))


def _tags_in(text: str) -> tuple[str, ...]:
    return tuple(
        tag for part in text.split(",") if (tag := part.replace('"', " ").strip().lstrip("#").strip())
    )


def _ask_for_tags(
    reader: Reader, title: str, tags: Iterable[str], submit: Callable[[tuple[str, ...]], None]
) -> None:
    known = reader.library_state.book.tags()

    def options(text: str) -> tuple[int, list[str]]:
        typed = text.rpartition(",")[2].lstrip()
        start = len(text) - len(typed)
        unused = [tag for tag in known if tag not in _tags_in(text[:start])]
        return start, [tag for tag in unused if tag.casefold().startswith(typed.casefold())]

    editor = Editor("".join(f"{tag}, " for tag in tags))
    reader.dialog = Prompt(
        title, editor, lambda text: submit(_tags_in(text)), hints=TAG_HINTS, options=options
    )


@action("Tags", "t")
def tags(reader: Reader) -> None:
    number, (paper, marks) = reader.number(), reader.current()

    def save(typed: tuple[str, ...]) -> None:
        # As a difference, so that a tag which another window has added meanwhile stays.
        kept = {tag.casefold() for tag in typed}
        removed = tuple(tag for tag in marks.tags if tag.lstrip("#").casefold() not in kept)
        shown = {tag.lstrip("#").casefold() for tag in marks.tags}
        added = tuple(tag for tag in typed if tag.casefold() not in shown)
        mark(reader, "tag change", [number], Edit(tag=added, untag=removed))

    _ask_for_tags(reader, f"Tags for {paper.label}", marks.tags, save)


def _mark_view(reader: Reader, what: str, done: str, edit: Edit) -> None:
    reader.number()
    count = mark(reader, what, map(int, reader.view.results.numbers), edit)
    reader.say(
        f"{done} {counted(count, 'paper')}" + f"; {reader.keymap.label('undo')} undoes it" * bool(count)
    )


action.add(
    "star_view", "Star all in this view", "", lambda r: _mark_view(r, "star", "Starred", Edit(starred=True))
)
action.add(
    "skip_view",
    "Skip all in this view",
    "",
    lambda r: _mark_view(r, "mark", "Skipped", Edit(status="skipped")),
)


action.add(
    "clear_view",
    "Clear the stars, skips and reads in this view",
    "",
    lambda r: _mark_view(r, "clearing", "Cleared", Edit(starred=False, status="unread")),
)


@action("Tag all in this view")
def tag_view(reader: Reader) -> None:
    reader.number()
    title = f"Tags to add to {len(reader.view):,} papers"
    _ask_for_tags(
        reader, title, (), lambda typed: _mark_view(reader, "tag change", "Tagged", Edit(tag=typed))
    )


@action("Undo", "u")
def undo(reader: Reader) -> None:
    if not reader.steps:
        raise PaperdeckError("There is nothing to undo")
    step, view = reader.steps[-1], reader.view
    _write(reader, "undo", {change.paper: change.reverted for change in step.changes})
    reader.steps.pop()
    count = len(step.changes)
    reader.say(f"Undid the {step.description}" + f" on {count:,} papers" * (count > 1))
    # Here if it is listed, else where it was marked, else anywhere.
    for place in (step.place, replace(step.place, query="", for_you=False), Place(), None):
        if (row := view.results.position(step.paper)) is not None:
            view.move_to(row)
            return
        if place:
            reader.go(place, step.paper)
            view.settle()
