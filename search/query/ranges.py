"""Reading the value of a filter on years or on numbers as a range."""

import math
import re
from datetime import datetime, timedelta

_FIRST, _LAST = 1, 9999
_COMPARISON = re.compile(r"([<>])(=?)([0-9]{0,4})")
_RANGE = re.compile(r"([0-9]{0,4})(?:([-–]|\.\.?)([0-9]{0,4}))?")
_NUMBER = r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)"
# A last point or minus sign may be the start of more.
_NUMBER_COMPARISON = re.compile(rf"([<>]?)(=?)({_NUMBER})?-?\.?")
_NUMBER_RANGE = re.compile(rf"({_NUMBER})?(?:[-–]|\.\.)({_NUMBER})?\.?")
_AGE = re.compile(r"([0-9]{1,3}|[0-9]{4}(?=[hd]))([hdwmy]?)")
_DATE = re.compile(r"((?:19[7-9]|20[0-9])[0-9])(?:-([0-9]{2}))?(?:-([0-9]{2}))?-?")
_DAYS_IN = {"h": 1 / 24, "": 1, "d": 1, "w": 7, "m": 30, "y": 365}


def time_range(value: str, now: datetime) -> tuple[float, float] | None:
    """Return the Unix times that an age or a local date admits: 7d is the last week, and >7d is before it."""
    sign = value[: len(value) - len(value.lstrip("<>="))]
    rest = value.removeprefix(sign).lower()
    if sign not in ("", "<", "<=", ">", ">="):
        return None
    if not rest:
        return -math.inf, math.inf
    if age := _AGE.fullmatch(rest):
        then = now.timestamp() - int(age[1]) * _DAYS_IN[age[2]] * 86_400
        return (-math.inf, then) if sign.startswith(">") else (then, math.inf)
    if not (period := _period(now.date().isoformat() if rest == "today" else rest)):
        return None
    start, end = period
    bounds = {"<": (-math.inf, start), "<=": (-math.inf, end), ">": (end, math.inf), ">=": (start, math.inf)}
    return bounds.get(sign, period)


def _period(text: str) -> tuple[float, float] | None:
    """Return when a year, a month or a day starts, and when the next one does."""
    if not (date := _DATE.fullmatch(text)):
        return None
    year, month, day = date.groups()
    try:
        start = datetime(int(year), int(month or 1), int(day or 1))
        if day:
            end = start + timedelta(days=1)
        else:
            end = (start + timedelta(days=31 if month else 366)).replace(day=1)
        return start.timestamp(), end.timestamp()
    except (ValueError, OSError):
        return None


def number_range(value: str) -> tuple[float, float] | None:
    """Return the lowest and highest numbers that the value admits, or None if it is no number or range."""
    value = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", "", value)  # as counts are shown: 1,000
    value = value.replace("≥", ">=").replace("≤", "<=")
    compared = _NUMBER_COMPARISON.fullmatch(value)
    if compared and (compared[1] or not value.endswith("-")):
        sign, inclusive, digits = compared.groups()
        if not digits:
            return -math.inf, math.inf
        number = float(digits)
        if sign == ">":
            return (number if inclusive else math.nextafter(number, math.inf)), math.inf
        if sign == "<":
            return -math.inf, (number if inclusive else math.nextafter(number, -math.inf))
        return number, number
    if ranged := _NUMBER_RANGE.fullmatch(value):
        one, other = float(ranged[1] or "-inf"), float(ranged[2] or "inf")
        return min(one, other), max(one, other)
    return None


def year_range(value: str) -> tuple[int, int] | None:
    """Return the first and last year that the value admits. "202" stands for every year it may become."""
    if compared := _COMPARISON.fullmatch(value):
        sign, inclusive, digits = compared.groups()
        (low, high), step = _span(digits), int(not inclusive)
        return (low + step, _LAST) if sign == ">" else (_FIRST, high - step)
    if ranged := _RANGE.fullmatch(value):
        start, dash, end = ranged.groups()
        one, other = _span(start), _span(end if dash else start)
        return (one[0], other[1]) if one[0] <= other[1] else (other[0], one[1])
    return None


def _span(digits: str) -> tuple[int, int]:
    if len(digits) == 2 and digits not in ("19", "20"):
        digits = f"20{digits}" if digits < "50" else f"19{digits}"
    return max(_FIRST, int(digits.ljust(4, "0"))), int(digits.ljust(4, "9"))
