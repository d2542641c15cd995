"""The catalogue: which years each venue has, and where each year is published."""

import functools
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Feed(NamedTuple):
    """One place that publishes a list of papers."""

    kind: str  # as `feeds.read_feed` knows it: pmlr, site, openreview and so on
    keys: tuple[str, ...]  # what to ask it for: a volume, venue ids, a query


@dataclass(frozen=True)
class Venue:
    """One table of catalogue.toml, which explains the fields."""

    name: str
    title: str
    aliases: list[str] = field(default_factory=list)
    years: list[int] = field(default_factory=list)
    span: list[int] = field(default_factory=list)
    every: int = 1
    pmlr: dict[str, str] = field(default_factory=dict)
    site: int | None = None
    openreview: list[dict[str, Any]] = field(default_factory=list)
    anthology: int | None = None
    collections: dict[str, str] = field(default_factory=dict)
    mlanthology: dict[str, Any] = field(default_factory=dict)
    papercopilot: dict[str, Any] = field(default_factory=dict)

    def listed_years(self) -> list[int]:
        spanned = range(self.span[0], self.span[1] + 1, self.every) if self.span else ()
        return sorted({*self.years, *spanned, *map(int, self.pmlr), *map(int, self.collections)})

    def fetchable_years(self) -> list[int]:
        """Return the listed years, then those up to next year whose addresses follow from a pattern."""
        listed = self.listed_years()
        later = range(listed[-1] + self.every, max(time.localtime().tm_year, listed[-1]) + 2, self.every)
        return listed + [year for year in later if self.feeds(year)]

    def feeds(self, year: int) -> list[Feed]:
        """Return the places to look for that year, best first."""
        feeds = []
        if volume := self.pmlr.get(str(year)):
            feeds.append(Feed("pmlr", (volume,)))
        if self.site and year >= self.site:
            feeds.append(Feed("site", (self.name, str(year))))
        tracks = [track for track in self.openreview if _covers(track, year)]
        if tracks:
            feeds.append(Feed("openreview", tuple(track["id"].format(year=year) for track in tracks)))
        collection = self.collections.get(str(year))
        if not collection and self.anthology and year >= self.anthology:
            collection = f"{year}.{self.name}"
        if collection:
            feeds.append(Feed("acl_xml", (collection,)))
            if year in self.listed_years():  # the whole Anthology is too large to fetch on a guess
                feeds.append(Feed("acl_bib", (collection,)))
        if _covers(self.mlanthology, year):
            kind = "mlanthology_early" if year <= self.mlanthology.get("early", 0) else "mlanthology"
            place = 0 if self.mlanthology.get("preferred") else len(feeds)
            feeds.insert(place, Feed(kind, (self.name, str(year))))
        if _covers(self.papercopilot, year):
            feeds.append(Feed("papercopilot", (self.name, str(year), "accepted")))
        return feeds


def _covers(years: dict[str, Any], year: int) -> bool:
    """Return whether a source has that year, by its `first` and `last` years and those `missing`."""
    if not years or year in years.get("missing", ()):
        return False
    return bool(years["first"] <= year <= years.get("last", year))


class Edition(NamedTuple):
    venue: Venue
    year: int

    @property
    def name(self) -> str:
        return f"{self.venue.name}{self.year}"

    @property
    def title(self) -> str:
        return f"{self.venue.title} {self.year}"


@functools.cache
def venues() -> list[Venue]:
    import tomllib

    tables = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
    return [Venue(name, **table) for name, table in tables.items()]


def editions() -> list[Edition]:
    """Return every listed edition, newest first and then in the catalogue's order."""
    listed = [Edition(venue, year) for venue in venues() for year in venue.listed_years()]
    return sorted(listed, key=lambda edition: -edition.year)


def edition_in_volume(volume: str) -> Edition | None:
    return next((each for each in editions() if each.venue.pmlr.get(str(each.year)) == volume), None)
