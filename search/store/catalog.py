"""What the library holds at one moment: its sources, and each paper's current revision."""

import json
import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal, Self

from paperdeck.search.runtime.home import expanded
from paperdeck.search.store.database import Database, unpack
from paperdeck.seeds.errors import PaperdeckError

SourceKind = Literal["file", "stream", "fetched", "starter"]


@dataclass(frozen=True)
class Source:
    name: str
    kind: SourceKind
    location: str  # a resolved path, a URL, a venue, or a stream's name
    validators: Mapping[str, Any] = field(default_factory=dict)  # tell whether it has changed since
    updated: float = 0.0
    papers: Sequence[int] = field(default=(), repr=False)  # in the source's order
    new_papers: Sequence[int] = field(default=(), repr=False)  # those that its latest reading brought

    @cached_property
    def members(self) -> frozenset[int]:
        return frozenset(self.papers)


class Catalog:
    """The sources and revisions. It never changes: a change publishes one with a higher generation."""

    def __init__(self, generation: int, stamps: Sequence[int], sources: Sequence[Source]) -> None:
        self.generation = generation
        self.stamps = stamps
        self.sources = [source for source in sources if source.kind != "starter"]
        self.starter = next((source for source in sources if source.kind == "starter"), None)

    @classmethod
    def read(cls, database: Database) -> Self:
        with database.reading():
            heads = database.rows("SELECT generation, stamps FROM catalog")
            rows = database.rows(
                "SELECT name, kind, location, validators, updated, papers, new_papers"
                " FROM sources ORDER BY number"
            )
        with database.decoding("its list of sources"):
            [(generation, stamps)] = heads
            sources = [
                Source(
                    name, kind, json.loads(location), json.loads(known), updated, unpack(papers), unpack(new)
                )
                for name, kind, location, known, updated, papers, new in rows
            ]
            return cls(generation, unpack(stamps, "q"), sources)

    def stamp(self, paper: int) -> int:
        """Return the paper's current revision, or 0 if it is not in the library."""
        return self.stamps[paper] if paper < len(self.stamps) else 0

    def source_names(self, paper: int) -> list[str]:
        return [source.name for source in self.sources if paper in source.members]

    @cached_property
    def sourced(self) -> dict[int, None]:
        """Every paper that has a source, in source order."""
        return dict.fromkeys(chain.from_iterable(source.papers for source in self.sources))

    def at(self, kind: SourceKind, location: str) -> Source | None:
        sources = [*self.sources, self.starter] if self.starter else self.sources
        return next((known for known in sources if (known.kind, known.location) == (kind, location)), None)

    def find(self, name_or_location: str) -> list[Source]:
        """Find the source with this name or location, or all those in this folder."""
        wanted, venue = name_or_location, name_or_location.replace(" ", "").lower()  # as in "ICML 2025"
        path = os.path.realpath(expanded(wanted)) if wanted and "\0" not in wanted else None
        found = (
            [source for source in self.sources if source.name.casefold() == wanted.casefold()]
            or [source for source in self.sources if source.location in (wanted, venue)]
            or [
                source
                for source in self.sources
                if path and source.kind == "file" and Path(source.location).is_relative_to(path)
            ]
        )
        if not found:
            raise PaperdeckError(f"no source is called {wanted!r}: `paperdeck sources` lists them")
        return found


def unique_name(wanted: str, taken: Collection[str]) -> str:
    """Make a name that can be typed after `source:` without quotes."""
    name = re.sub(r"[^\w.+-]+", "-", wanted)[:60].strip("-.").lower() or "papers"
    candidates = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)
