"""Ways to finish the field name or value at the end of a query."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from paperdeck.search.index.analysis import words
from paperdeck.search.index.document import name_key
from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.query.engine import Engine
from paperdeck.search.query.tree import FIELDS, FLAGS

MOST_OPTIONS = 8
NAMES_A_SEGMENT = 4000

_FIELD_AND_VALUE = re.compile(rf'(?:^|[\s(])-?({"|".join(FIELDS)}):("[^"]*|[^\s()"]*)$', re.I | re.A)
_FIELD_START = re.compile(r"(?:^|[\s(])-?([a-z]{2,8})$")


class Completion(NamedTuple):
    """Each option replaces the query from `start` on."""

    start: int
    options: list[str]


def complete(engine: Engine, query: str) -> Completion:
    if valued := _FIELD_AND_VALUE.search(query):
        field, value = valued[1].lower(), valued[2].removeprefix('"')
        names = _authors(engine, value) if field == "author" else _starting(value, _names(engine, field))
        options = [f'"{name}"' if re.search(r"[\s()]", name) else name for name in names[:MOST_OPTIONS]]
        return Completion(valued.start(2), [] if options == [valued[2]] else options)
    if (named := _FIELD_START.search(query)) and query.count('"') % 2 == 0:
        return Completion(named.start(1), [f"{field}:" for field in FIELDS if field.startswith(named[1])])
    return Completion(len(query), [])


def _starting(value: str, names: list[str]) -> list[str]:
    key = name_key(value)
    return [name for name in names if name_key(name).startswith(key)]


def _names(engine: Engine, field: str) -> list[str]:
    match field:
        case "tag":
            return engine.library_state.book.tags()
        case "source":
            return [source.name for source in engine.snapshot.catalog.sources]
        case "venue":
            return [venue for venue, _ in engine.snapshot.terms_of("venue").most_common()]
        case "year":
            return sorted(engine.snapshot.terms_of("year"), reverse=True)
    return list(FLAGS.get(field, ()))


def _authors(engine: Engine, value: str) -> list[str]:
    """Those with the most papers, as their papers spell them."""
    typed = words(value)
    if len("".join(typed)) < 2:
        return []
    choices = [*(WordChoice.of([word]) for word in typed[:-1]), WordChoice.of(prefixes=typed[-1:])]
    counts: Counter[tuple[bytes, ...]] = Counter()
    examples: dict[tuple[bytes, ...], int] = {}
    for table, papers in engine.snapshot.texts("author"):
        starts = table.together(choices)[:NAMES_A_SEGMENT]
        ends = table.gaps[table.gaps.searchsorted(starts)]
        # Telling names apart by their ends is enough here, and needs no loop over their words.
        _, firsts, repeats = np.unique(
            table.stream[starts].astype(np.int64) << 32 | table.stream[ends - 1], True, return_counts=True
        )
        for common in np.argsort(-repeats, kind="stable")[: 2 * MOST_OPTIONS]:
            found = firsts[common]
            name = tuple(table.terms[table.stream[starts[found] : ends[found]]].tolist())
            if paper := int(papers[table.documents_at(starts[found : found + 1])[0]]):
                counts[name] += int(repeats[common])
                examples[name] = paper
    best = [name for name, _ in counts.most_common(MOST_OPTIONS)]
    found_papers = engine.library_state.papers([examples[name] for name in best])
    spelt = [
        author.replace('"', "")
        for name in best
        if examples[name] in found_papers
        for author in found_papers[examples[name]].authors
        if (parts := tuple(word.encode() for word in words(author))) and parts == name[: len(parts)]
    ]
    return list(dict.fromkeys(spelt))
