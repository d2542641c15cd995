"""BibTeX that compiles with pdflatex. It holds no notes or tags."""

import re
from collections.abc import Iterable, Iterator

from paperdeck.seeds.export.bibtex.keys import Keys
from paperdeck.seeds.export.bibtex.latex import Typesetter
from paperdeck.seeds.export.citation import Citation, citation_of, split_name
from paperdeck.seeds.export.entry import Entry, Warn, warn_if_untitled, warning
from paperdeck.seeds.formats.bibtex.names import people_in
from paperdeck.seeds.formats.bibtex.text import encoded, link_field, unbraced
from paperdeck.seeds.formats.values import is_placeholder
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record

BibField = tuple[str, str | None]

_VENUE_FIELDS = {
    "article": "journal",
    "book": "publisher",
    "inbook": "booktitle",
    "incollection": "booktitle",
    "inproceedings": "booktitle",
    "manual": "organization",
    "mastersthesis": "school",
    "phdthesis": "school",
    "proceedings": "series",
    "techreport": "institution",
    "unpublished": "note",
}
_CHARACTERS_LISTED = 12


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    keys = Keys(warn)
    for paper, _ in entries:
        warn_if_untitled(paper, warn)
        key, citation, latex = keys.claim(paper), citation_of(paper), Typesetter()
        fields = [
            *_printed_fields(paper, citation, latex),
            *_link_fields(paper),
            *_other_fields(paper, latex),
        ]
        fields += _exact_fields(paper, {name: value or "" for name, value in fields})
        if latex.unprintable:
            warn(warning(paper, _unprintable(list(latex.unprintable))))
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields if value)
        yield f"@{citation.entry_type}{{{key},\n{lines}}}\n\n"


def _printed_fields(paper: Paper, citation: Citation, latex: Typesetter) -> Iterator[BibField]:
    if paper.styled_title and (record := paper.title_record):
        yield "title", latex.title(paper.styled_title, _markup(record.title, record))
    yield "author", _names(paper.authors, latex)
    details = dict(citation.details)
    yield "editor", _names(re.split(" and |; ", details.pop("editor", "")), latex)
    if not paper.authors:
        yield "key", latex.text(paper.venue or paper.id)  # what a style sorts and labels by instead
    venue_field = _VENUE_FIELDS.get(citation.entry_type, "howpublished")
    venue = details.pop(venue_field, paper.venue or "")
    yield venue_field, latex.text(f"Submitted to {venue}" if venue and paper.rejected else venue)
    yield "year", str(paper.year or "")
    yield "pages", "--".join(map(latex.text, re.split(" ?[-–—]+ ?", details.pop("pages", ""))))
    yield from ((name, latex.text(value)) for name, value in details.items())


def _link_fields(paper: Paper) -> Iterator[BibField]:
    yield "doi", link_field(paper.doi)
    if paper.arxiv:
        yield "eprint", link_field(paper.arxiv)
        yield "archiveprefix", "arXiv"
    yield "url", link_field(paper.url)
    yield "pdf", link_field(paper.pdf)
    yield "software", link_field(paper.code)
    yield "openreview", link_field(paper.openreview)
    if any(link.kind != "paper" or link.url not in (paper.url, paper.pdf) for link in paper.links):
        yield "links", " ".join(f"{link.kind}={link_field(link.url)}" for link in paper.links)


def _other_fields(paper: Paper, latex: Typesetter) -> Iterator[BibField]:
    yield "decision", latex.text(paper.decision or "")
    yield "keywords", latex.text(("; " if "," in "".join(paper.keywords) else ", ").join(paper.keywords))
    if record := paper.abstract_record:
        yield "abstract", latex.abstract(paper.styled_abstract, _markup(record.abstract, record))


def _exact_fields(paper: Paper, written: dict[str, str]) -> Iterator[BibField]:
    """Yield the shown text of each field whose LaTeX would read back as something else."""
    title, abstract = (unbraced(written.get(name, "").strip()) for name in ("title", "abstract"))
    again = Paper(paper.id, [Record(title, abstract="" if is_placeholder(abstract) else abstract)])
    if again.title != paper.title:
        yield "exacttitle", encoded(paper.title or "")
    if list(people_in(written["author"])) != paper.authors:
        yield "exactauthor", "; ".join(map(encoded, paper.authors))
    if changed := [url for url, _ in paper.links if link_field(url) != url]:
        yield "exactlinks", " ".join(map(encoded, changed))
    if again.abstract != paper.abstract or {url for url, _ in again.links} - {url for url, _ in paper.links}:
        yield "exactabstract", encoded(paper.abstract)


def _markup(source: str | None, record: Record) -> str:
    return "" if record.plain else source or ""


def _names(names: Iterable[str], latex: Typesetter) -> str:
    return " and ".join(filter(None, (_name(name, latex) for name in names)))


def _name(name: str, latex: Typesetter) -> str:
    """Write a name, with braces around what BibTeX would split at a comma or an `and`, or abbreviate."""
    if name.lower() in ("others", "et al.", "et al"):
        return "others"
    given, family, suffix = split_name(name)
    whole = latex.text(name).strip()
    if given and suffix:
        return f"{latex.text(given)} {{{latex.text(family + suffix)}}}"
    if whole and (re.search(r"(?i),|\band\b|^-|-$", whole) or (not given and " " in whole)):
        return f"{{{whole}}}"
    return whole


def _unprintable(characters: list[str]) -> str:
    listed = " ".join(characters[:_CHARACTERS_LISTED]) + (" …" if characters[_CHARACTERS_LISTED:] else "")
    return f"pdflatex cannot print {listed}; written as code points, such as [U+{ord(characters[0][0]):04X}]"
