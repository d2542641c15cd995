"""What is indexed of a paper."""

from collections.abc import Callable, Iterable, Sequence

from paperdeck.search.index.addresses import address_key
from paperdeck.search.index.analysis import analysed, name_stream, prose_stream, words
from paperdeck.search.index.definitions import acronyms_used, definitions, meaning_key
from paperdeck.seeds.paper.label import method_name
from paperdeck.seeds.paper.paper import Paper

Document = dict[str, list[str]]

# Fields of running text, with what turns their texts into words by position.
TEXT_FIELDS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    "title": prose_stream,
    "abstract": prose_stream,
    "author": name_stream,
    "keywords": prose_stream,
}
# Fields of whole terms, with an example of each.
TERM_FIELDS = {
    "venue": "icml",
    "year": "2025",
    "flag": "code",
    "link": "github.com/example/drift",
    "method": "flashattention2",
    "split": "finetuning=fine",
    "capitals": "gnn",
    "acronym": "gnn=graph neural networks",
    "longform": "graphneuralnetwork=gnn",
}
# A flag, and the piece of a decision that raises it.
DECISIONS = {
    "oral": "oral",
    "spotlight": "spotlight",
    "poster": "poster",
    "rejected": "reject",
    "withdrawn": "withdr",
}
LONGEST_TERM = 160


def document(paper: Paper) -> Document:
    """A paper is found through any of its records, not only through the one that is shown."""
    views = [paper, *(Paper(paper.id, [record]) for record in paper.records if len(paper.records) > 1)]
    titles = _distinct(view.title or "" for view in views)
    abstracts = _distinct(view.abstract or (view.summary and paper.summary) for view in views)
    prose = ". ".join(titles + abstracts)
    defined = list(definitions(prose))
    decisions = [view.decision for view in views if view.decision]
    terms: dict[str, Iterable[str]] = {
        "venue": (name_key(view.venue) for view in views if view.venue),
        "year": (f"{view.year:04}" for view in views if view.year),
        "flag": _flags(paper, decisions),
        "link": map(address_key, [link.url for link in paper.links] + [view.doi or "" for view in views]),
        "method": ["".join(words(method_name(paper.title, paper.abstract or paper.summary) or ""))],
        "split": [split for text in titles + abstracts for split in analysed(text).splits],
        "capitals": acronyms_used(prose),
        "acronym": (f"{short}={' '.join(form)}" for short, form in defined),
        "longform": (f"{meaning_key(form)}={short}" for short, form in defined),
    }
    return {
        "title": titles,
        "abstract": abstracts,
        "author": list(dict.fromkeys(name for view in views for name in view.authors)),
        "keywords": list(dict.fromkeys(paper.keywords + decisions)),
        **{field: sorted({term[:LONGEST_TERM] for term in found if term}) for field, found in terms.items()},
    }


def name_key(name: str) -> str:
    return " ".join(words(name))[:LONGEST_TERM]


def _distinct(texts: Iterable[str]) -> list[str]:
    """Another record's copy of a text is left out unless it has a word to add."""
    kept = list(dict.fromkeys(filter(None, texts)))
    if len(kept) < 2:
        return kept
    known = set(words(kept[0]))
    return [kept[0], *(text for text in kept[1:] if not known.issuperset(words(text)))]


def _flags(paper: Paper, decisions: list[str]) -> list[str]:
    said = words(" ".join(decisions))
    flags = [flag for flag, piece in DECISIONS.items() if any(word.startswith(piece) for word in said)]
    return flags + ["code"] * bool(paper.code) + ["abstract"] * bool(paper.abstract)
