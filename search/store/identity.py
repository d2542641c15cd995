"""Whether two records describe the same paper, and the keys that find such pairs quickly.

This works on source text, not on shown text: converting every abstract first would double
the time to a conference's first screen. Libraries store `keys`, so changing how they are
made takes a migration.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from zlib import crc32

from paperdeck.seeds.paper.record import Record

# Word-trigram Jaccard is over 0.9 between copies of an abstract, and under 0.1 between papers.
VERBATIM = 0.9
NEAR_IDENTICAL = 0.7
AGREEING = 0.4
# Anything shorter is a placeholder ("Enter abstract here"), which says nothing about the paper.
SHORTEST_ABSTRACT = 12
RESPELT, LONGEST_TITLE = 0.92, 300
ANCHORS, ANCHOR_WORDS = 5, 7

_MARKUP = re.compile(
    r"\\(?:emph|text[a-z]{2}|math[a-z]{2,4}|url|href|em|it|bf|rm|tt|sc)\b|\\[`'^\"~=.]|\\[Hcuvkr](?=[ {])"
    r"|</?[a-z][\w:-]*>|&(?:amp|lt|gt|quot);"
)
_ASCII_WORDS = bytes(code if chr(code).isalnum() or code > 127 else 32 for code in range(256)).lower()
_NOT_LETTERS = re.compile(r"[^\w\x00-\x7f]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_FRONT_MATTER = re.compile(
    rb"(?:message|letter|note|welcome|report) (?:from|of) the|preface|foreword|introduction(?: to|$)|"
    rb"(?:guest )?editor|table of contents|front matter|list of|author index|call for|in this issue"
)
_WORD_COMMANDS = ("log", "ln", "exp", "min", "max", "sup", "inf", "sin", "cos", "tanh", "TeX", "LaTeX")
_SPELT_OUT = {"ell": "l"} | {word: word for word in _WORD_COMMANDS}
_ID_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def plain_words(text: str) -> list[bytes]:
    if "\\" in text or "<" in text or "&" in text:
        text = _MARKUP.sub("", text)
    if not text.isascii():
        text = _NOT_LETTERS.sub(" ", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))).lower()
    return text.encode("utf-8", "replace").translate(_ASCII_WORDS, b"{}*").split()


class Identity:
    """A record, reduced to what tells papers apart."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.title = plain_words(record.title or "")
        self.text = plain_words(record.abstract)
        self.abstract = self.text if len(self.text) >= SHORTEST_ABSTRACT else []
        self.ids = _ids(record)

    @cached_property
    def name(self) -> str:
        """A long id that depends on the content alone; a paper's id is the start of one."""
        record = self.record
        facts = repr((record.authors[:1], record.year, record.url, sorted(self.ids.items()))).encode()
        content = b"\n".join([b" ".join(self.title), b" ".join(self.text), facts])
        return "".join([_ID_ALPHABET[byte & 31] for byte in blake2b(content, digest_size=16).digest()])

    def keys(self) -> list[int]:
        """Two records of one paper share at least one of these."""
        keys = [f"{kind} {value}".encode("utf-8", "replace") for kind, value in self.ids.items()]
        if self.title:
            keys.append(b"".join(self.title))
            if not keys[-1].isascii() or "\\" in (self.record.title or ""):
                keys.append(self.letters or keys[-1])
            if len(self.title) <= 2:  # Too many papers are called "Preface" for the title to find one.
                keys.append(b" ".join([*self.title, *self.surnames[:1], b"%d" % (self.record.year or 0)]))
        elif not self.abstract:
            keys.append(self.name.encode())
        if words := self.abstract:
            # The same long words stand out in every copy, wherever an edit has moved them.
            for anchor in sorted(words, key=len)[-ANCHORS:]:
                start = min(words.index(anchor), len(words) - ANCHOR_WORDS)
                keys.append(b" ".join(words[start : start + ANCHOR_WORDS]))
            keys += [b" ".join(words[:ANCHOR_WORDS]), b" ".join(words[-ANCHOR_WORDS:])]
        return sorted(set(map(crc32, keys)))

    @cached_property
    def trigrams(self) -> frozenset[int]:
        words = self.abstract
        return frozenset(map(hash, zip(words, words[1:], words[2:], strict=False)))

    @cached_property
    def surnames(self) -> list[bytes]:
        return [words[-1] for name in self.record.authors if (words := plain_words(name))]

    @cached_property
    def letters(self) -> bytes:
        """The title's Latin and Greek letters and digits. Each source spells other maths its own way."""
        title = re.sub(r"\\(?:var)?([A-Za-z]+)", _letters_of, self.record.title or "")
        return re.sub("[^a-z0-9α-ω]", "", b"".join(plain_words(title)).decode()).encode()

    @property
    def front_matter(self) -> bool:
        return bool(_FRONT_MATTER.match(b" ".join(self.title)))

    @property
    def generic_title(self) -> bool:
        return len(self.title) <= 2 or self.front_matter


def _ids(record: Record) -> dict[str, str]:
    doi, arxiv = (record.doi or "").lower(), (record.arxiv or "").lower()
    if doi.startswith("10.48550/arxiv."):  # The preprint's DOI must not veto the journal's.
        doi, arxiv = "", arxiv or doi.removeprefix("10.48550/arxiv.")
    ids = {"doi": doi, "arxiv": arxiv, "openreview": record.openreview}
    return {kind: value for kind, value in ids.items() if value}


def same_paper(one: Identity, other: Identity) -> bool:
    if conflicting_ids(one, other):
        return False
    if one.ids.items() & other.ids.items():
        return not _unrelated(one, other)
    both_titled = bool(one.title and other.title)
    if both_titled and not titles_agree(one, other):
        return False
    if both_titled and one.front_matter and _other_volume(one, other):
        return False
    if one.abstract and other.abstract:
        return overlap(one, other) >= (_overlap_needed(one, other) if both_titled else NEAR_IDENTICAL)
    alike = one.name == other.name or (both_titled and authors_agree(one, other))
    return alike and not (_other_edition(one, other) or _nothing_but_the_title(one, other))


def _nothing_but_the_title(one: Identity, other: Identity) -> bool:
    """With no author to compare, two different pages may be a paper and a review or a talk on it."""
    both_linked = bool(one.record.url and other.record.url)
    return both_linked and _listed_apart(one, other) is None and not (one.surnames and other.surnames)


def _overlap_needed(one: Identity, other: Identity) -> float:
    """Between the abstracts under one title. A tutorial that returns next year reuses most of its own."""
    if _listed_apart(one, other) and _other_year(one, other):
        return VERBATIM
    return AGREEING if authors_agree(one, other) else NEAR_IDENTICAL


def may_unite(ones: Sequence[Identity], others: Sequence[Identity]) -> bool:
    """A record that matches two different papers must not become a bridge between them."""
    pairs = [(one, other) for one in ones for other in others]
    if any(conflicting_ids(*pair) for pair in pairs):
        return False
    if any(one.ids.items() & other.ids.items() for one, other in pairs):
        return True
    titled = [pair for pair in pairs if pair[0].title and pair[1].title]
    if titled and not any(same_paper(*pair) for pair in titled):
        return any(titles_agree(*pair) for pair in titled) and _abstracts_match(pairs)
    return _abstracts_match(pairs) or not any(one.abstract and other.abstract for one, other in pairs)


def may_be_edit(old: Identity, new: Identity) -> bool:
    """For records that share a title, an abstract, an id, a link or a key, which alone proves little."""
    if conflicting_ids(old, new):  # Only an id that has been corrected, with nothing else changed.
        return bool(old.abstract) and (old.title, old.abstract) == (new.title, new.abstract)
    if overlap(old, new) >= AGREEING / 2 or not (old.title and new.title):
        return True
    if not titles_agree(old, new):
        if old.ids.items() & new.ids.items():
            return not _unrelated(old, new)
        same_page = bool(old.record.url and old.surnames) and old.record.url == new.record.url
        return _titles_resemble(old, new) or respelt(old, new) or (same_page and authors_agree(old, new))
    return authors_agree(old, new) and not (old.generic_title and _other_place(old, new))


def _other_place(one: Identity, other: Identity) -> bool:
    first, second = one.record, other.record
    return first.url != second.url if first.url and second.url else first.year != second.year


def _titles_resemble(one: Identity, other: Identity) -> bool:
    shared = len(set(one.title) & set(other.title))
    return shared >= 0.6 * len(set(one.title) | set(other.title))


def respelt(old: Identity, new: Identity) -> bool:
    """Whether a slip in the title has been mended. For records that have no abstract to go by."""
    from difflib import SequenceMatcher

    before, after = (b" ".join(identity.title)[:LONGEST_TITLE] for identity in (old, new))
    if re.findall(rb"\d+", before) != re.findall(rb"\d+", after) or not authors_agree(old, new):
        return False
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    return matcher.quick_ratio() >= RESPELT and matcher.ratio() >= RESPELT


def _abstracts_match(pairs: Sequence[tuple[Identity, Identity]]) -> bool:
    return any(overlap(*pair) >= AGREEING for pair in pairs)


def conflicting_ids(one: Identity, other: Identity) -> bool:
    return any(other.ids.get(kind, value) != value for kind, value in one.ids.items())


def titles_agree(one: Identity, other: Identity) -> bool:
    if b"".join(one.title) == b"".join(other.title):
        return True
    return "\\" in f"{one.record.title}{other.record.title}" and one.letters == other.letters != b""


def _letters_of(command: re.Match[str]) -> str:
    if command[1] in _SPELT_OUT:
        return _SPELT_OUT[command[1]]
    try:
        return unicodedata.lookup(f"GREEK SMALL LETTER {command[1].replace('lambda', 'lamda')}")
    except KeyError:
        return ""


def authors_agree(one: Identity, other: Identity) -> bool:
    if not (one.surnames and other.surnames):
        return not one.generic_title
    return one.surnames[0] in other.surnames or other.surnames[0] in one.surnames


def overlap(one: Identity, other: Identity) -> float:
    shared = len(one.trigrams & other.trigrams)
    return shared / (len(one.trigrams) + len(other.trigrams) - shared) if shared else 0.0


def _other_edition(one: Identity, other: Identity) -> bool:
    """With no abstract to compare: a yearly preface or report repeats its title and authors."""
    first, second = one.record, other.record
    if (apart := _listed_apart(one, other)) is not None:
        return apart
    if one.generic_title:
        same_book = (first.year, first.venue) == (second.year, second.venue)
        return not same_book or _other_volume(one, other) or one.text != other.text
    if first.year and second.year and first.year != second.year:
        return first.venue == second.venue or abs(first.year - second.year) > 3
    return False


def _other_year(one: Identity, other: Identity) -> bool:
    return len({one.record.year, other.record.year} - {None}) > 1


def _other_volume(one: Identity, other: Identity) -> bool:
    first, second = dict(one.record.details), dict(other.record.details)
    shared = first.keys() & second.keys() & {"booktitle", "journal", "volume", "number", "pages"}
    printed_apart = any(plain_words(first[name]) != plain_words(second[name]) for name in shared)
    return printed_apart or _other_year(one, other) or bool(_listed_apart(one, other))


def _listed_apart(one: Identity, other: Identity) -> bool | None:
    """Whether one site gives each a page of its own. None unless both link to one site."""
    if not (one.record.url and other.record.url):
        return None
    (site, page), (other_site, other_page) = map(_site_and_page, (one.record.url, other.record.url))
    return page != other_page if site == other_site else None


def _site_and_page(url: str) -> tuple[str, str]:
    site, _, page = url.partition("://")[2].removeprefix("www.").partition("/")
    return site, page.rstrip("/").removesuffix(".html").removesuffix(".pdf")


def _unrelated(one: Identity, other: Identity) -> bool:
    """Some exports give every paper the DOI of its volume, or the arXiv id of a paper that it cites."""
    if not (one.title and other.title) or titles_agree(one, other) or overlap(one, other) >= AGREEING / 2:
        return False
    same_first_author = bool(one.surnames) and one.surnames[:1] == other.surnames[:1]
    only_doi = one.ids.keys() & other.ids.keys() == {"doi"}
    strangers = bool(one.surnames and other.surnames) and set(one.surnames).isdisjoint(other.surnames)
    return (only_doi or strangers) and not _titles_resemble(one, other) and not same_first_author
