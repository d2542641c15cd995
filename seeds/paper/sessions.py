"""When and where a paper is presented. A session is a JSON object with the keys in KEYS."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from paperdeck.seeds.text import one_line

# The times are ISO 8601, with the offset from UTC if the source gives one. An unknown value is None.
KEYS = ("name", "start", "end", "room", "board")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

Session = dict[str, str | None]

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_NAME_IN_KEY = 26  # characters: a sort key has room for 64, and the board comes after the name


def moment(text: str | None) -> datetime | None:
    """Read an ISO 8601 date and time. A date alone is not a moment."""
    if not text or ":" not in text:
        return None
    try:
        parsed = datetime.fromisoformat(text)
    except ValueError:
        return None
    return parsed if 1900 < parsed.year < 3000 else None


def merge_sessions(lists: Iterable[Any]) -> list[Session]:
    """Join the records' sessions, earliest first. Two accounts of one session fill each other's gaps."""
    merged: list[Session] = []
    by_name: dict[str, list[Session]] = {}
    items = (item for items in lists if isinstance(items, list | tuple) for item in items)
    for session in (_checked(item) for item in items if isinstance(item, dict)):
        namesakes = by_name.setdefault((session["name"] or "").casefold(), [])
        if same := next((known for known in namesakes if _start_together(known, session)), None):
            same.update({key: session[key] for key in KEYS if not same[key]})
        elif any(session.values()):
            merged.append(session)
            namesakes.append(session)
    return sorted(merged, key=_time_key)


def _checked(item: dict[str, Any]) -> Session:
    session = {key: one_line(item[key]) or None if isinstance(item.get(key), str) else None for key in KEYS}
    return session | {key: None for key in ("start", "end") if not moment(session[key])}


def _start_together(one: Session, other: Session) -> bool:
    starts = moment(one["start"]), moment(other["start"])
    return None in starts or starts[0] == starts[1]


def describe_sessions(sessions: Sequence[Session]) -> str:
    """Write each as in "Poster Session 1, Tue 15 Jul 11:00–13:30 UTC-07:00, East Hall, board E-12"."""
    lines = []
    for session in sessions:
        board = session["board"] and f"board {session['board']}"
        lines.append(", ".join(filter(None, (session["name"], _when(session), session["room"], board))))
    return "; ".join(lines)


def _when(session: Session) -> str:
    start, end = moment(session["start"]), moment(session["end"])
    if not start:
        return ""
    day = f"{WEEKDAYS[start.weekday()][:3]} {start.day} {_MONTHS[start.month - 1]}"
    if end and end.tzinfo and start.tzinfo:
        end = end.astimezone(start.tzinfo)
    hours = f"{start:%H:%M}–{end:%H:%M}" if end else f"{start:%H:%M}"
    return f"{day} {hours} {start.tzname() or ''}".rstrip()


def session_names(lists: Iterable[Iterable[Any]]) -> list[str]:
    return [name for session in merge_sessions(lists) if (name := session["name"])]


def session_days(lists: Iterable[Iterable[Any]]) -> list[str]:
    """Return the weekday and the date of each session, on the clock that its time is given in."""
    days = []
    for session in merge_sessions(lists):
        if start := moment(session["start"]):
            days += [WEEKDAYS[start.weekday()], start.date().isoformat()]
        else:  # Some programmes give the day only in a name, such as "Tues Session 1".
            said = re.findall(r"[a-z]{3,}", (session["name"] or "").lower())
            days += [day for day in WEEKDAYS if any(day.lower().startswith(word) for word in said)]
    return days


def session_order(lists: Iterable[Iterable[Any]]) -> str | None:
    """Return a text that sorts papers by their first session's time, then by its name, then by board."""
    for session in merge_sessions(lists):
        name = natural_key(session["name"] or "", digits=2)[:_NAME_IN_KEY]
        return f"{_time_key(session)} {name} {natural_key(session['board'] or 'z')}"
    return None


def natural_key(text: str, digits: int = 5) -> str:
    """Return a key by which board 9 sorts before board 10."""
    return " ".join(
        piece.zfill(digits) if piece.isdecimal() else piece
        for piece in re.findall(r"\d+|[^\W\d]+", text.casefold())
    )


def _time_key(session: Session) -> str:
    if not (start := moment(session["start"])):
        return "9"
    return f"{start.astimezone(UTC) if start.tzinfo else start:%Y%m%d%H%M}"
