"""Whether to ask again after an error status, and how soon."""

import json
import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from paperdeck.seeds.venues.transfer import Reply

ATTEMPTS = 3
ATTEMPTS_AT_A_STALL = 2
ATTEMPTS_WHEN_THROTTLED = 5
FIRST_WAIT = 1.0
LONGEST_WAIT = 120.0
PASSING_STATUSES = frozenset({408, 429, 500, 502, 503, 504})


def backoff(attempt: int) -> float:
    """Return the seconds to wait after that attempt, counted from 1, when the server names no time."""
    return FIRST_WAIT * 2.0 ** (attempt - 1)


def requested_wait(reply: Reply) -> float | None:
    """Return the seconds that the server asks for, by Retry-After or OpenReview's `details.resetTime`."""
    retry_after = reply.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    until = _http_date(retry_after) or _reset_time(reply.body)
    if until is None:
        return None
    # By the server's own clock where it gives one, since ours may be wrong.
    return max(0.0, until - (_http_date(reply.headers.get("Date", "")) or time.time()))


def _http_date(text: str) -> float | None:
    try:
        return _timestamp(parsedate_to_datetime(text))
    except (ValueError, OverflowError):
        return None


def _reset_time(body: bytes) -> float | None:
    try:
        return _timestamp(datetime.fromisoformat(json.loads(body)["details"]["resetTime"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _timestamp(moment: datetime) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
