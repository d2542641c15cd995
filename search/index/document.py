"""What is indexed of a paper."""

import math
import zlib
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path

from paperdeck.search.index.addresses import address_key
from paperdeck.search.index.analysis import analysed, name_stream, prose_stream, spelt_out_words, words
from paperdeck.search.index.definitions import acronyms_used, definitions, meaning_key
from paperdeck.seeds.paper import field as field_module
from paperdeck.seeds.paper import fields, sessions
from paperdeck.seeds.paper.field import Field, Match, Type
from paperdeck.seeds.paper.fields import FIELDS, filtered_by
from paperdeck.seeds.paper.label import method_name
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import FIXED_FIELDS

Document = dict[str, list[str]]

# The index is rebuilt when this changes. It covers the source of the table and of its functions.
_SOURCES = b"".join(Path(str(module.__file__)).read_bytes() for module in (field_module, fields, sessions))
SIGNATURE = f"{zlib.crc32(_SOURCES):08x}"
BODY = "text"  # the index's field for the whole text of a downloaded paper


def indexed_as(field: Field) -> str:
    """Return the name of the index's field that holds this one."""
    return "author" if field.name == "authors" else field.name


_BY_WORDS = list(filtered_by(Match.WORDS).values())
_BY_NAME = list(filtered_by(Match.NAME, Match.PART, Match.DAY).values())

# Fields of running text, with what turns their texts into words by position.
TEXT_FIELDS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    indexed_as(field): name_stream if field.name == "authors" else prose_stream for field in _BY_WORDS
} | {BODY: prose_stream}
# Fields of whole terms, with an example of each.
TERM_FIELDS = {
    **{field.name: "a name in lower case" for field in _BY_NAME},
    "year": "2025",
    "flag": "code",
    "link": "github.com/example/drift",
    "method": "flashattention2",
    "split": "finetuning=fine",
    "umlaut": "koeln=koln",
    "capitals": "gnn",
    "acronym": "gnn=graph neural networks",
    "longform": "graphneuralnetwork=gnn",
}
# The fields that are kept as one value for each paper, to sort or compare by, with their NumPy types.
_NUMBER, _ALPHABET_KEY = "f8", "S64"
COLUMNS = {
    name: _NUMBER if field.type is Type.NUMBER else _ALPHABET_KEY
    for name, field in FIELDS.items()
    if field.sort or field.matches(Match.NUMBER)
}
UNKNOWN: dict[str, float | bytes] = {_NUMBER: math.nan, _ALPHABET_KEY: b"\xff"}  # Both sort last.
# A flag, and the piece of a decision that raises it.
DECISIONS = {
    "oral": "oral",
    "spotlight": "spotlight",
    "poster": "poster",
    "rejected": "reject",
    "withdrawn": "withdr",
}
LONGEST_TERM = 160


def document(paper: Paper, body: Sequence[str] = ()) -> Document:
    """Return each field's texts or terms, from all of the paper's records and not only the one shown.

    A field with none is left out.
    `body` is the paragraphs of the paper's whole text, if that has been read.
    """
    views = [paper, *(Paper(paper.id, [record]) for record in paper.records if len(paper.records) > 1)]
    titles = _distinct(view.title or "" for view in views)
    abstracts = _distinct(view.abstract or (view.summary and paper.summary) for view in views)
    prose = ". ".join(titles + abstracts)
    defined = list(definitions(prose))
    decisions = [view.decision for view in views if view.decision]
    stored = _stored_names(paper)
    terms: dict[str, Collection[str]] = {
        "year": [f"{view.year:04}" for view in views if view.year],
        "flag": _flags(paper, decisions, body),
        "link": [address_key(link.url) for link in paper.links]
        + [address_key(view.doi) for view in views if view.doi],
        "method": ["".join(words(name))]
        if (name := method_name(paper.title, paper.abstract or paper.summary))
        else [],
        "split": [split for text in titles + abstracts for split in analysed(text).splits],
        "umlaut": [f"{longer}={word}" for word, longer in spelt_out_words(prose).items()],
        "capitals": acronyms_used(prose),
        "acronym": [f"{short}={' '.join(form)}" for short, form in defined],
        "longform": [f"{meaning_key(form)}={short}" for short, form in defined],
    }
    for field in _BY_NAME:
        if _may_have(field, stored):
            terms[field.name] = list(map(name_key, _texts(field, views)))
    found = {
        "title": titles,
        "abstract": abstracts,
        "keywords": list(dict.fromkeys(paper.keywords + decisions)),
        BODY: list(body),
    }
    for field in _BY_WORDS:
        if field.name not in found and _may_have(field, stored):
            found[indexed_as(field)] = _texts(field, views)
    for name, some in terms.items():
        if some:
            found[name] = sorted({term[:LONGEST_TERM] for term in some if term})
    return {name: some for name, some in found.items() if some}


def column_values(paper: Paper) -> dict[str, float | bytes]:
    """Return the paper's value in each of COLUMNS."""
    values, stored = {}, _stored_names(paper)
    for name, dtype in COLUMNS.items():
        field = FIELDS[name]
        if not (_may_have(field, stored) and (texts := field.texts(value := getattr(paper, name)))):
            values[name] = UNKNOWN[dtype]
        else:
            values[name] = value if dtype == _NUMBER else name_key(texts[0]).encode("utf-8", "replace")
    return values


def _stored_names(paper: Paper) -> set[str]:
    return {name for record in paper.stored for name in record.more}


def _may_have(field: Field, stored: set[str]) -> bool:
    """Rule a field out without merging it, since most papers lack most fields."""
    name = field.derived_from or field.name
    return name in stored or name in FIXED_FIELDS or not field.merge


def name_key(name: str) -> str:
    """Return a name as the index holds it, without case, accents or punctuation."""
    return " ".join(words(name))[:LONGEST_TERM]


def _texts(field: Field, views: Iterable[Paper]) -> list[str]:
    return list(dict.fromkeys(text for view in views for text in field.texts(getattr(view, field.name))))


def _distinct(texts: Iterable[str]) -> list[str]:
    """Keep the first text, and another record's copy only if it has a word to add."""
    kept = list(dict.fromkeys(filter(None, texts)))
    if len(kept) < 2:
        return kept
    known = set(words(kept[0]))
    return [kept[0], *(text for text in kept[1:] if not known.issuperset(words(text)))]


def _flags(paper: Paper, decisions: list[str], body: Sequence[str]) -> list[str]:
    said = words(" ".join(decisions))
    flags = [flag for flag, piece in DECISIONS.items() if any(word.startswith(piece) for word in said)]
    if decisions:
        flags.append("decision")
    if paper.code:
        flags.append("code")
    if paper.abstract:
        flags.append("abstract")
    if body:
        flags.append("text")
    return flags
