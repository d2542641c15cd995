"""One paper, set as lines."""

import re
from typing import TYPE_CHECKING

from paperdeck.search import Marks, Paper
from paperdeck.tui.model.line import Line, join, styled

if TYPE_CHECKING:
    from paperdeck.search import Highlights

AUTHORS_SHOWN = 12
DOT = styled(" · ", "dim")


def _link_name(url: str, kind: str) -> str:
    """A paper often has three links of its own, which their kind alone would not tell apart."""
    if kind == "paper" and re.search(r"\.pdf$|/pdf\b", url, re.IGNORECASE):
        return "pdf"
    return "reviews" if kind == "paper" and "openreview.net/forum" in url else kind


class PaperPage:
    def __init__(self, paper: Paper, marks: Marks, highlights: "Highlights | None") -> None:
        self._paper, self._marks, self._highlights = paper, marks, highlights

    def lines(self, width: int, *, reason: str, source: bool, every_author: bool) -> list[Line]:
        head = [
            self._title(source),
            self._authors(every_author),
            self._facts(),
            self._marked(),
            styled(reason, "accent"),
        ]
        blocks = [
            [line for part in head if part.text for line in part.wrap(width)],
            [
                line.indented(styled("  " if row else "✎ ", "accent"))
                for row, line in enumerate(self._note(width - 2))
            ],
            [line for part in self._body(source) for line in part.wrap(width)],
            self._other_fields(width),
            self._links(width),
            self._origin().wrap(width),
        ]
        return [line for block in blocks if block for line in (Line(), *block)][1:]

    def _matched(self, field: str, line: Line) -> Line:
        return line.marked(self._highlights.spans(field, line.text), "match") if self._highlights else line

    def _filtered(self, text: str, *filters: str) -> Line:
        """Marks the whole text, if one of these filters is why the paper is listed."""
        used = (
            [f"{leaf.name}:{leaf.value.casefold()}" for leaf in self._highlights.filters]
            if self._highlights
            else []
        )
        applies = any(
            name.startswith(one) or (name.endswith(":") and one.startswith(name))
            for name in filters
            for one in used
        )
        return styled(text, "match") if applies else styled(text)

    def _title(self, source: bool) -> Line:
        paper = self._paper
        if not (paper.title and paper.styled_title and paper.title_record):
            return join(
                self._matched("abstract", styled(paper.label, "stand_in")), styled(" (no title)", "dim")
            )
        title = styled(paper.title_record.title or "") if source else Line(*paper.styled_title)
        return self._matched("title", title.under("heading"))

    def _authors(self, every_author: bool) -> Line:
        names = [self._matched("author", styled(name)) for name in self._paper.authors]
        shown = [
            name for place, name in enumerate(names) if every_author or place < AUTHORS_SHOWN or name.spans
        ]
        more = len(names) - len(shown)
        return join(join(*shown, between=", "), f" and {more} more" if more else "").under("dim")

    def _facts(self) -> Line:
        paper = self._paper
        year = "" if str(paper.year) in (paper.venue or "") else str(paper.year or "")
        edition = join(
            self._filtered(paper.venue or "", "venue:"), self._filtered(year, "year:"), between=" "
        )
        decision = paper.decision or ""
        flags = [f"is:{word}" for word in decision.casefold().replace("(", " ").split()]
        verdict = self._matched("keywords", self._filtered(decision, *flags)).under(
            "error" if paper.rejected else "dim"
        )
        return join(edition.under("dim"), verdict, between=DOT)

    def _marked(self) -> Line:
        marks = self._marks
        star = self._filtered("★ starred" if marks.starred else "", "is:starred").under("accent")
        status = self._filtered("" if marks.status == "unread" else marks.status, f"is:{marks.status}")
        tags = join(*(self._filtered(f"#{tag}", f"tag:{tag.casefold()}") for tag in marks.tags), between=" ")
        return join(star, status, tags.under("accent"), between=DOT)

    def _note(self, width: int) -> list[Line]:
        return self._matched("note", styled(self._marks.note, "note")).wrap(width) if self._marks.note else []

    def _body(self, source: bool) -> list[Line]:
        paper = self._paper
        if paper.summary:
            caption = styled("Model-written summary, not the authors' abstract:", "dim", "italic")
            return [caption, self._matched("abstract", styled(paper.summary))]
        if source and paper.source_text:
            return [
                styled("Source text:", "dim", "italic"),
                self._matched("abstract", styled(paper.source_text)),
            ]
        if not paper.abstract:
            return [styled("The source gives no abstract.", "dim", "italic")]
        return [self._matched("abstract", Line(*paper.styled_abstract))]

    def _other_fields(self, width: int) -> list[Line]:
        facts = [
            join(styled(f"{fact.label}: "), self._matched(fact.field, styled(fact.text)))
            for fact in self._paper.facts()
        ]
        return [line for fact in facts for line in fact.under("dim").wrap(width)]

    def _links(self, width: int) -> list[Line]:
        lines = []
        for number, (url, kind) in enumerate(self._paper.links, 1):
            label = join(
                styled(f"{number} " if number < 10 else "  ", "bold"),
                self._filtered(_link_name(url, kind), f"has:{kind}").under("dim"),
            )
            address = self._matched("link", styled(url, f"link {url}")).wrap(width - 10)
            lines += [part.indented((Line() if row else label).fit(10)) for row, part in enumerate(address)]
        return lines

    def _origin(self) -> Line:
        paper = self._paper
        doi = self._matched("link", styled(paper.doi or ""))
        sources = join(*(self._filtered(name, f"source:{name}") for name in paper.sources), between=", ")
        return join(
            join("doi ", doi) if doi.text else "",
            f"id {paper.id}" if paper.id else "",
            sources,
            between=" · ",
        ).under("dim")
