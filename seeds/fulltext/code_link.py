"""Finds the authors' own repository among the addresses in a paper."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperdeck.seeds.fulltext.model import Block, FullText
from paperdeck.seeds.links import hosts, is_web_url
from paperdeck.seeds.links.urls import host_and_path, identity

_WRITTEN = re.compile(
    r"(?:https?://|(?<![\w/.@])(?=(?:www\.)?(?:github|gitlab)\.com/))[\w.~:/?#@!&=+%-]*[\w/]", re.A
)
_SENTENCE_END = re.compile(
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\b[A-Z])(?<!^\d)[.!?][)”]?[⁰¹²³⁴-⁹]* (?=[A-Z(•])"
)
_FOOTNOTE_MARK = re.compile(r"([⁰¹²³⁴-⁹]+|[*∗†‡§])|(\d{1,2})\. ?")
_RAISED_MARK = re.compile("[⁰¹²³⁴-⁹]+")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_CODE = (
    r"(?:code(?:s|base|-base)?|implementations?|scripts?|software|repo(?:sitory)?|package|library"
    r"|toolkit|toolbox|notebooks?|(?<!open.)source)"
)
_MENTIONS_CODE = re.compile(rf"\b{_CODE}\b|\bgithub\b|\bimplemented\b", re.I)
_OURS = re.compile(
    rf"\bour (?:[\w-]+ ){{0,3}}?(?:{_CODE}|github)\b"
    rf"|\b{_CODE}\b.{{0,70}}\b(?:our|this (?:paper|work|study|article|project)"
    r"|the (?:paper|experiments|proposed)|(?:reproduc|replicat)\w+)\b"
    r"|\bwe (?:\w+ ){0,2}?(?:release|open-?source|publish|share|provide"
    r"|ma[kd]e\b.{0,60}\b(?:available|public))"
    r"|\bto (?:reproduce|replicate) (?:all|our|the)\b",
    re.I,
)
_OFFERED = re.compile(
    r"\b(?:available|availability|released?|found|accessible|accessed|provided|hosted|open[- ]?sourced"
    r"|is open[- ]source|published|shared)\b"
    rf"|\b{_CODE}(?: link)?(?: and \w+)?(?: (?:is|are))?(?::| at\b| on\b| in\b| here)",
    re.I,
)
_THEIRS = re.compile(
    r"\bwe (?:\w+ )?(?:use[ds]?|utili[sz]ed?|adopt(?:ed)?|adapt(?:ed)?|follow(?:ed)?|employ(?:ed)?|modif\w+"
    r"|borrow\w*|buil[dt]|rel(?:y|ied)|ran|run|took|take|obtain\w*|download\w*)\b"
    r"|\b(?:based|built|builds?|relies) (?:up)?on\b"
    r"|\b(?:adapted|taken|borrowed|obtained|downloaded|forked|derived|modified|sourced) from\b"
    r"|\btheir\b|\b(?:the|original) authors\b|\bofficial\b|\bbaselines?\b|\bet al\b|\bthird-party\b"
    r"|\b(?:provided|released|published|developed|implemented|available) by\b"
    r"|\busing (?:the|an?)\b|\boriginal (?:code|implementation|paper|repo)"
    r"|\b(?:in|with|using) (?-i:[A-Z])\w+, an? (?:[\w-]+ ){0,3}(?:library|package|toolkit|framework)",
    re.I,
)
_PLAINLY_OURS = re.compile(
    rf"\bour (?:own |full |source |python )*{_CODE}\b(?: and \w+)? (?:is|are|can be|will be)"
    r"(?: \w+)? (?:available|released|found|open|public|at)\b",
    re.I,
)
# These say nothing of whose code it is.
_OWN_EXPERIMENTS = re.compile(
    r"\b(?:outperform|compar|evaluat|improv|surpass)\w* .*?"
    r"(?=[⁰¹²³⁴-⁹\d]+\.? ?(?:(?:The|Source) )?[Cc]ode)"
    r"|\b(?:outperform|surpass)[^.]*"
)
_ONLY_DATA = re.compile(r"\b(?:data(?:sets?| sets?)?|corpus|corpora|weights|checkpoints?)\b", re.I)
_COMMON_WORDS = frozenset(
    [
        "learning",
        "models",
        "model",
        "neural",
        "networks",
        "network",
        "deep",
        "data",
        "with",
        "from",
        "language",
        "large",
        "research",
        "machine",
        "using",
    ]
)
_CONVINCING = 3
_LONGEST_SENTENCE = 400


class CodeLink(NamedTuple):
    """A repository, with the sentence that offers it."""

    url: str
    sentence: str
    page: int


def find_code_link(fulltext: FullText, title: str = "", authors: Sequence[str] = ()) -> CodeLink | None:
    """Return the repository that the paper offers as its own, if there is one."""
    title, authors = title or fulltext.title, authors or fulltext.authors
    scored = [(_score(link, title, authors), link) for link in _repositories(fulltext)]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if score >= _CONVINCING else None


def _repositories(fulltext: FullText) -> Iterator[CodeLink]:
    """Yield each mention of a repository outside the references, with the words around it."""
    for index, block in enumerate(fulltext.blocks):
        if block.kind == "reference":
            continue
        linked = [(link.start, link.end, link.url) for link in fulltext.links if link.block == index]
        written = [
            (*found.span(), found[0] if "://" in found[0] else f"https://{found[0]}")
            for found in _WRITTEN.finditer(block.text)
            if not any(start < found.end() and found.start() < end for start, end, _ in linked)
        ]
        for start, end, url in linked + written:
            if _is_repository(url):
                sentence = _sentence(block.text, start, end)
                if block.kind == "footnote":
                    sentence = _with_marked_sentence(sentence, block, fulltext)
                yield CodeLink(url.rstrip(".,;").removesuffix(".git"), sentence, block.page_at(start))


def _is_repository(url: str) -> bool:
    host, path = host_and_path(url)
    is_forge = host in hosts.FORGES or host.startswith(("gitlab.", "git."))
    return (
        is_web_url(url)
        and is_forge
        and "/" in path
        and not re.search(r"/(?:issues|pull|discussions)\b", path)
    )


def _sentence(text: str, start: int, end: int) -> str:
    first = max((found.end() for found in _SENTENCE_END.finditer(text, 0, start + 1)), default=0)
    if start - first < 12 and first:  # "Our code is public. See …"
        first = max((found.end() for found in _SENTENCE_END.finditer(text, 0, first - 1)), default=0)
    following = _SENTENCE_END.search(text, max(end - 2, start))
    last = following.end() if following else len(text)
    return " ".join(
        text[max(first, start - _LONGEST_SENTENCE) : min(last, end + _LONGEST_SENTENCE // 2)].split()
    )


def _with_marked_sentence(sentence: str, note: Block, fulltext: FullText) -> str:
    """Put the sentence that carries a footnote's mark before it, unless the footnote speaks for itself."""
    mark = _FOOTNOTE_MARK.match(note.text)
    words = _WRITTEN.sub("", sentence)
    if not mark or (_MENTIONS_CODE.search(words) and _OURS.search(words)):
        return sentence
    sign = re.escape(mark[1] or mark[2].translate(_RAISED))
    # After a word or its punctuation, and not after a lone letter, where it would be a power.
    raised = re.compile(rf"(?<![⁰¹²³⁴-⁹])(?:(?<=\w\w)|(?<=[\w)\]][.,;: )\]”])|(?<=\w[.,)] )){sign}(?!\w)")
    carriers = [
        _sentence(block.text, max(found.start() - 3, 0), found.start())
        for block in fulltext.blocks
        if block.kind in ("paragraph", "caption") and block.page <= note.page
        for found in raised.finditer(block.text)
        if block.page_at(found.start()) == note.page
    ]
    carrier = max(carriers, key=lambda text: bool(_MENTIONS_CODE.search(text)), default="")
    return f"{carrier} {sentence}".strip()


def _score(link: CodeLink, title: str, authors: Sequence[str]) -> int:
    """Weigh the signs that the repository is the authors' own against those that it is someone else's."""
    words = _RAISED_MARK.sub(" ¹ ", _WRITTEN.sub("", link.sentence)).replace("  ", " ")
    owner, _, name = identity(link.url).partition("/")[2].partition("/")
    mentions_code = _MENTIONS_CODE.search(words)
    score = 0
    if _PLAINLY_OURS.search(words):
        score += 5
    else:
        if _OURS.search(words):
            score += 3
        if _OFFERED.search(words):
            score += 3 if mentions_code else 1
        if _THEIRS.search(_OWN_EXPERIMENTS.sub("", words)):
            score -= 4
        if _ONLY_DATA.search(words) and not mentions_code:
            score -= 1
    if _names_author(owner, authors):
        score += 4
    if _names_title(name, title) or "anonymous" in link.url:
        score += 3
    if link.page == 1:
        score += 2
    return score


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text).lower())


def _names_author(owner: str, authors: Sequence[str]) -> bool:
    owner = _letters(owner)
    for author in authors:
        names = [_letters(part) for part in author.split() if _letters(part)]
        if len(names) < 2:
            continue
        given, family = names[0], names[-1]
        if (
            given + family in owner
            or family + given in owner
            or owner in (given[0] + family, given + family[0])
        ):
            return True
        if (len(family) > 5 and family in owner) or (len(given) > 5 and owner.startswith(given)):
            return True
    return False


def _names_title(path: str, title: str) -> bool:
    """Return whether the repository bears the name before the title's colon, its initials or its words."""
    name = path.partition("/")[0]
    words = [_letters(word) for word in re.split(r"[\s-]+", title) if _letters(word)]
    coined = _letters(title.partition(":")[0]) if ":" in title else ""
    initials = "".join(word[0] for word in words if len(word) > 3)
    if len(_letters(name)) > 2 and _letters(name) in (coined, initials):
        return True
    shared = {word for word in words if len(word) > 3 and word not in _COMMON_WORDS and word in name}
    return len(shared) > 1
