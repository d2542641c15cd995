"""Filters: which papers have a venue, year, source, tag or mark. Marks need no index."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import reduce

import numpy as np

from paperdeck.search.index.document import name_key
from paperdeck.search.index.postings import Array
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.query.highlight import occurrences
from paperdeck.search.query.tree import FLAGS, Filter, Term, Text
from paperdeck.search.query.years import year_range
from paperdeck.search.store.marks import MarkBook, State

_STATES = {
    "starred": State.STARRED,
    "read": State.READ,
    "skipped": State.SKIPPED,
    "note": State.NOTE,
    "tag": State.TAG,
}


def names_meant(value: str, names: Collection[str], exact: bool, key: Callable[[str], str]) -> list[str]:
    """The name itself; while there is none, those that start with the value."""
    wanted = key(value.removesuffix("*"))
    found = [] if value.endswith("*") else [name for name in names if key(name) == wanted]
    if found or (exact and not value.endswith("*")):
        return found
    return [name for name in names if key(name).startswith(wanted)]


def _loose_key(name: str) -> str:
    return name_key(name) or name


def needs_index(leaf: Text | Filter | Term) -> bool:
    if not isinstance(leaf, Filter):
        return not isinstance(leaf, Text) or leaf.field != "note"
    from_library = leaf.name in FLAGS and leaf.value.casefold() in (*_STATES, "unread", "new")
    return not (from_library or leaf.name in ("tag", "source"))


class Filters:
    def __init__(self, snapshot: Snapshot, book: MarkBook) -> None:
        self._snapshot, self._book = snapshot, book
        self.notices: list[str] = []

    def mask(self, leaf: Filter) -> Array:
        match leaf.name:
            case "year":
                return self._years(leaf.value, leaf.exact)
            case "venue":
                return self._venues(leaf)
            case "source":
                sources = {source.name: source.papers for source in self._snapshot.catalog.sources}
                return self._among(sources[name] for name in self._named(leaf, sources))
            case "tag":
                tags = set(self._named(leaf, self._book.tags()))
                marked = self._book.by_paper.items()
                return self._among([[paper for paper, marks in marked if not tags.isdisjoint(marks.tags)]])
        flags = names_meant(leaf.value, FLAGS[leaf.name], leaf.exact, str.casefold)
        if not flags and not names_meant(leaf.value, FLAGS[leaf.name], False, str.casefold):
            self.notices.append(f"{leaf.name}: takes {', '.join(FLAGS[leaf.name])}")
        return reduce(np.logical_or, map(self._flag, flags), self._among([]))

    def notes(self, term: Term) -> Array:
        notes = {marks.note for marks in self._book.by_paper.values() if marks.note}
        matching = {
            note for note in notes if any(any(occurrences(choices, note)) for _, choices in term.ways)
        }
        return self._among(
            [[paper for paper, marks in self._book.by_paper.items() if marks.note in matching]]
        )

    def _named(self, leaf: Filter, names: Collection[str]) -> list[str]:
        found = names_meant(leaf.value, names, leaf.exact, str.casefold)
        found = found or names_meant(leaf.value, names, leaf.exact, _loose_key)
        if not found and not leaf.exact:
            self.notices.append(f"no {leaf.name} is called {leaf.value}")
        return found

    def _flag(self, flag: str) -> Array:
        if flag == "new":
            return self._among(source.new_papers for source in self._snapshot.catalog.sources)
        if flag not in (*_STATES, "unread"):
            return self._snapshot.having("flag", WordChoice.of([flag]))
        states = np.frombuffer(self._book.states(self._snapshot.size), np.uint8)
        if flag == "unread":
            return np.asarray(states & int(State.READ | State.SKIPPED) == 0)
        return np.asarray(states & int(_STATES[flag]) != 0)

    def _years(self, value: str, exact: bool) -> Array:
        if not (span := year_range(value)):
            self.notices.append("year: takes a year or a range, such as 2024 or 2022-2025")
        if not span or (exact and not re.search("[0-9]{4}|^(?!19|20)[0-9]{2}$", value)):
            return self._among([])
        years = [year for year in self._snapshot.terms_of("year") if span[0] <= int(year) <= span[1]]
        return self._snapshot.having("year", WordChoice.of(years))

    def _venues(self, leaf: Filter) -> Array:
        venues = self._snapshot.terms_of("venue")
        found = names_meant(leaf.value, venues, leaf.exact, _loose_key)
        # A bibliography's venues are long: "Proceedings of the 3rd Workshop on ...".
        within = f" {_loose_key(leaf.value)}{' ' * leaf.exact}"
        found = found or [venue for venue in venues if within in f" {venue} "]
        if not found and (dated := re.fullmatch(r"(.*[^\W\d])\W*([0-9]{1,4})", leaf.value[:200])):
            return np.asarray(
                self._venues(Filter("venue", dated[1], leaf.exact)) & self._years(dated[2], leaf.exact)
            )
        if not found and not leaf.exact:
            self.notices.append(f"no venue is called {leaf.value}")
        return self._snapshot.having("venue", WordChoice.of(found))

    def _among(self, groups: Iterable[Collection[int]]) -> Array:
        papers = np.concatenate([np.zeros(0, np.intp), *(np.array(group, np.intp) for group in groups)])
        return self._snapshot.mask(papers[papers < self._snapshot.size])
