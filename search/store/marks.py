"""Stars, statuses, notes and tags: on disk first, and then in memory."""

import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

from paperdeck.search.store.database import Database
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.paper.marks import STATUSES, UNMARKED, Marks, Status

_COLUMNS = "starred, status, note, tags"


class State(IntFlag):
    """A paper's marks in one byte, so that a whole view is filtered or counted at once."""

    STARRED = 1
    READ = 2
    SKIPPED = 4
    NOTE = 8
    TAG = 16


class TimedMarks(NamedTuple):
    marks: Marks
    status_time: float
    seen_time: float = 0.0  # when it was first starred, read or skipped, or 0 if that is unknown

    def united_with(self, other: "TimedMarks") -> "TimedMarks":
        """Unite two sets of marks. This one's note comes first, and the later status wins."""
        united = self.marks.united_with(other.marks)
        latest = max(self, other, key=lambda timed: (timed.marks.status != "unread", timed.status_time))
        # An edit, so that tags which differ only in case become one.
        united = Edit(status=latest.marks.status, tags=united.tags)(united)
        seen_time = min(filter(None, (self.seen_time, other.seen_time)), default=0.0)
        return TimedMarks(united, latest.status_time, seen_time)


NO_MARKS = TimedMarks(UNMARKED, 0.0)


class MarkChange(NamedTuple):
    paper: int
    before: Marks
    after: Marks

    def reverted(self, now: Marks) -> Marks:
        """Take back this change alone, and keep whatever another window has done since."""
        before, after = self.before, self.after
        if now == after:
            return before
        kept = [tag for tag in now.tags if tag in before.tags or tag not in after.tags]
        return Marks(
            starred=now.starred if before.starred == after.starred else before.starred,
            status=before.status if now.status == after.status else now.status,
            note=before.note if now.note == after.note else now.note,
            tags=tuple(dict.fromkeys(kept + [tag for tag in before.tags if tag not in after.tags])),
        )


@dataclass(frozen=True)
class Edit:
    """What to do to a paper's marks; None leaves that mark alone."""

    starred: bool | None = None
    status: Status | None = None
    note: str | None = None
    tag: tuple[str, ...] = ()
    untag: tuple[str, ...] = ()
    tags: tuple[str, ...] | None = None  # in place of those that it has

    def __call__(self, marks: Marks) -> Marks:
        if self.status not in (None, *STATUSES):
            raise PaperdeckError(f"a status is one of {', '.join(STATUSES)}, not {self.status!r}")
        tags = {tag.casefold(): tag for tag in marks.tags} if self.tags is None else {}
        for tag in map(tag_name, (self.tags or ()) + self.tag):
            tags.setdefault(tag.casefold(), tag)
        for tag in map(tag_name, self.untag):
            tags.pop(tag.casefold(), None)
        note = marks.note
        if self.note is not None:
            note = _storable(self.note) if self.note.strip() else ""
        return Marks(
            starred=marks.starred if self.starred is None else bool(self.starred),
            status=self.status or marks.status,
            note=note,
            tags=tuple(tags.values()),
        )


def tag_name(text: str) -> str:
    name = " ".join(re.sub(r'[\x00-\x1f\x7f-\x9f",]', " ", _storable(text)).split())
    if not name:
        raise PaperdeckError(f"{text!r} is not a name for a tag")
    return name


def _storable(text: str) -> str:
    """Replace lone surrogates, which SQLite refuses. Undecodable bytes in an argument arrive as those."""
    return text.encode("utf-8", "replace").decode()


class MarkBook:
    """Every paper's marks, kept up with other processes by `refresh`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.sequence = 0
        self.by_paper: Mapping[int, Marks] = {}  # replaced, never changed, so that threads can read it
        self.seen_times: Mapping[int, float] = {}  # of each starred, read or skipped paper; replaced too
        self._states = b""

    def __getitem__(self, paper: int) -> Marks:
        return self.by_paper.get(paper, UNMARKED)

    def refresh(self) -> None:
        with self._database.reading(), self._database.decoding("a paper's marks"):
            rows = self._database.rows(
                f"SELECT paper, sequence, seen_time, {_COLUMNS} FROM marks WHERE sequence > ?", self.sequence
            )
            if not rows:
                return
            by_paper, seen_times = dict(self.by_paper), dict(self.seen_times)
            states = bytearray(self._states.ljust(max(row[0] for row in rows) + 1, b"\0"))
            for paper, _, seen_time, *columns in rows:
                marks = by_paper[paper] = _decode(self._database, *columns)
                states[paper] = _state_of(marks)
                if not states[paper]:
                    del by_paper[paper]
                seen_times[paper] = seen_time
                if not marks.seen:
                    del seen_times[paper]
            self.seen_times = seen_times
            self.by_paper, self._states = by_paper, bytes(states)
            self.sequence = max(self.sequence, *(row[1] for row in rows))

    def states(self, size: int) -> bytes:
        """Return the State of each paper number below `size`."""
        return self._states[:size].ljust(size, b"\0")

    def tags(self) -> list[str]:
        return sorted({tag for marks in self.by_paper.values() for tag in marks.tags}, key=str.casefold)


def _state_of(marks: Marks) -> int:
    flags = {
        State.STARRED: marks.starred,
        State.READ: marks.status == "read",
        State.SKIPPED: marks.status == "skipped",
        State.NOTE: marks.note,
        State.TAG: marks.tags,
    }
    return sum(flag for flag, is_set in flags.items() if is_set)


def marked_papers(database: Database) -> list[int]:
    marked = "starred OR status != 'unread' OR note != '' OR tags != ''"
    return [paper for (paper,) in database.rows(f"SELECT paper FROM marks WHERE {marked}")]


def read_marks(database: Database, papers: Iterable[int]) -> dict[int, TimedMarks]:
    """Read these papers' marks, including marks that have been cleared again."""
    sql = f"SELECT paper, status_time, seen_time, {_COLUMNS} FROM marks WHERE paper IN ({{}})"
    return {
        paper: TimedMarks(_decode(database, *columns), status_time, seen_time)
        for paper, status_time, seen_time, *columns in database.rows_for(sql, list(papers))
    }


def edit_marks(database: Database, edits: Mapping[int, Callable[[Marks], Marks]]) -> list[MarkChange]:
    """Apply the edits. Call it within `writing`, so that each starts from what is on disk."""
    stored, now = read_marks(database, edits), time.time()
    changes, written = [], {}
    for paper, edit in edits.items():
        before, status_time, seen_time = stored.get(paper) or NO_MARKS
        if (after := edit(before)) != before:
            changes.append(MarkChange(paper, before, after))
            if after.status != before.status:
                status_time = now
            if after.seen != before.seen:
                seen_time = now if after.seen else 0.0
            written[paper] = TimedMarks(after, status_time, seen_time)
    _write(database, written)
    return changes


def unite_marks(database: Database, arrivals: Iterable[tuple[int, TimedMarks]]) -> None:
    """Add the arriving marks to those that their papers have. Call it within `writing`."""
    arrivals = list(arrivals)
    united = read_marks(database, (paper for paper, _ in arrivals))
    for paper, marks in arrivals:
        united[paper] = united[paper].united_with(marks) if paper in united else marks
    _write(database, united)


def move_marks(database: Database, merges: Mapping[int, int]) -> None:
    """Hand each merged paper's marks to the paper that it became. Call it within `writing`."""
    moving = read_marks(database, merges)
    unite_marks(database, ((merges[paper], marks) for paper, marks in moving.items()))
    clear_marks(database, moving)


def clear_marks(database: Database, papers: Iterable[int]) -> None:
    """Take every mark off these papers. Call it within `writing`."""
    _write(database, dict.fromkeys(papers, NO_MARKS))


def _write(database: Database, marks: Mapping[int, TimedMarks]) -> None:
    sequence = (database.value("SELECT max(sequence) FROM marks") or 0) + 1
    database.run_many(
        f"REPLACE INTO marks (paper, {_COLUMNS}, status_time, seen_time, sequence)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (paper, starred, status, note, json.dumps(tags) if tags else "", *times, sequence)
            for paper, ((starred, status, note, tags), *times) in marks.items()
        ),
    )


def _decode(database: Database, starred: int, status: Status, note: str, tags: str) -> Marks:
    if status not in STATUSES or not isinstance(note, str):
        raise database.damaged("a paper's marks cannot be read")
    if not tags:
        return Marks(bool(starred), status, note)
    with database.decoding("a paper's marks"):
        return Marks(bool(starred), status, note, tuple(json.loads(tags)))
