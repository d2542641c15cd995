"""Finds web addresses in running text, and repairs them where that is safe."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paperdeck.seeds.links.hosts import COMMON_ENDINGS, FORGES, parts_needed
from paperdeck.seeds.links.urls import is_web_url
from paperdeck.seeds.text.characters import repair_characters
from paperdeck.seeds.text.patterns import deferred


class Mention(NamedTuple):
    url: str
    before: str  # the text since the address before, up to a limit
    after: str


_CONTEXT = 240
_MOST_BREAKS = 4
_LONGEST_START = 72

_ESCAPED = deferred(r"\{\\{0,2}([_&%#])\}|\\{1,2}([_&%#])(?:\{\})?|(&)amp;|</?fixed-case>|\\-")
_PROTECTED = deferred(r"\{(?<=[/\w.-]\{)([A-Z][A-Za-z0-9]{0,30})\}(?=[\w/.-])")
# The last choice is a tilde that some converter took for TeX's unbreakable space.
_TILDE = deferred(
    r"/(?:\{?\\(?:textasciitilde|texttildelow|~)(?:\{\}| )?\}?|\$\\sim\$|\{~\}|[˜∼～]|(?<=\.edu/)\xa0)(?=\w)"
)
# Markdown's emphasis, around an address or a sentence that ends with one.
_EMPHASISED = deferred(
    r"(?<![^\s(\[])(_{1,2})(?=[^\W_])([^_\n]{0,200}?(?:://|www\."
    r"|github\.com/)\S{1,300}?)\1(?=[.,;:!?)]{0,3}(?:\s|$))"
)
# Every address has one of these near its start, and they are much quicker to look for.
_SIGN = deferred(r"\.[a-zA-Z0-9-]{2}|/[/ ]|:/")
_START = deferred(
    r"(?P<scheme>(?i:https?))(?: ?[:：]\s?/ ?/{0,2}\s?|//|:(?=[a-z]{3,20}\.))(?=[a-zA-Z0-9])"
    r"|(?:(?<![\w.@-])|(?<=\bat)|(?<=\bgit@))(?=(?:www\.)?(?i:github\.com)[/:])"
    r"|(?<![a-zA-Z0-9_.@/\\-])(?!atgithub)(?=[a-zA-Z0-9][a-zA-Z0-9-]{0,62}+\.[a-zA-Z0-9-]{2})"
)
_HOST = deferred(r"[a-zA-Z0-9][a-zA-Z0-9_-]{0,62}+(?:\.[a-zA-Z0-9][a-zA-Z0-9_-]{0,62}+){0,8}+")
_HOST_BREAK = deferred(r"(?:\.\s|(?<=-)\s|\s\.)(?=[a-z0-9])")
_WORD_ON_HOST = deferred(r"\.[a-z]{2,7}(\.?[A-Z][a-z]*)$")
_LOGIN = deferred(r"(?::[^\s/@]{0,60})?@")
_PORT = deferred(r":[0-9]{2,5}(?![0-9])")
# It stops where another address starts, unless that one is a parameter or an archived page.
_PATH = deferred(
    r"(?:(?!(?<![=0-9])(?<![0-9]/)https?:/|(?<![=/.])github\.com/|(?<=[0-9])https?:/)"
    r"(?:[a-zA-Z0-9À-ÖØ-öø-ɏ_./~%+=&?#:@!-]|[,;](?=[\w%])|\([\w.,%-]{1,60}\)))*+"
)
_PATH_BREAK = deferred(r"(?: ?\n ?| )(?=[a-zA-Z0-9_])(?!https?:|www\.)")
_WORD_ON_PATH = deferred(
    r"(?:[.,;:](?:We|Our|The|This|In|It|An?|All|To|Code|Demo|Video|Project|Keywords|Introduction|Warning)"
    r"|[,;](?:and|which|with|where))$"
)
_NAME_LIKE = deferred(r"[0-9_/-]|.[A-Z]")
_ENDS_SENTENCE = deferred(r"[.)}\]>]+(?:\s|$)|\s*$|</")
_ORDINARY = deferred(r"(?i:and/or|here|soon|too|online|now|later|today|shortly|respectively|repository|page)")
_INVITATION = deferred(
    r"(?i:(?:available|accessible|found|released|hosted|site|page|demo|code) ?(?:at|on|from|:):? "
    r"|url[>{]|\]\()$"
)


def mentions(source: str) -> Iterator[Mention]:
    text = _unescaped(source)
    done = at = 0
    while sign := _SIGN.search(text, at):
        start = _START.search(text, max(at, sign.start() - _LONGEST_START), sign.end() + _LONGEST_START)
        if start is None or start.start() > sign.start():
            at = sign.start() + 1
            continue
        url, end = _address(text, start)
        at = max(end, start.start() + 1) if url else start.start() + 1
        if url and is_web_url(url):
            before = text[max(done, start.start() - _CONTEXT) : start.start()]
            yield Mention(url, before, text[end : end + _CONTEXT])
            done = end


def _unescaped(source: str) -> str:
    text = repair_characters(_TILDE.sub("/~", source))
    if "\\" in text or "{" in text or "&" in text or "<f" in text:
        text = text.replace("\\textunderscore{}", "_").replace("\\textunderscore ", "_")
        text = _PROTECTED.sub(r"\1", _ESCAPED.sub(r"\1\2\3", text)).replace("-{}-", "--")
    if "_" in text:
        text = _EMPHASISED.sub(r"\2", text)
    return text.replace("\u2010", "-").replace("\u2011", "-")


def _address(text: str, start: re.Match[str]) -> tuple[str | None, int]:
    """Return the address that starts here, if one does, and where it ends."""
    scheme = start["scheme"]
    host, at = _host(text, start.end(), may_be_broken=bool(scheme))
    ending = host.rpartition(".")[2]
    is_named = "." in host and len(ending) > 1 and ending.isalpha()
    is_numbered = host.count(".") == 3 and host.replace(".", "").isdigit()
    if not (is_named or is_numbered) or _LOGIN.match(text, at):
        return None, at
    site = host.lower().removeprefix("www.")
    port = _PORT.match(text, at)
    if port:
        host, at = host + port[0], port.end()
    is_clone_address = text.endswith("git@", 0, start.start()) and text.startswith(":", at)
    if not (scheme or is_clone_address or _is_bare_address(text, start.start(), at, site, ending)):
        return None, at
    path = ""
    if is_clone_address or text.startswith("/", at):
        path, at = _path(text, at + 1, site)
        path = "/" + path
    elif text.startswith(("?", "#"), at):
        path, at = _path(text, at, site)
    if site in FORGES and not path.strip("/"):
        return None, at
    return f"{(scheme or 'https').lower()}://{host.lower() if site in FORGES else host}{path}", at


def _is_bare_address(text: str, start: int, end: int, site: str, ending: str) -> bool:
    """Whether a dotted word with no scheme is an address, unlike train.py or a mention of Amazon.com."""
    if site in FORGES or site.endswith(".github.io") or text.startswith("www.", start):
        return True
    if ending not in COMMON_ENDINGS:
        return False
    has_path = text.startswith("/", end) and text[end + 1 : end + 2].strip() != ""
    return (has_path and text[start:end].islower()) or bool(
        _INVITATION.search(text, max(start - 20, 0), start)
    )


def _host(text: str, at: int, *, may_be_broken: bool) -> tuple[str, int]:
    first = _HOST.match(text, at)
    if first is None:
        return "", at
    if word := _WORD_ON_HOST.search(first[0]):
        host = first[0][: word.start(1)]
        if host.rpartition(".")[2] in COMMON_ENDINGS or not word[1].startswith("."):
            return host, at + len(host)
    host, end = first[0], first.end()
    for _ in range(_MOST_BREAKS if may_be_broken else 0):
        if "." in host and host.rpartition(".")[2] in COMMON_ENDINGS:
            return host, end
        gap = _HOST_BREAK.match(text, end)
        rest = gap and _HOST.match(text, gap.end())
        if not (gap and rest):
            break
        host, end = host + gap[0].strip() + rest[0], rest.end()
    return first[0].rstrip("-_"), first.end()


def _path(text: str, at: int, site: str) -> tuple[str, int]:
    path = _path_at(text, at)
    at += len(path)
    for _ in range(_MOST_BREAKS):
        gap = _PATH_BREAK.match(text, at)
        rest = _path_at(text, gap.end()) if gap else ""
        if not (gap and _continues(site, path, _trimmed(rest), text, gap)):
            break
        path, at = path + rest, gap.end() + len(rest)
    whole = _trimmed(path)
    return whole, at - (len(path) - len(whole))


def _path_at(text: str, at: int) -> str:
    match = _PATH.match(text, at)
    return match[0] if match else ""


def _trimmed(path: str) -> str:
    path = path.rstrip(".:!?#&")
    word = _WORD_ON_PATH.search(path, max(len(path) - 16, 0))
    return path[: word.start()] if word else path


def _continues(site: str, path: str, rest: str, text: str, gap: re.Match[str]) -> bool:
    """Whether the word after a gap is the rest of the address, rather than of the sentence."""
    if not rest or _ORDINARY.fullmatch(rest):
        return False
    if path.endswith(("-", "_")):
        return "youtu" not in site  # a video's id can end so
    is_short = len([part for part in path.split("/") if part]) < parts_needed(site, path)
    if path and not path.endswith("/"):
        return is_short and path[-1].isalnum() and rest[0].isdigit() and "/" in rest
    ends_sentence = _ENDS_SENTENCE.match(text, gap.end() + len(rest)) is not None
    if is_short:
        return ends_sentence or _NAME_LIKE.search(rest) is not None
    return ends_sentence and ("/" in rest or "_" in rest or rest.endswith((".html", ".pdf", ".zip")))
