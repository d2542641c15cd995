"""ML Anthology, a repository that mirrors the proceedings of many venues."""

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.venues.feeds.large_files import get_content_if_changed
from paperdeck.seeds.venues.feeds.parsing import parse_json_object, read_body, read_rows, rows_in, unpacked
from paperdeck.seeds.venues.outcomes import Download
from paperdeck.seeds.venues.session import Session, Step

LACKS = (
    "the mlanthology mirror has no decisions or sessions, few code links, and drops some braces from maths"
)


def read_year(session: Session, venue: str, year: str) -> Download | None:
    body = _get(session, f"papers/{venue}-{year}.json.gz")
    if body is None:
        return None
    result = read_rows(session, rows_in(parse_json_object(body), "papers"), f"{venue}-{year}.json")
    result.notes.append(LACKS)
    return result


def read_early_year(session: Session, venue: str, year: str) -> Download | None:
    """Return one year's papers from the file in which the mirror keeps all of a venue's early years."""
    name = f"{venue}-legacy.jsonl"
    body = _get(session, f"legacy/{name}.gz")
    if body is None:
        return None
    result = read_body(session, body, name)
    result.records = [record for record in result.records if record.year == int(year)]
    if not result.records:
        raise SourceError(f"{name} has no papers of {year}")
    result.notes.append(LACKS)
    return result


def _get(session: Session, path: str) -> bytes | None:
    url = f"{session.addresses['mlanthology']}/data/{path}"
    body = get_content_if_changed(session, url, Step("Downloading papers from the mlanthology mirror"))
    return None if body is None else unpacked(body)
