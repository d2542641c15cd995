"""Papers for the venue server, and each service's way of writing them."""

import hashlib
import json
from html import escape
from typing import NamedTuple

AUTHORS = ("Ada Madeup", "Zoë Nobody", "Ravi Invented", "Mei Fictional", "Olu Placeholder")
SUBJECTS = ("teapot", "marmot", "kazoo", "turnip", "zeppelin", "walrus", "origami")


class Paper(NamedTuple):
    number: int  # its ids and addresses follow from this
    title: str
    abstract: str
    authors: tuple[str, ...] = AUTHORS[:1]
    code: str | None = None
    oral: bool = False
    status: str | None = None  # on Paper Copilot, where it is not an oral or a poster

    @property
    def forum(self):
        return f"forum{self.number:06}"

    @property
    def arxiv(self):
        return f"2501.{self.number:05}"

    @property
    def doi(self):
        return f"10.5555/made.up.{self.number}"


def made_up_papers(count, first=1):
    """Even numbers have a code link, and every fifth is an oral."""
    return [
        Paper(
            number,
            f"Pretend Study {number} of the {SUBJECTS[number % 7].title()}",
            f"We weigh {number} imaginary {SUBJECTS[number % 7]}s in trial t{number}. Sample s{number} "
            f"beats baseline b{number} by 5% at cost $O(n^2)$, and run r{number} agrees.",
            (AUTHORS[number % 5], AUTHORS[(number + 2) % 5]),
            None if number % 2 else f"https://github.com/made-up/study-{number}",
            number % 5 == 0,
        )
        for number in range(first, first + count)
    ]


def _bibtex_authors(paper):
    return " and ".join(", ".join(reversed(name.rsplit(" ", 1))) for name in paper.authors)


def pmlr_address(volume, paper):
    return f"https://proceedings.mlr.press/{volume}/paper{paper.number}a.html"


def pmlr_bibliography(volume, papers):
    head = f"@Proceedings{{MadeUp,\n  title = {{Made-up Proceedings}},\n  volume = {{{volume[1:]}}}\n}}\n\n"
    return head + "".join(
        f"@InProceedings{{pmlr-{volume}-paper{paper.number}a,\n"
        f"  title = \t {{{paper.title}}},\n"
        f"  author =       {{{_bibtex_authors(paper)}}},\n"
        "  booktitle = \t {Made-up Proceedings},\n"
        "  year = \t {2025},\n"
        "  month = \t {13--19 Jul},\n"
        "  publisher =    {PMLR},\n"
        f"  url = \t {{{pmlr_address(volume, paper)}}},\n"
        f"  abstract = \t {{{paper.abstract}}}\n}}\n\n"
        for paper in papers
    )


def pmlr_page(volume, papers):
    def listing(paper):
        anchors = {
            "abs": pmlr_address(volume, paper),
            "Download PDF": pmlr_address(volume, paper).replace(".html", ".pdf"),
            "OpenReview": f"https://openreview.net/forum?id={paper.forum}",
            "Software": paper.code,
        }
        links = "".join(f'[<a href="{escape(url)}">{label}</a>]' for label, url in anchors.items() if url)
        return (
            f'<div class="paper">\n<p class="title">{escape(paper.title)}</p>\n<p class="details">'
            f'<span class="authors">{escape(", ".join(paper.authors))}</span></p>\n'
            f'<p class="links">\n{links}</p>\n</div>\n'
        )

    return f"<!DOCTYPE html>\n<html><body>{''.join(map(listing, papers))}</body></html>"


def site_events(year, papers):
    """A poster for each paper, and a talk as well for an oral."""
    return [
        {
            "id": (event_id := 2 * paper.number + (kind == "Oral")),
            "name": paper.title,
            "authors": [{"fullname": name, "institution": "Teapot Institute"} for name in paper.authors],
            "abstract": paper.abstract,
            "topic": None,
            "keywords": [],
            "decision": "Accept (oral)" if paper.oral else "Accept (poster)",
            "eventtype": kind,
            "uid": f"uid{paper.number}",
            "session": f"{kind} Session 1",
            "starttime": f"{year}-12-03T{10 if kind == 'Oral' else 16}:30:00-08:00",
            "endtime": f"{year}-12-03T{11 if kind == 'Oral' else 19}:30:00-08:00",
            "room_name": "Hall Z",
            "poster_position": f"#{paper.number}" if kind == "Poster" else None,
            "virtualsite_url": f"/virtual/{year}/{kind.lower()}/{event_id}",
            "paper_url": "https://openreview.net/forum?id="
            + (paper.forum if kind == "Poster" else f"{year}-Oral--{paper.number}-0a1b2c3d"),
            "eventmedia": [{"name": "Code", "uri": paper.code}] if paper.code else [],
        }
        for paper in papers
        for kind in (("Oral", "Poster") if paper.oral else ("Poster",))
    ]


def site_programme(events, count=None, following=None):
    return json.dumps({"count": count or len(events), "next": following, "results": events})


def openreview_note(venue_id, paper, api=2):
    content = {
        "title": paper.title,
        "authors": paper.authors,
        "abstract": paper.abstract,
        "venue": f"MadeUp 2025 {'oral' if paper.oral else 'poster'}",
        "venueid": venue_id,
        **({"code": paper.code} if paper.code else {}),
    }
    if api == 2:
        content = {key: {"value": value} for key, value in content.items()}
    return {"id": paper.forum, "forum": paper.forum, "content": content}


def anthology_id(collection, paper):
    return f"{collection}-long.{paper.number}" if "." in collection else f"{collection}-{1000 + paper.number}"


def anthology_xml(collection, papers):
    def entry(paper):
        names = (escape(name).rpartition(" ") for name in paper.authors)
        authors = "".join(
            f"<author><first>{first}</first><last>{last}</last></author>" for first, _, last in names
        )
        return (
            f'<paper id="{paper.number}"><title>{escape(paper.title)}</title>{authors}'
            f"<abstract>{escape(paper.abstract)}</abstract>"
            f"<url>{anthology_id(collection, paper)}</url></paper>\n"
        )

    return (
        f"<?xml version='1.0' encoding='UTF-8'?>\n<collection id=\"{collection}\">\n<volume id=\"long\">"
        "<meta><booktitle>Made-up Proceedings</booktitle><year>2024</year></meta>\n"
        f"{''.join(map(entry, papers))}</volume>\n</collection>\n"
    )


def anthology_bibliography(collections):
    return "% generated for a test\n\n" + "".join(
        f'@proceedings{{front-{collection},\n    title = "Made-up Proceedings",\n'
        f'    url = "https://aclanthology.org/{collection}-long.0/"\n}}\n'
        + "".join(
            f"@inproceedings{{paper-{paper.number},\n"
            f'    title = "{paper.title}",\n'
            f'    author = "{_bibtex_authors(paper)}",\n'
            "    month = aug,\n"
            f'    url = "https://aclanthology.org/{anthology_id(collection, paper)}/",\n'
            f'    abstract = "{paper.abstract}"\n}}\n'
            for paper in papers
        )
        for collection, papers in collections.items()
    )


def _atom(total, entries):
    return (
        "<?xml version='1.0' encoding='UTF-8'?>\n"
        '<feed xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns="http://www.w3.org/2005/Atom">\n'
        f"<title>arXiv Query</title><opensearch:totalResults>{total}</opensearch:totalResults>\n"
        f"{''.join(entries)}</feed>\n"
    )


def arxiv_feed(papers, total):
    return _atom(
        total,
        (
            f"<entry><id>http://arxiv.org/abs/{paper.arxiv}v1</id><title>{escape(paper.title)}</title>"
            f'<link href="https://arxiv.org/abs/{paper.arxiv}v1" rel="alternate" type="text/html"/>'
            f"<summary>{escape(paper.abstract)}</summary><published>2025-01-02T03:04:05Z</published>"
            + "".join(f"<author><name>{escape(name)}</name></author>" for name in paper.authors)
            + (f"<arxiv:comment>Code: {escape(paper.code)}</arxiv:comment>" if paper.code else "")
            + "</entry>\n"
            for paper in papers
        ),
    )


def arxiv_error(message):
    entry = f"<id>https://arxiv.org/api/errors#made_up</id><title>Error</title><summary>{message}</summary>"
    return _atom(1, [f"<entry>{entry}</entry>"])


def _given_and_family(paper):
    return [dict(zip(("given", "family"), name.rsplit(" ", 1), strict=True)) for name in paper.authors]


def mlanthology_row(venue, year, paper):
    return {
        "bibtex_key": f"madeup{year}{venue}-study{paper.number}",
        "title": paper.title,
        "authors": _given_and_family(paper),
        "year": str(year),
        "venue": venue,
        "venue_type": "journal" if venue.endswith("mlr") else "conference",
        "volume": "",
        "pages": "1-9",
        "abstract": paper.abstract,
        "pdf_url": f"https://example.org/{venue}/{paper.number}.pdf",
        "venue_url": f"https://example.org/{venue}/{paper.number}.html",
        "doi": "",
        "openreview_url": "",
        "code_url": "",
        "source": "madeup",
        "source_id": str(paper.number),
    }


def mlanthology_file(venue, year, papers):
    rows = [mlanthology_row(venue, year, paper) for paper in papers]
    return json.dumps({"venue": venue, "year": year, "papers": rows})


def paper_copilot_list(papers):
    return json.dumps(
        [
            {
                "id": paper.forum,
                "title": paper.title,
                "track": "main",
                "status": paper.status or ("Oral" if paper.oral else "Poster"),
                "tldr": f"Study {paper.number} in short.",
                "abstract": paper.abstract,
                "primary_area": "kitchenware",
                "author": ";".join(paper.authors),
                "gender": "undisclosed;undisclosed",
                "aff": "Teapot Institute;Kazoo College",
                "github": paper.code or "",
                "site": f"https://openreview.net/forum?id={paper.forum}",
                "rating": "6;8",
                "gs_citation": paper.number if paper.number % 2 else -1,
            }
            for paper in papers
        ]
    )


def lfs_pointer(text):
    digest = hashlib.sha256(text.encode()).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(text.encode())}\n"


def crossref_work(paper):
    work = {
        "DOI": paper.doi,
        "member": "0",
        "type": "journal-article",
        "title": [paper.title],
        "author": _given_and_family(paper),
        "container-title": ["Journal of Teapots"],
        "issued": {"date-parts": [[2024, 5]]},
        "URL": f"https://doi.org/{paper.doi}",
    }
    if paper.abstract:
        work["abstract"] = f"<jats:title>Abstract</jats:title><jats:p>{escape(paper.abstract)}</jats:p>"
    return json.dumps({"status": "ok", "message-type": "work", "message": work})
