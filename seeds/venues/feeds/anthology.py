"""The ACL Anthology: one collection's XML, or its share of the whole bibliography."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.formats.input_file import GZIP_MAGIC
from paperdeck.seeds.venues.feeds.parsing import read_body, reject_html, require_closed, without_front_matter
from paperdeck.seeds.venues.outcomes import Download
from paperdeck.seeds.venues.session import Session, Step

# The per-volume .bib files are far smaller, but have no abstracts.
FULL_BIBLIOGRAPHY = "anthology+abstracts.bib"
REPORT_EVERY = 1000
LONGEST_LINE = 1_000_000
UNPACKED_LIMIT = 1_000_000_000

# The one collection in the catalogue that also holds its conference's workshops.
_WORKSHOP = re.compile(r"/D19-[5-9]")


def read_collection(session: Session, collection: str) -> Download | None:
    name = f"{collection}.xml"
    reply = session.get_if_changed(f"{session.addresses['acl_xml']}/{name}", Step(f"Downloading {name}"))
    if reply is None:
        return None
    require_closed(reply.body, "collection")
    return _conference_papers(read_body(session, reply.body, name))


def read_from_full_bibliography(session: Session, collection: str) -> Download | None:
    url = f"{session.addresses['acl']}/{FULL_BIBLIOGRAPHY}.gz"
    reply = session.get_if_changed(url, Step("Downloading the whole Anthology"))
    if reply is None:
        return None
    reject_html(reply.body)
    stream = io.BytesIO(reply.body)
    lines = gzip.GzipFile(fileobj=stream) if reply.body.startswith(GZIP_MAGIC) else stream
    # Chosen before parsing, because about one entry in a hundred is wanted.
    belongs = re.compile(rb'^\s*url\s*=\s*["{]https?://[^/\s]+/%b-' % re.escape(collection.encode()), re.M)
    kept = []
    try:
        for count, entry in enumerate(_entries(lines)):
            if belongs.search(entry):
                kept.append(entry)
            if count % REPORT_EVERY == 0:
                session.report(f"Looking for {collection} in the Anthology", count, None)
    except (EOFError, OSError, zlib.error):
        raise SourceError("the compressed reply is damaged or cut short") from None
    if not kept:
        raise SourceError(f"the Anthology has no papers under {collection}")
    return _conference_papers(read_body(session, b"".join(kept), FULL_BIBLIOGRAPHY))


def _conference_papers(result: Download) -> Download:
    result.records = [record for record in result.records if not _WORKSHOP.search(record.url or "")]
    return without_front_matter(result)


def _entries(stream: io.BufferedIOBase) -> Iterator[bytes]:
    entry: list[bytes] = []
    size = 0
    while line := stream.readline(LONGEST_LINE):
        size += len(line)
        if size > UNPACKED_LIMIT:
            raise SourceError(f"the reply unpacks to more than the limit of {UNPACKED_LIMIT / 1e6:g} MB")
        if line.startswith(b"@") and entry:
            yield b"".join(entry)
            entry.clear()
        entry.append(line)
    yield b"".join(entry)
