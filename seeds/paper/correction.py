"""The reader's correction of a paper, and what it does to the paper's records."""

from collections.abc import Sequence
from typing import NamedTuple

from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.links.urls import is_web_url
from paperdeck.seeds.paper.record import Record
from paperdeck.seeds.text import one_line

CORRECTED_FIELDS = ("title", "authors", "year", "venue")
# Citations prefer these details to the field itself, so a correction has to silence them.
_SAID_AGAIN_IN = {"venue": ("booktitle", "journal", "journaltitle"), "year": ("date",)}


class Correction(NamedTuple):
    """What to correct. None leaves a field alone, and an empty value or 0 gives it back to the sources."""

    title: str | None = None
    authors: Sequence[str] | None = None
    year: int | None = None
    venue: str | None = None
    code: str | None = None

    def applied_to(self, earlier: Record | None) -> Record | None:
        """Return the paper's correction with these fields changed, or None if nothing is left of it."""
        record = (earlier or Record())._replace(more={})
        if self.title is not None:
            record = record._replace(title=_line(self.title) or None)
        if self.authors is not None:
            names = [self.authors] if isinstance(self.authors, str) else self.authors
            record = record._replace(authors=tuple(filter(None, map(_person, names))))
        if self.year is not None:
            if not isinstance(self.year, int) or not (self.year == 0 or 1000 <= self.year <= 9999):
                raise PaperdeckError(f"a year has four digits, not {self.year!r}")
            record = record._replace(year=self.year or None)
        if self.venue is not None:
            record = record._replace(venue=_line(self.venue) or None)
        if self.code is not None:
            record = record._replace(links=_code_links(self.code.strip()))
        return record if record.to_dict() else None


def _line(text: str) -> str:
    return one_line(text.encode("utf-8", "replace").decode())


def _person(name: str) -> str:
    """Turn "Family, Given" into "Given Family", as records have it."""
    family, _, given = (part.strip() for part in _line(name).partition(","))
    is_suffix = given.rstrip(".") in ("Jr", "Sr", "II", "III", "Inc", "Ltd")
    return _line(name) if is_suffix or "," in given else f"{given} {family}".strip()


def _code_links(address: str) -> tuple[tuple[str, str], ...]:
    if not address:
        return ()
    host = address.partition("/")[0]
    url = f"https://{address}" if "." in host and ":" not in host else address
    if not is_web_url(url):
        raise PaperdeckError(f"a code link is an http or https address, not {address!r}")
    return ((url, "code"),)


def corrected(record: Record, correction: Record) -> Record:
    """Return the record with the correction's fields in place of its own."""
    given = {name: value for name in CORRECTED_FIELDS if (value := correction.get(name))}
    changed = [name for name, value in given.items() if value != record.get(name)]
    outdated = {detail for name in changed for detail in _SAID_AGAIN_IN.get(name, ())}
    details = tuple(pair for pair in record.details if pair[0] not in outdated)
    return record._replace(**given, details=details)


def combined(corrections: Sequence[Record]) -> Record:
    """Make one correction of several. Where they disagree, the first wins."""
    fields = {}
    for correction in reversed(corrections):
        fields.update(correction.to_dict())
    return Record.from_dict(fields)
