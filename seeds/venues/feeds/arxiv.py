"""The newest papers that match an arXiv query."""

import html
import re
from urllib.parse import urlencode

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues import retries
from paperdeck.seeds.venues.feeds.parsing import read_body, require_closed, text_of, too_short
from paperdeck.seeds.venues.outcomes import Download, Refused
from paperdeck.seeds.venues.session import ServiceRules, Session, Step

DEFAULT_LIMIT = 500
MOST_PAPERS = 30_000
PAGE_SIZE = 500  # 2,000 are allowed, but the manual asks for smaller slices
PAUSE = 3.0

_OPERATORS = ("AND", "OR", "ANDNOT")
_TOKEN = re.compile(r'[()]|(?:\w+:)?(?:"[^"]*"|\[[^\]]*\])|\w+:(?=\()|[^\s()]+')
_FIELD = re.compile(r"(ti|au|abs|co|jr|cat|rn|id|all|submittedDate|lastUpdatedDate):")
_CATEGORY = re.compile(
    r"(cs|econ|eess|math|nlin|q-bio|q-fin|stat|astro-ph)\.([A-Z]{2}|\*)|(physics|cond-mat)\.[a-z*-]+"
    r"|gr-qc|hep-(ex|lat|ph|th)|math-ph|nucl-(ex|th)|quant-ph",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(\.[A-Z]{2})?/\d{7})(v\d+)?")
_TOTAL = re.compile(rb"<(?:\w+:)?totalResults\b[^>]*>\s*(\d{1,12})")
_ENTRY = re.compile(rb"<entry[\s>]")
_ERROR = re.compile(rb"<id>[^<]*/api/errors.*?<summary[^>]*>([^<]*)", re.DOTALL)


def read_query(session: Session, query: str, limit: int | None) -> Download | None:
    limit = session.earlier.get("limit", DEFAULT_LIMIT) if limit is None else limit
    if not 1 <= limit <= MOST_PAPERS:
        raise SourceError(f"the limit must be between 1 and {MOST_PAPERS:,}, the most that arXiv gives")
    result = Download([], validators={"limit": limit}, partial=True)
    start, wanted, total = 0, limit, 0
    while start < wanted:
        parameters = {
            **_selection(query),
            "start": start,
            "max_results": min(PAGE_SIZE, wanted - start),
            "sortBy": "submittedDate",
            "sortOrder": "descending",
        }
        url = f"{session.addresses['arxiv']}/api/query?{urlencode(parameters, safe=':')}"
        step = Step("Downloading papers from arXiv", start, wanted)
        # Newest first: if the first page is unchanged, nothing is new.
        body = _get_page(session, url, step, conditional=not start and limit == session.earlier.get("limit"))
        if body is None:
            return None
        total = max(total, _total(body))
        wanted = min(limit, total)
        page = read_body(session, body, "arxiv.xml")
        result.records += page.records
        result.problems += page.problems
        start += len(_ENTRY.findall(body))

    # A paper announced between two pages pushes one across the boundary.
    result.records = list({each.arxiv or each.url or each: each for each in result.records}.values())[:limit]
    identifiers = [record.arxiv for record in result.records]
    result.validators["newest"] = next(iter(identifiers), None)
    last_seen = session.earlier.get("newest")
    if total > limit and not last_seen:
        result.notes.append(f"these are the newest {limit:,} of {total:,} matches; --limit changes that")
    elif total > limit and last_seen not in identifiers:
        result.notes.append(f"all {limit:,} papers are new, so some may have been missed; raise --limit")
    return result


def _selection(query: str) -> dict[str, str]:
    words = query.replace(",", " ").split()
    if all(map(_IDENTIFIER.fullmatch, words)):
        return {"id_list": ",".join(words)}
    return {"search_query": search_query(query)}


def search_query(query: str) -> str:
    """Turn a query that may hold bare words and categories into arXiv's syntax. All terms must match."""
    if " " not in query:  # as copied from an address
        query = re.sub(rf"\+({'|'.join(_OPERATORS)})\+", r" \1 ", query)
    terms: list[str] = []
    depth, field_depth = 0, None  # inside "ti:( ... )" the words already have a field
    for token in _TOKEN.findall(query):
        follows_term = terms and terms[-1] not in (*_OPERATORS, "(") and not terms[-1].endswith(":")
        if follows_term and token not in (*_OPERATORS, ")"):
            terms.append("AND")
        if token == "(":
            if field_depth is None and terms and terms[-1].endswith(":"):
                field_depth = depth
            depth += 1
        elif token == ")":
            depth -= 1
            field_depth = None if field_depth == depth else field_depth
        elif token not in _OPERATORS and field_depth is None and not (terms and terms[-1].endswith(":")):
            token = _with_field(token)
        terms.append(token)
    return re.sub(r"(?<=[(:]) | (?=\))", "", " ".join(terms))


def _with_field(term: str) -> str:
    if _FIELD.match(term):
        return term
    if not _CATEGORY.fullmatch(term):
        return f"all:{term}"
    return "cat:" + re.sub(r"\.\w\w$", lambda subject: subject[0].upper(), term.lower())


def _get_page(session: Session, url: str, step: Step, *, conditional: bool) -> bytes | None:
    """Return a page that has entries, or None if unchanged. arXiv sometimes sends an empty one by mistake."""
    get = session.get_if_changed if conditional else session.get_file
    start, wanted = step.done or 0, step.total or 0
    for _ in range(retries.ATTEMPTS):
        try:
            reply = get(url, step, ServiceRules(pause=PAUSE))
        except Refused as refusal:
            _raise_error_entry(refusal.body)
            raise
        if reply is None:
            return None
        _raise_error_entry(reply.body)
        require_closed(reply.body, "feed")
        if _ENTRY.search(reply.body):
            return reply.body
        if not start:
            wanted = min(wanted, _total(reply.body))
        if not wanted:
            raise SourceError("no paper matches the query")
    raise too_short(start, wanted, "arXiv keeps sending an empty page")


def _total(body: bytes) -> int:
    found = _TOTAL.search(body)
    if not found:
        raise SourceError("the reply is not an arXiv feed")
    return int(found[1])


def _raise_error_entry(body: bytes) -> None:
    if found := _ERROR.search(body):
        raise SourceError(f"arXiv rejects the query: {html.unescape(text_of(found[1])[:200])}")
