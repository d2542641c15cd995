"""Finding the words in a shown text that made it match."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from paperdeck.search.index.addresses import address_key
from paperdeck.search.index.analysis import Token, tokens_and_extras
from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.query.tree import Filter, Node, Term, leaves

Span = tuple[int, int]

_tokens = lru_cache(maxsize=400)(tokens_and_extras)


class Highlights:
    def __init__(self, plan: Node) -> None:
        self._ways: dict[str, dict[tuple[WordChoice, ...], None]] = {}
        self.filters: list[Filter] = []
        for leaf, negated in leaves(plan):
            if isinstance(leaf, Filter) and not negated:
                self.filters.append(leaf)
            elif isinstance(leaf, Term) and not negated:
                for field, choices in leaf.ways:
                    self._ways.setdefault(field, {})[choices] = None

    def spans(self, field: str, text: str) -> list[Span]:
        """Return the spans to mark, in order and apart. Give authors one at a time, and a link's address."""
        ways = self._ways.get(field, ())
        if field == "link":
            return [(0, len(text))] if any(choice.admits(address_key(text)) for (choice,) in ways) else []
        found = {span for choices in ways for span in occurrences(choices, text, any_order=field == "author")}
        merged: list[Span] = []
        for start, end in sorted(found):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged


def occurrences(choices: Sequence[WordChoice], text: str, *, any_order: bool = False) -> Iterator[Span]:
    tokens, extras = _tokens(text)
    if len(choices) == 1 or any_order:
        found = [_admitted(choice, tokens + extras) for choice in choices]
        if all(found) and len(set().union(*found)) >= len(choices):  # One word must not fill two choices.
            yield from ((token.start, token.end) for some in found for token in some)
        return
    for first in range(len(tokens) - len(choices) + 1):
        if choices[0].admits(tokens[first].word):
            run = tokens[first : first + len(choices)]
            if all(choice.admits(token.word) for choice, token in zip(choices, run, strict=True)):
                yield run[0].start, run[-1].end


def _admitted(choice: WordChoice, tokens: list[Token]) -> list[Token]:
    terms, prefixes = choice.terms, choice.prefixes
    found = [token for token in tokens if token.word in terms or token.word.startswith(prefixes)]
    # "graph" marks that much of "graph-based", although "graphbased" starts with it too.
    starts: dict[int, Token] = {}
    for token in found:
        starts.setdefault(token.start, token)
    return list(starts.values())
