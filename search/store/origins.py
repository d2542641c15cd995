"""Which record was on screen when a paper's marks were made, so that a split leaves them with it.

Nothing is noted when a mark is made. Before a paper's records change, whatever has no origin yet is put
down to the record that the paper has been showing.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from paperdeck.search.store.database import Database
from paperdeck.search.store.marks import Edit, MarkChange, TimedMarks
from paperdeck.seeds.paper.marks import UNMARKED, Marks


class Origin(NamedTuple):
    record: int  # a digest, which stays the same in a backup and when a source comes back
    marks: Marks = UNMARKED
    attached: tuple[int, ...] = ()  # the digests of the records that were attached meanwhile
    paper: int = 0  # the paper that the record was shown as until a merge, whose id a split gives back

    def to_dict(self) -> dict[str, Any]:
        return {"record": self.record, **self.marks._asdict(), "attached": self.attached, "paper": self.paper}

    @classmethod
    def from_dict(cls, fields: Any) -> Self:
        if not all(isinstance(text, str) for text in [fields["note"], *fields["tags"]]):
            raise ValueError("its origins are of the wrong kind")
        marks = Edit(fields["starred"], fields["status"], fields["note"], tuple(fields["tags"]))(UNMARKED)
        return cls(int(fields["record"]), marks, tuple(map(int, fields["attached"])), int(fields["paper"]))


def completed(
    origins: Sequence[Origin], marks: Marks, attached: Iterable[int], records: Sequence[int]
) -> list[Origin]:
    """Return the origins, giving `records[0]` whatever has none or whose record has left."""
    shown = records[0]
    origins = [origin if origin.record in records else origin._replace(record=shown) for origin in origins]
    rest = marks_beyond(marks, [origin.marks for origin in origins])
    loose = Counter(attached) - Counter(digest for origin in origins for digest in origin.attached)
    if not (rest or loose):
        return list(origins)
    return [*origins, Origin(shown, rest, tuple(loose.elements()))]


def marks_beyond(marks: Marks, known: Sequence[Marks]) -> Marks:
    """Return the marks, and the lines of the note, that none of the known ones has."""
    tags = {tag.casefold() for each in known for tag in each.tags}
    return Marks(
        starred=marks.starred and not any(each.starred for each in known),
        status="unread" if any(each.status == marks.status for each in known) else marks.status,
        note=_without_lines(marks.note, [each.note for each in known]),
        tags=tuple(tag for tag in marks.tags if tag.casefold() not in tags),
    )


def shared_out(whole: TimedMarks, origins: Iterable[tuple[int, Origin]]) -> dict[int, TimedMarks]:
    """Divide a paper's marks among the papers that its origins have gone to."""
    shares: dict[int, Marks] = {}
    for paper, origin in origins:
        shares[paper] = shares.get(paper, UNMARKED).united_with(origin.marks)
    noted = [paper for paper, marks in shares.items() if marks.note]
    if len(noted) == 1:  # An undivided note keeps its layout.
        shares[noted[0]] = shares[noted[0]]._replace(note=whole.marks.note)
    return {
        paper: TimedMarks(marks, whole.status_time, whole.seen_time if marks.seen else 0.0)
        for paper, marks in shares.items()
    }


def read_origins(database: Database, papers: Iterable[int]) -> dict[int, list[Origin]]:
    rows = database.rows_for("SELECT paper, json FROM origins WHERE paper IN ({})", list(papers))
    with database.decoding("a paper's marks"):
        return {paper: list(map(Origin.from_dict, json.loads(text))) for paper, text in rows}


def write_origins(database: Database, origins: Mapping[int, Sequence[Origin]]) -> None:
    """Replace these papers' origins. Call it within `writing`."""
    database.run_many("DELETE FROM origins WHERE paper = ?", [(paper,) for paper in origins])
    rows = [
        (paper, json.dumps([origin.to_dict() for origin in dict.fromkeys(known)]))
        for paper, known in origins.items()
        if known
    ]
    database.run_many("INSERT INTO origins VALUES (?, ?)", rows)


def forget_cleared(database: Database, changes: Iterable[MarkChange]) -> None:
    """Drop the origins of marks that have been taken off. Call it within `writing`."""
    by_paper = {change.paper: change for change in changes}
    kept = {
        paper: [origin._replace(marks=_still_made(origin.marks, by_paper[paper])) for origin in origins]
        for paper, origins in read_origins(database, by_paper).items()
    }
    write_origins(database, kept)


def _still_made(marks: Marks, change: MarkChange) -> Marks:
    now = change.after
    lines, tags = set(now.note.split("\n")), {tag.casefold() for tag in now.tags}
    note = "\n".join(line for line in marks.note.split("\n") if line in lines).strip("\n")
    return Marks(
        starred=marks.starred and now.starred,
        status=marks.status if now.status == change.before.status else "unread",
        note=note if note.strip() else "",
        tags=tuple(tag for tag in marks.tags if tag.casefold() in tags),
    )


def _without_lines(note: str, others: Iterable[str]) -> str:
    taken = {line for other in others for line in other.split("\n") if line.strip()}
    rest = "\n".join(line for line in note.split("\n") if line not in taken).strip("\n")
    return rest if rest.strip() else ""
