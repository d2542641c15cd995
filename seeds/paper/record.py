"""What one source says about one paper."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self


class Record(NamedTuple):
    """One entry of a source. The title and abstract keep their markup; the rest is plain text.

    A library stores `to_dict()`, so a field is never renamed or given a new meaning.
    """

    title: str | None = None
    authors: tuple[str, ...] = ()  # each "Given Family"
    abstract: str = ""
    venue: str | None = None
    year: int | None = None
    url: str | None = None
    pdf: str | None = None
    doi: str | None = None  # bare, as in 10.1234/abc
    arxiv: str | None = None  # bare and without a version, as in 2401.01234
    openreview: str | None = None  # the forum's id
    links: tuple[tuple[str, str], ...] = ()  # (url, kind) from the source's own fields; kind "" if unsaid
    keywords: tuple[str, ...] = ()
    decision: str | None = None  # or track: "Oral", "Spotlight", "Reject", "Withdrawn"
    cite_key: str | None = None
    entry_type: str | None = None  # BibTeX's name for it, in lower case
    details: tuple[tuple[str, str], ...] = ()  # other (field, value) pairs, by BibTeX's names: pages, volume
    summary: str = ""  # model-written, for the starter deck; never an abstract
    plain: bool = False  # the title and abstract are already as shown, and must not be converted again

    def to_dict(self) -> dict[str, Any]:
        """The fields that are filled, ready for JSON."""
        return {name: value for name, value in zip(self._fields, self, strict=True) if value}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        """The inverse of `to_dict`, after a trip through JSON."""
        frozen = dict(fields)
        for name in ("authors", "keywords"):
            if name in frozen:
                frozen[name] = tuple(frozen[name])
        for name in ("links", "details"):
            if name in frozen:
                frozen[name] = tuple(map(tuple, frozen[name]))
        return cls(**frozen)


@dataclass(frozen=True, slots=True)
class Problem:
    """A record that could not be read, in a source that otherwise could."""

    source: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"
