"""A paper as it is shown: the best of the records that describe it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from paperdeck.seeds.links import Link, find_links
from paperdeck.seeds.paper.label import label_for
from paperdeck.seeds.paper.record import Record
from paperdeck.seeds.text import Styled, convert, printable

Value = TypeVar("Value")


class Paper:
    """Every attribute is derived on first use, so that a list row pays only for what it shows."""

    def __init__(self, id: str, records: Sequence[Record], sources: Sequence[str] = ()) -> None:
        self.id = id
        self.records = tuple(sorted(records, key=_fullness, reverse=True) if len(records) > 1 else records)
        self.sources = list(sources)

    def __repr__(self) -> str:
        return f"Paper({self.id!r}, {self.label!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Paper) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def title_record(self) -> Record | None:
        return next((record for record in self.records if record.title), None)

    @cached_property
    def abstract_record(self) -> Record | None:
        """The fullest record's abstract, unless it is a stub or an excerpt of another's."""
        longest = max(len(record.abstract) for record in self.records)
        whole = (record for record in self.records if len(record.abstract) > 0.7 * longest)
        return next(whole, None)

    @cached_property
    def styled_title(self) -> Styled | None:
        record = self.title_record
        return _shown(record.title or "", record).on_one_line() if record else None

    @cached_property
    def styled_abstract(self) -> Styled:
        record = self.abstract_record
        return _shown(record.abstract, record) if record else Styled("")

    @property
    def title(self) -> str | None:
        return (self.styled_title.text or None) if self.styled_title else None

    @property
    def abstract(self) -> str:
        return self.styled_abstract.text

    @property
    def source_text(self) -> str:
        """The abstract as its source wrote it."""
        return self.abstract_record.abstract if self.abstract_record else ""

    @property
    def summary(self) -> str:
        """A starter paper's model-written summary, until a real abstract takes its place."""
        return "" if self.abstract_record else _first(record.summary for record in self.records) or ""

    @cached_property
    def label(self) -> str:
        """What the list shows: the title or, for want of one, what the paper does."""
        return self.title or label_for(self.abstract) or self.doi or self.url or "Untitled"

    @cached_property
    def authors(self) -> list[str]:
        fullest = max((record.authors for record in self.records), key=_spelt_out)
        return [_line(name) for name in fullest]

    @cached_property
    def venue(self) -> str | None:
        return _first_line(record.venue for record in self.records)

    @property
    def year(self) -> int | None:
        return _first(record.year for record in self.records)

    @cached_property
    def url(self) -> str | None:
        return _first_line(record.url for record in self.records)

    @cached_property
    def pdf(self) -> str | None:
        return _first_line(record.pdf for record in self.records)

    @cached_property
    def doi(self) -> str | None:
        return _first_line(record.doi for record in self.records)

    @cached_property
    def keywords(self) -> list[str]:
        unique = {word.casefold(): word for record in self.records for word in record.keywords}
        return [_line(word) for word in unique.values()]

    @cached_property
    def decision(self) -> str | None:
        return _first_line(record.decision for record in self.records)

    @property
    def rejected(self) -> bool:
        """Whether the paper was rejected or withdrawn."""
        decision = (self.decision or "").lower()
        return "reject" in decision or "withdraw" in decision

    @cached_property
    def links(self) -> list[Link]:
        """Code first, and within a kind the best first."""
        return find_links(self.records)

    @property
    def code(self) -> str | None:
        return _first(link.url for link in self.links if link.kind == "code")


def _fullness(record: Record) -> tuple[bool, bool, bool, int, str]:
    """Orders records by content alone, so that the order of adding them changes nothing."""
    decision = (record.decision or "").lower()
    published = bool(record.venue) and "arxiv" not in (record.venue or "").lower()
    stands = "reject" not in decision and "withdraw" not in decision
    return bool(record.title), stands, published, sum(map(bool, record)), repr(record)


def _spelt_out(authors: tuple[str, ...]) -> tuple[int, int]:
    return len(authors), sum(len(part.strip(".")) > 1 for name in authors for part in name.split())


def _shown(source: str, record: Record) -> Styled:
    return Styled(printable(source)) if record.plain else convert(source)


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _first(values: Iterable[Value | None]) -> Value | None:
    return next(filter(None, values), None)


def _first_line(values: Iterable[str | None]) -> str | None:
    return _line(_first(values) or "") or None
