"""Where on the web a paper's PDF is."""

import re

from paperdeck.seeds.links import is_web_url
from paperdeck.seeds.paper.paper import Paper

# A paper's page, and the PDF that the site always keeps beside it.
_PDF_BESIDE_PAGE = (
    (r"https?://aclanthology\.org/([\w.-]+\d)/?", r"https://aclanthology.org/\1.pdf"),
    (r"https?://(?:www\.)?arxiv\.org/abs/(.+)", r"https://arxiv.org/pdf/\1"),
    (r"https?://openreview\.net/forum\?id=([\w-]+).*", r"https://openreview.net/pdf?id=\1"),
    (r"(https?://openaccess\.thecvf\.com/.+)/html/(.+)\.html", r"\1/papers/\2.pdf"),
    (r"(https?://\w+\.n(?:eur)?ips\.cc/.+)/hash/(\w+)-Abstract(.*)\.html", r"\1/file/\2-Paper\3.pdf"),
    (r"(?i)(https?://.+\.pdf)", r"\1"),
)


def pdf_addresses(paper: Paper) -> list[str]:
    """Return the addresses to try, the sources' own first."""
    found = [record.pdf for record in paper.records if record.pdf]
    pages = [record.url for record in paper.records if record.url]
    if paper.openreview:
        pages.append(f"https://openreview.net/forum?id={paper.openreview}")
    if paper.arxiv:
        pages.append(f"https://arxiv.org/abs/{paper.arxiv}")
    for page in pages:
        matches = ((re.fullmatch(pattern, page), pdf) for pattern, pdf in _PDF_BESIDE_PAGE)
        found += [match.expand(pdf) for match, pdf in matches if match][:1]
    addresses = (url.strip().replace(" ", "%20") for url in found)
    return list(dict.fromkeys(filter(is_web_url, addresses)))
