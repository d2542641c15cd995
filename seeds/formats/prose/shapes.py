"""What a piece of pasted text looks like: a heading, a title, a list of names or running prose."""

import re
from typing import NamedTuple

from paperdeck.seeds.formats import names, values

TITLE_CHARS = 300
NAMES_CHARS = 3_000

_SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be between by can for from has have in into is its of on or our over than "
        "that the their these this through to under using via we which while with without",
    )
)
_OPENERS = frozenset(
    re.findall(
        r"\w+",
        "a an although as despite given here however in it many most our recent recently the there these "
        "this to we when while",
    )
)
_LIST_WORDS = (
    r"papers?|abstracts?|publications|proceedings|reading|list|bibliography|orals?|posters?|spotlights?"
)
_FILLER = re.compile(
    rf"(?i)\b(?:{_LIST_WORDS}|accepted|selected|interesting|favou?rite|all|my|notes|highlights|main|track"
    r"|session|to read|part \w+|day \d)\b"
)
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)|(?<=[A-Za-z]) ?['’](\d\d)\b")
_MEETING = re.compile(r"(?i)\b(?:conference|workshop|symposium|meeting)\b")
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)\]*_}]*$|https?://\S+$|\.(?:com|io|org)/\S*$")
_SENTENCE_BREAK = re.compile(r"(?:[a-z]{3}|[\d)%])\. +[A-Z]|。.")
_SPEAKS = re.compile(r"^We |, we |\b[Tt]his (?:paper|work|study|article)\b")


class Listing(NamedTuple):
    """What a heading says of the papers under it."""

    venue: str = ""
    year: int | None = None
    decision: str = ""


def listing_of(text: str) -> Listing | None:
    """Read a heading such as "ICML 2025 Papers" or "Reading list". Return None for what may be a title."""
    if len(text) > 120 or "://" in text or "@" in text:
        return None
    dated = _YEAR.search(text)
    rest, fillers = _FILLER.subn(" ", _YEAR.sub(" ", text))
    words = [word for word in re.findall(r"[^\W_][\w&+/.-]*(?<![.-])", rest) if not word.isdecimal()]
    while words and words[0].lower() in _SMALL_WORDS:
        del words[0]
    while words and words[-1].lower() in (*_SMALL_WORDS, "conference") and not _MEETING.search(words[0]):
        del words[-1]
    decision = values.known_decision(re.sub(r"s\b", "", text.lower())) or ""
    decision = decision if decision in ("Oral", "Spotlight", "Poster") else ""
    acronyms = all(sum(map(str.isupper, word)) > 1 for word in words)
    if not dated:
        listed = re.search(rf"(?i)\b(?:{_LIST_WORDS}|notes)\b", text)
        plural = re.search(r"(?i)\b(?:papers|abstracts|orals|posters)\b", text)
        named = plural and len(words) == 1 and acronyms
        return Listing(" ".join(words), None, decision) if named or (listed and not words) else None
    meeting = _MEETING.search(text) and not re.search(r"(?i): \w|\b(?:report|findings|overview)\b", text)
    if len(words) > 1 and not meeting and not (len(words) <= 3 and (acronyms or fillers)):
        return None
    return Listing(" ".join(words), int(dated[1] or f"20{dated[2]}"), decision)


def names_a_list(text: str) -> bool:
    """Return whether a heading at the top of a file speaks of papers, as "Papers on sorting" does."""
    listed = re.search(r"(?i)\b(?:papers|abstracts|reading list|to read|bibliography|awesome)\b", text)
    return listed is not None and len(text.split()) <= 8


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-200:]) is not None


def runs_on(line: str, following: str) -> bool:
    """Return whether the break between two lines falls inside a sentence."""
    if ends_sentence(line):
        return False
    first = following.partition(" ")[0].strip("(,.;)")
    return _is_unfinished(line) or (first.islower() and first.replace("-", "").isalpha())


def _is_unfinished(line: str) -> bool:
    return line.rpartition(" ")[2] in _SMALL_WORDS or re.search(r"[,;]$|\w-$", line[-2:]) is not None


def opens_sentence(line: str) -> bool:
    first, _, rest = line.partition(" ")
    return first.istitle() and first.rstrip(",").lower() in _OPENERS and not is_title_case(rest)


def is_title_case(text: str, share: float = 0.8) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word.lower() not in _SMALL_WORDS]
    return bool(words) and sum(not word.islower() for word in words) >= share * len(words)


def is_sentence(text: str) -> bool:
    """Return whether this is one sentence at most."""
    return _SENTENCE_BREAK.search(text) is None


def speaks(text: str) -> bool:
    """Return whether the text talks about a paper, as a title does not."""
    return _SPEAKS.search(text) is not None


def is_title(text: str) -> bool:
    if len(text) > TITLE_CHARS or "://" in text or text.endswith("。") or not any(map(str.isalpha, text)):
        return False
    stopped = re.search(r"[.:][\"'”’)]*$", text)
    if is_title_case(text, 1 if stopped else 0.8):
        return True
    return not stopped and len(text.split()) <= (30 if is_sentence(text) else 20) and not speaks(text)


def authors_in(text: str) -> tuple[str, ...]:
    """Return the names, if the text could be nothing but names."""
    if len(text) > NAMES_CHARS or re.search(r"[:?!]", text):
        return ()
    people = names.split_names(re.sub(r"(?<=[^\W\d])[\d*†‡¹²³⁴]+(?:,\d)*|^[Bb]y |[*_]", "", text))
    # A long list may hold a name of one word, or one typed in lower case.
    doubtful = sum(not _is_name(name) for name in people)
    return people if doubtful <= len(people) // 3 and all(name.count(" ") < 6 for name in people) else ()


def _is_name(name: str) -> bool:
    words = [word for word in name.split() if word not in names.PARTICLES]
    return 2 <= len(words) <= 4 and all(word[0].isupper() for word in words) and words[0] not in ("The", "On")
