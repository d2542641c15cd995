"""The inline Markdown that gives a list its structure: links, and titles in bold."""

import re

from paperdeck.seeds.formats.table import linked

_ADDRESS = r"https?://(?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+"
LINK = re.compile(rf"\[((?:[^\[\]]|\[[^\[\]]{{0,100}}\]){{0,400}}+)\]\(({_ADDRESS})\)")
LINK_OR_ADDRESS = re.compile(rf"{LINK.pattern}|<?(https?://[^\s<>]+|(?<!\S)(?:www\.|github\.com/)\S+)>?")

_BOLD = re.compile(r"(\*\*|__)(?=\S)(.{1,400}?)\1")
_LINKS_CHARS = 3_000
_SENTENCE_CHARS = 200
_LINK_LABEL = re.compile(
    r"(?i)\S*/\S*|\W*(?:(?:paper|pdf|code|project|page|website|site|demo|video|talk|slides|poster|data|dataset"
    r"|model|link|arxiv|abs|openreview|doi|github|repo|blog|bib|bibtex|html|homepage|here|file)s?\b\W*)*+"
)


def is_only_links(text: str) -> bool:
    """Return whether the text is like "[code](...) | [pdf](...)". A link with a longer label is a title."""
    if len(text) > _LINKS_CHARS or "/" not in text:
        return False
    rest, count = LINK_OR_ADDRESS.subn("", text)
    labels = (link[1].strip("[]*` ") for link in LINK.finditer(text))
    return count > 0 and not any(map(str.isalnum, rest)) and all(map(_LINK_LABEL.fullmatch, labels))


def split_title(text: str) -> tuple[str, str]:
    """Return the title that starts the text, as far as bold type or a link shows its end, and the rest."""
    if bold := _BOLD.match(text):
        rest = text[bold.end() :]
        # An abstract may open with its method's name in bold.
        runs_on = re.match(r"[\w,-]| [a-z(]", rest)
        is_abstract = re.match(r",? (?!by )[a-z]| \(\w+\) [a-z]", rest) and len(rest) > _SENTENCE_CHARS
        if not runs_on or (len(bold[2].split()) > 2 and not is_abstract):
            return bold[2].rstrip(":"), rest
    if (link := LINK.match(text)) and not re.match(r" (?!by )[a-z]", text[link.end() :]):
        return link[0], text[link.end() :]
    if (later := LINK_OR_ADDRESS.search(text[:_LINKS_CHARS], 1)) and is_only_links(text[later.start() :]):
        return text[: later.start()].rstrip(" ([-–—|:,"), text[later.start() :]
    return text, ""


def unbolded(text: str) -> str:
    bold = _BOLD.match(text)
    return bold[2] if bold and bold.end() == len(text) else text


def cells_of(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.removeprefix("|").removesuffix("|"))
    texts = (unbolded(cell.strip().replace("\\|", "|")) for cell in cells)
    return [linked(unbolded(link[1]), link[2]) if (link := LINK.fullmatch(text)) else text for text in texts]
