"""From words as typed to the terms that find them: forms, spellings, hyphens and acronyms."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice, product

from paperdeck.search.index.addresses import address_key, completed_keys, is_address
from paperdeck.search.index.analysis import LONGEST_WORD, spelt_out_words
from paperdeck.search.index.definitions import LONGEST_FORM
from paperdeck.search.index.forms import prefix_spellings, word_forms
from paperdeck.search.index.word_choice import WordChoice
from paperdeck.search.query.lexicon import Lexicon, Words
from paperdeck.search.query.notices import LONGEST_EXPLAINED
from paperdeck.search.query.tree import WORD_FIELDS, And, Chunk, Node, Not, Or, Term, Text, Way

EVERYWHERE = ("title", "abstract", "keywords", "author")
MOST_READINGS = 8

Wording = tuple[WordChoice, ...]


def fields_of(text: Text) -> tuple[str, ...]:
    """Return the fields of the index in which the text is looked for."""
    return EVERYWHERE if text.field is None else (WORD_FIELDS[text.field],)


@lru_cache(maxsize=2000)
def word_choice(word: str, prefix: bool = False) -> WordChoice:
    return WordChoice.of(word_forms(word), prefix_spellings(word) if prefix else ())


class Planner:
    """Replaces each text of a query with terms. With `whole_words`, the last word is taken as finished."""

    def __init__(self, lexicon: Lexicon, *, whole_words: bool = False) -> None:
        self._lexicon = lexicon
        self._whole_words = whole_words
        self._also: defaultdict[str, list[str]] = defaultdict(list)  # what else some words are taken to mean
        self._words = 0  # planned so far

    @property
    def notices(self) -> list[str]:
        if self._words > LONGEST_EXPLAINED:
            return []
        return [f"{typed} also finds {', '.join(dict.fromkeys(more))}" for typed, more in self._also.items()]

    def plan(self, node: Node) -> Node:
        match node:
            case Text():
                return self.all_of([node])
            case And(children):
                return self.all_of(children)
            case Or(children):
                return Or(tuple(map(self.plan, children)))
            case Not(child):
                return Not(self.plan(child))
        return node

    def all_of(self, children: Sequence[Node]) -> And:
        planned: list[Node] = []
        place = 0
        while place < len(children):
            child = children[place]
            run, acronyms = self._abbreviated(children[place : place + LONGEST_FORM])
            if acronyms:
                self._also[" ".join("-".join(text.words) for text in run)] += map(str.upper, acronyms)
                spelt_out = And(tuple(map(self._term, run)))
                planned.append(Or((spelt_out, *(_acronym(short, run[0]) for short in acronyms))))
            else:
                planned.append(self._term(child) if isinstance(child, Text) else self.plan(child))
            place += len(run) or 1
        return And(tuple(planned))

    def _abbreviated(self, children: Sequence[Node]) -> tuple[list[Text], list[str]]:
        """Return the longest run of opening words that the library abbreviates, and its acronyms."""
        run: list[Text] = []
        for child in children:
            if not (isinstance(child, Text) and _expands(child)) or (run and child.field != run[0].field):
                break
            run.append(child)
        while run:
            form = tuple(word for text in run for word in text.words)
            if len(form) > 1 and (acronyms := self._lexicon.acronyms(form)):
                return run, acronyms
            run.pop()
        return [], []

    def _term(self, text: Text) -> Term:
        prefixes = [chunk.starred for chunk in text.chunks]
        prefixes[-1] |= text.unfinished and not self._whole_words
        chunks = [chunk._replace(starred=prefix) for chunk, prefix in zip(text.chunks, prefixes, strict=True)]
        spellings = self._umlaut_spellings(chunks, text)
        readings = [way for spelt in spellings for way in _combined(list(map(self._readings, spelt)))]
        name_readings = [way for spelt in spellings for way in _name_readings(spelt)]
        if _expands(text) and len(text.words) == 1 and (forms := self._lexicon.long_forms(text.words[0])):
            self._also[text.words[0]].append(f"“{' '.join(forms[0])}”")
            readings += [tuple(map(word_choice, form)) for form in forms]
        self._note_spellings(text)
        ways = [
            Way(field, choices)
            for field in fields_of(text)
            for choices in (name_readings if field == "author" else dict.fromkeys(readings))
        ]
        if not text.field and is_address(text.typed):
            return self._address(text, ways)
        return Term(tuple(ways))

    def _umlaut_spellings(self, chunks: list[Chunk], text: Text) -> list[list[Chunk]]:
        """Return the chunks as typed, and with umlauts spelt the other way, as "Kaefer" for "Käfer"."""
        changes = [spelt_out_words(text.typed)]
        if len(text.words) > 1:  # The index has "Kaefer" beside "Käfer", but not in its place in a phrase.
            changes.append({word: self._lexicon.with_umlauts(word) for word in text.words})
        spellings = [chunks]
        for change in changes:
            spelt = [chunk._replace(words=tuple(change.get(w, w) for w in chunk.words)) for chunk in chunks]
            if spelt not in spellings:
                spellings.append(spelt)
        return spellings

    def _note_spellings(self, text: Text) -> None:
        self._words += len(text.chunks)
        if text.field in ("author", "note") or self._words > LONGEST_EXPLAINED:
            return
        for word in text.words:
            if other := self._lexicon.other_spelling(word):
                self._also[word].append(other)

    def _readings(self, chunk: Chunk) -> list[Wording]:
        """List the ways to read a chunk: as typed, and with or without hyphens."""
        ways: list[Words] = [chunk.words, *_joined(chunk.words)]
        if len(chunk.words) == 1:
            ways += self._lexicon.splits(chunk.words[0])
        return [(*map(word_choice, way[:-1]), word_choice(way[-1], chunk.starred)) for way in ways]

    def _address(self, text: Text, as_words: list[Way]) -> Term:
        key = address_key(text.typed)
        whole = Way("link", (WordChoice.of([key], [f"{key}/"]),))
        if self._lexicon.knows_link(key):
            return Term((whole,))
        if text.unfinished and not self._whole_words:
            return Term((Way("link", (WordChoice.of(completed_keys(text.typed), [key]),)), *as_words))
        return Term((whole, *as_words))


def _expands(text: Text) -> bool:
    return not text.quoted and text.field not in ("author", "note") and not text.chunks[-1].starred


def _joined(words: Words) -> list[Words]:
    joined = "".join(words)
    return [(joined,)] if len(words) > 1 and len(joined) <= LONGEST_WORD and not joined.isdigit() else []


def _combined(readings: list[list[Wording]]) -> list[Wording]:
    """Join one reading of each chunk, in every way up to a limit."""
    return [tuple(chain.from_iterable(picked)) for picked in islice(product(*readings), MOST_READINGS)]


def _name_readings(chunks: Sequence[Chunk]) -> list[Wording]:
    """List the ways to read a name. It has no plurals, and one letter within it is an initial."""

    def wording(words: Words, prefix: bool) -> Wording:
        starts = [len(word) == 1 and len(chunks) > 1 for word in words]
        starts[-1] |= prefix
        return tuple(
            WordChoice.of(prefixes=[word]) if is_prefix else WordChoice.of([word])
            for word, is_prefix in zip(words, starts, strict=True)
        )

    return _combined(
        [[wording(way, chunk.starred) for way in (chunk.words, *_joined(chunk.words))] for chunk in chunks]
    )


def _acronym(short: str, text: Text) -> Node:
    """Match an acronym only in capitals, so that "imitation learning" does not find the Italian "il"."""
    written = (WordChoice.of([short, f"{short}s"]),)
    anywhere = Term(tuple(Way(field, written) for field in fields_of(text) if field != "author"))
    return And((anywhere, Term((Way("capitals", (WordChoice.of([short]),)),))))
