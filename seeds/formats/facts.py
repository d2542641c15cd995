"""Ratings, citation counts, affiliations and sessions, from however a source wrote them.

Each reader raises Unreadable for a value that it would have to guess at. The row keeps that as written.
"""

import json
import math
import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from paperdeck.seeds.formats import values
from paperdeck.seeds.paper.sessions import KEYS, Session, merge_sessions, moment

_SCORE = r"-?\d{1,4}(?:\.\d+)?"


class Unreadable(ValueError):
    """A value is there, but it is not of the kind that its column's name promises."""


def ratings_of(value: object) -> list[float]:
    """Read one rating or several: "7,5" is one, and "6;8", "6, 8" and "5,6,8" are several."""
    if isinstance(value, list | tuple):
        return [_rating(str(item)) for item in value if not values.is_placeholder(str(item))]
    text = normalize("NFKC", str(value)).strip().replace("−", "-")
    if values.is_placeholder(text) or re.fullmatch(r"-1([.,]0+)?", text):
        return []
    if re.fullmatch(rf"\[.*\]|{_SCORE}(,{_SCORE}){{2,}}|{_SCORE}(, +{_SCORE})+|\d,10|10,[1-9]0?", text):
        return ratings_of(text.strip("[]").replace("'", "").replace('"', "").split(","))
    return ratings_of(re.split(r"[;|]", text))


def several_ratings_of(value: object) -> list[float]:
    """Read a column that is named for several ratings, where "6,8" may be one number or two."""
    if isinstance(value, str) and re.fullmatch(r"[1-9],[1-9]", value.strip()):
        raise Unreadable(value)
    return ratings_of(value)


def _rating(text: str) -> float:
    """Read a number, which OpenReview follows with its meaning, as in "8: accept"."""
    found = re.fullmatch(r"(-?\d{1,4}(?:[.,]\d+)?(?:[eE][-+]?0?\d)?)(?:: ?[^\W\d].*)?", text.strip())
    if not found:
        raise Unreadable(text)
    number = float(found[1].replace(",", "."))
    return int(number) if number.is_integer() else number


def count_of(value: object) -> int | None:
    """Read a count. It has no fraction, so "1.234" and "1,234" are both over a thousand. -1 is unknown."""
    if isinstance(value, str):
        text = normalize("NFKC", value).strip()
        if values.is_placeholder(text):
            return None
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
            text = text.replace(".", "")
        value = values.number_of(text)
    if isinstance(value, float) and math.isnan(value):
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e12 or value % 1:
        raise Unreadable(str(value))
    return int(value) if value >= 0 else None


def affiliations_of(value: object) -> list[str]:
    """Split only at semicolons and bars, since a comma is part of "University of California, Davis"."""
    if isinstance(value, str):
        value = values.listed(value) or re.split(r"[;|\n]", value)
    items = value if isinstance(value, list | tuple) else [value]
    names = (
        item.get("name") or item.get("display_name") if isinstance(item, dict) else item for item in items
    )
    return list(values.unique_keywords(name for name in names if isinstance(name, str)))


def sessions_of(value: object) -> list[Session]:
    """Read a list of sessions, each an object or only a name."""
    if isinstance(value, str) and value.startswith("[{"):
        try:
            value = json.loads(value)
        except ValueError:
            raise Unreadable(str(value)) from None
    elif isinstance(value, str):
        value = values.listed(value) or re.split(r"[;|]", value)
    items = value if isinstance(value, list | tuple) else [value]
    return merge_sessions(
        [[session_of(item if isinstance(item, dict) else {"name": item}) for item in items]]
    )


def session_of(parts: Mapping[str, Any]) -> Session:
    """Make a session of its parts. A time that is not ISO 8601 is unknown."""
    session: Session = dict.fromkeys(KEYS)
    for key in KEYS:
        if not isinstance(part := parts.get(key), str | int) or values.is_placeholder(text := str(part)):
            continue
        if key == "board":
            session[key] = values.plain(text).removesuffix(".0")  # as a spreadsheet writes a number
        elif key not in ("start", "end"):
            session[key] = values.plain(text)
        elif time := moment(text.strip()):
            session[key] = time.isoformat()
    return session
