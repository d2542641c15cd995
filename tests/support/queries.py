"""Libraries to search, and what must hold for any text that is searched for."""

from paperdeck.search import Library
from paperdeck.search.query.completion import complete
from paperdeck.search.query.fallback import fall_back
from paperdeck.search.query.tree import FIELDS
from paperdeck.seeds.text import printable
from support.papers import SHELF, shelf_keys, write_papers

PIECES = [
    *(f"{field}:" for field in FIELDS),
    *[" ", " ", " ", " ", " OR ", " AND ", "NOT ", " -", "|", "(", ")", '"', "“", "*", "~", ":", "\n", "\t"],
    *["graph ", "neural ", "network", "gnn", "PMs", "flow", "matching", "jamnet", "optimis", "difusion"],
    *["fine-tuning", "c++", "c#", "q-", "Schölbrück", "ada", "li", "code", "starred", "mock", "shelf"],
    *["20", "2024", "2022-", ">=", "..", "https://", "example.org/", "10.5555/", "arxiv:2401.0001", ".ht"],
    *[
        "\\",
        "$",
        "{",
        "}",
        "\\sqrt",
        "<i>",
        "&amp;",
        "[/INST]",
        "\0",
        "\x1b[2J",
        "\u202e",
        "\udcff",
        "\u0301",
    ],
    *["β", "ﬁ", "İ", "ß", "²", "٣", "½", "图", "™", "’", "–", "🙂", "x" * 30],
]


def library_of(folder, rows):
    library = Library.open(folder / "deck")
    library.add(write_papers(folder / "shelf.jsonl", rows))
    return library


def marked_shelf(folder):
    library = library_of(folder, SHELF.values())
    ids = shelf_ids(library)
    library.mark(ids["gnn"], starred=True, tag=["reading", "big idea"])
    library.mark(ids["flow"], status="read", note="Ask Zoë about the baselines", tag="read")
    library.mark(ids["decoy"], status="skipped")
    return library


def shelf_ids(library):
    papers = list(library.search())
    return {key: paper.id for key, paper in zip(shelf_keys(papers), papers, strict=True)}


def offer(library, query):
    """What the app shows in place of an empty result."""
    return fall_back(library.searcher().engine, query, "all", "match", library.library_state.scope())


def empty_while_typed(library, query):
    """The beginnings of the query for which the app would show nothing."""
    engine, scope = library.searcher().engine, library.library_state.scope()
    typed = (query[:end] for end in range(1, len(query) + 1))
    return [
        text for text in typed if not (engine.search(text, "all", "match", scope) or offer(library, text))
    ]


def check_query(library, query):
    engine, scope = library.searcher().engine, library.library_state.scope()
    results = engine.search(query, "all", "match", scope)
    numbers = list(results.numbers)
    assert len(set(numbers)) == len(numbers)
    assert set(numbers) == set(engine.search(query, "all", "year", scope).numbers) <= set(scope.papers)
    if not any("markup" in notice for notice in results.notices):  # Only an empty result is read again.
        assert set(numbers) <= set(engine.search(query, "any", "match", scope).numbers)
    fallback = None if results else offer(library, query)
    for said in [*results.notices, *(fallback[1:] if fallback else ())]:
        assert printable(said) == said and "\n" not in said
    for paper in results[:2]:
        ends = [end for span in results.highlights.spans("abstract", paper.abstract) for end in span]
        assert ends == sorted(ends) and all(0 <= end <= len(paper.abstract) for end in ends)
    assert 0 <= complete(engine, query).start <= len(query)
