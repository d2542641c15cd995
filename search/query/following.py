"""Which queries can be followed, and which ask for the inbox."""

from paperdeck.search.query.selection import MAX_QUERY_LENGTH, Selection
from paperdeck.search.query.tree import And, Filter, leaves
from paperdeck.seeds.errors import PaperdeckError


def asks_for_inbox(query: str) -> bool:
    return any(_may_mean(leaf, "inbox") for leaf in _filters(Selection(query).tree()))


def check_followable(query: str) -> None:
    """Refuse a query that says nothing, or whose papers would leave the inbox by themselves."""
    if len(query) > MAX_QUERY_LENGTH:
        raise PaperdeckError(f"a followed query has at most {MAX_QUERY_LENGTH:,} characters")
    if not (tree := Selection(query).tree()).children:
        raise PaperdeckError(
            "a follow needs a query; with no follows, the inbox has all that refreshes bring"
        )
    for leaf in _filters(tree):
        if leaf.name == "added" or _may_mean(leaf, "inbox") or _may_mean(leaf, "new"):
            raise PaperdeckError(f"a follow finds only new papers anyway: leave out {leaf.name}:{leaf.value}")


def author_query(name: str) -> str:
    """Return the query that finds an author's papers."""
    words = name.translate(dict.fromkeys(map(ord, '"“”„*'), " ")).split()
    return f'author:"{" ".join(words)}"'


def _filters(tree: And) -> list[Filter]:
    return [leaf for leaf, _ in leaves(tree) if isinstance(leaf, Filter)]


def _may_mean(leaf: Filter, flag: str) -> bool:
    """Say whether this is that is: filter, whole or half typed."""
    return leaf.name == "is" and flag.startswith(leaf.value.casefold().removesuffix("*"))
