"""A paper while its pieces of text are being gathered."""

import re
from dataclasses import dataclass, field
from typing import Any

from paperdeck.seeds.formats import values
from paperdeck.seeds.formats.columns import layout_of
from paperdeck.seeds.formats.fields import web_addresses
from paperdeck.seeds.formats.json_dialects import record_from_json
from paperdeck.seeds.formats.prose.markdown import LINK, LINK_OR_ADDRESS, is_only_links, split_title, unbolded
from paperdeck.seeds.formats.prose.runs import Piece
from paperdeck.seeds.formats.prose.shapes import NAMES_CHARS, Listing, authors_in, listing_of
from paperdeck.seeds.links import KINDS as LINK_KINDS
from paperdeck.seeds.paper.record import Record

_PAGE_LABELS = ("paper", "arxiv", "abs", "openreview", "doi", "html")
_NOT_A_PAPERS_PAGE = re.compile(r"git(?:hub|lab)\.|huggingface\.co|youtu")
_AFFILIATION = re.compile(r" ?\((?!Oral|Spotlight|Poster)[^()\d]*\)")
_BYLINE_BREAK = re.compile(r" [·|—–-] |[()]|[.,*_] (?=[*_]{0,2}\w{2,20} ?\d{4}\b)")


@dataclass
class Draft:
    first: Piece
    listing: Listing
    fields: dict[str, Any] = field(default_factory=dict)
    paragraphs: list[str] = field(default_factory=list)
    links: list[dict[str, str]] = field(default_factory=list)
    labelled: bool = False  # some field was named
    has_list: bool = False  # inside its abstract

    @property
    def title(self) -> str:
        return str(self.fields.get("title", ""))

    @property
    def is_empty(self) -> bool:
        return not (self.fields or self.paragraphs or self.links)

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but a title."""
        return not (self.paragraphs or self.links or self.fields.keys() - {"title"})

    def set_title(self, text: str) -> None:
        """Take the title from a line, with any names, venue, links or abstract that follow it."""
        text, rest = split_title(text)
        if link := LINK.fullmatch(text):
            text, self.fields["url"] = unbolded(link[1]), link[2]
        self.fields["title"] = text
        rest = rest.lstrip(" .,:;-–—|·")
        if rest and not self.take_links(rest) and not self.take_byline(rest):
            self.paragraphs.append(rest)

    def set_field(self, name: str, text: str) -> None:
        if name in ("url", "pdf", "links", *LINK_KINDS):
            self._add_links(text, name)
        elif name == "venue" and (listing := listing_of(text)):
            self._set_listing(listing)
        elif name != "aside":
            self.fields.setdefault(name, text.strip("*_"))

    def take_links(self, text: str) -> bool:
        """Add the text's links if it holds nothing else, and return whether it did."""
        if not is_only_links(text):
            return False
        self._add_links(text, "links")
        return True

    def take_byline(self, text: str) -> bool:
        """Take a line of only names, a venue, a decision and links, and return whether it was one."""
        if len(text) > NAMES_CHARS:
            return False
        bare = _AFFILIATION.sub("", LINK_OR_ADDRESS.sub("", text))
        parts = [part.strip(" *_.,[]|") for part in _BYLINE_BREAK.split(bare)]
        listings = {part: listing for part in parts if (listing := listing_of(part))}
        groups = [authors_in(part) for part in parts if part and part not in listings]
        if not (all(groups) and (groups or any(listing.year for listing in listings.values()))):
            return False
        if groups:
            if "authors" in self.fields:
                return False
            self.fields["authors"] = tuple(name for group in groups for name in group)
        for listing in listings.values():
            self._set_listing(listing)
        self._add_links(text, "links")
        return True

    def _set_listing(self, listing: Listing) -> None:
        self.fields |= {name: value for name, value in listing._asdict().items() if value}

    def _add_links(self, text: str, said: str) -> None:
        for found in LINK_OR_ADDRESS.finditer(text):
            address = found[2] or next(iter(web_addresses(found[3].rstrip(".,;"))), "")
            kind = _kind_of(found[1] or "", address) if said == "links" else said
            if kind in ("url", "pdf") and kind not in self.fields:
                self.fields[kind] = address
            else:
                self.links.append({"url": address, "kind": "paper" if said in ("url", "pdf") else kind})

    def record(self) -> Record:
        row = {"title": "", **self.listing._asdict(), **self.fields, "links": self.links}
        row["abstract"] = "\n\n".join(filter(None, self.paragraphs)) or row.pop("summary", "")
        if self.links and not (self.title or row["abstract"]):
            row.setdefault("url", self.links[0]["url"])
        if values.is_missing(self.title):
            row["title"] = ""
        return record_from_json(row)


def _kind_of(label: str, address: str) -> str:
    word = label.strip("[]*` ").lower()
    if word in _PAGE_LABELS:
        return "url"
    return next(iter(layout_of([word])), "") or ("" if _NOT_A_PAPERS_PAGE.search(address) else "url")
