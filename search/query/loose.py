"""Ranking by any of the words, for sentence-long queries."""

from collections.abc import Sequence
from itertools import pairwise

from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.query.lexicon import Lexicon
from paperdeck.search.query.tree import Term, Text, Way

FIELDS = ("title", "abstract", "keywords")
PAIR_WEIGHT = 0.15
_STOP_WORDS = """
    a about an and are as at be been being but by can could did do does for from had has have how i if in into
    is it its my no not of on or our s should such than that the their then there these they this those to
    was we were what when where which while who why will with would
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


def loose_terms(lexicon: Lexicon, texts: Sequence[Text]) -> list[tuple[Term, float]]:
    """Return a weighted term for each word's whole family, and for each pair of neighbouring words."""
    words = [word for text in texts for word in text.words]
    telling = {word for word in words if word not in STOP_WORDS} or set(words)
    choices = {word: WordChoice.of(lexicon.family(word)) for word in words if word in telling}
    singles = [
        Term((*_ways([choice]), Way("author", (WordChoice.of([word]),)))) for word, choice in choices.items()
    ]
    pairs = [
        Term(_ways([choices[one], choices[other]]))
        for one, other in dict.fromkeys(pairwise(words))
        if one in choices and other in choices
    ]
    return [(term, 1.0) for term in singles] + [(term, PAIR_WEIGHT) for term in pairs]


def _ways(choices: Sequence[WordChoice]) -> tuple[Way, ...]:
    return tuple(Way(field, tuple(choices)) for field in FIELDS)
