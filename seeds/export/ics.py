"""A poster plan for calendars: an event a session, which lists its papers by board."""

import uuid
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from icalendar import Calendar, Event

from paperdeck.seeds.export.entry import Entry, Warn, warning
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.sessions import moment, natural_key
from paperdeck.seeds.text import one_line, printable
from paperdeck.seeds.version import VERSION

MOST_WARNINGS = 20

_EVENT_IDS = uuid.UUID("6f1c1d0e-8a57-4d4b-9f0a-3b7c52e9a1d4")


class _Slot(NamedTuple):
    """What makes two papers' sessions the same one."""

    venue: str
    name: str
    start: datetime  # in UTC, unless the source gives no offset
    room: str  # only for a session with no name: a named one may span several rooms


class _Visit(NamedTuple):
    paper: Paper
    marks: Marks
    board: str
    room: str
    end: datetime | None


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    calendar = Calendar()
    calendar.add("prodid", f"-//paperdeck//paperdeck {VERSION}//EN")
    calendar.add("version", "2.0")
    *opening, closing = calendar.to_ical().decode().splitlines(keepends=True)
    yield from opening
    plan = _plan(entries, warn)
    for slot in sorted(plan, key=lambda slot: (slot.start.replace(tzinfo=None), slot.name)):
        if not slot.start.tzinfo:
            warn(f"{slot.name or slot.start}: the source gives no time zone, so a calendar will use its own")
        yield _event(slot, plan[slot]).to_ical().decode()
    yield closing


def _plan(entries: Iterable[Entry], warn: Warn) -> dict[_Slot, list[_Visit]]:
    """Group the papers by session, and warn of those that have none."""
    plan: dict[_Slot, list[_Visit]] = {}
    left_out = 0
    for paper, marks in entries:
        visits = list(_visits(paper, marks))
        for slot, visit in visits:
            plan.setdefault(slot, []).append(visit)
        if not visits:
            left_out += 1
            if left_out <= MOST_WARNINGS:
                cause = "its session has no date and time" if paper.sessions else "it has no session"
                warn(warning(paper, f"not in the plan, since {cause}"))
    if left_out > MOST_WARNINGS:
        warn(f"{left_out:,} papers in all are not in the plan; add -day:* to the query to list them")
    if left_out and not plan:
        warn("the plan is empty: sessions come from programmes, as in `paperdeck fetch neurips2025`")
    return plan


def _visits(paper: Paper, marks: Marks) -> Iterator[tuple[_Slot, _Visit]]:
    # The programme's name for the venue: another record may give the paper a longer one.
    programme = Paper(paper.id, [record for record in paper.records if record.get("sessions")])
    for session in paper.sessions:
        if start := _in_utc(session["start"]):
            name, room, end = session["name"] or "", session["room"] or "", _in_utc(session["end"])
            if end and (end.tzinfo != start.tzinfo or end <= start):
                end = None
            slot = _Slot(programme.venue or "", name, start, "" if name else room)
            yield slot, _Visit(paper, marks, session["board"] or "", room, end)


def _in_utc(text: str | None) -> datetime | None:
    """Read a time as UTC, which every calendar understands: iCalendar has no way to write a bare offset."""
    time = moment(text)
    return time.astimezone(UTC) if time and time.tzinfo else time


def _event(slot: _Slot, visits: list[_Visit]) -> Event:
    visits.sort(key=lambda visit: (not visit.board, natural_key(visit.board), visit.paper.label))
    rooms = list(dict.fromkeys(visit.room for visit in visits if visit.room))
    title = ": ".join(filter(None, (slot.venue, slot.name or "Session")))
    event = Event()
    # The id leaves out the papers, so that importing a later plan updates an event and does not repeat it.
    identity = "\n".join((slot.venue, slot.name, slot.start.isoformat(), slot.room))
    event.add("uid", f"{uuid.uuid5(_EVENT_IDS, identity)}@paperdeck")
    event.add("dtstamp", datetime.now(UTC).replace(microsecond=0))
    event.add("dtstart", slot.start)
    if ends := [visit.end for visit in visits if visit.end]:
        event.add("dtend", max(ends))
    event.add("summary", f"{title} ({len(visits)} {'paper' if len(visits) == 1 else 'papers'})")
    if rooms:
        event.add("location", ", ".join(rooms))
    event.add("description", "\n\n".join(_entry(visit, with_room=len(rooms) > 1) for visit in visits))
    return event


def _entry(visit: _Visit, with_room: bool) -> str:
    paper = visit.paper
    place = ", ".join(filter(None, (visit.room if with_room else "", visit.board)))
    lines = [
        ": ".join(filter(None, (place, one_line(paper.label)))),
        paper.authors[0] + (" et al." if paper.authors[1:] else "") if paper.authors else "",
        one_line(paper.url or ""),
        printable(visit.marks.note) and f"Note: {printable(visit.marks.note)}",
    ]
    return "\n".join(filter(None, lines))
