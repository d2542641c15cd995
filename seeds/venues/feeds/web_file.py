"""A file of any supported format, at an address that the user gave."""

from paperdeck.seeds.formats.input_file import GZIP_MAGIC
from paperdeck.seeds.text import one_line
from paperdeck.seeds.venues.addresses import file_name
from paperdeck.seeds.venues.feeds.parsing import read_body
from paperdeck.seeds.venues.outcomes import Download
from paperdeck.seeds.venues.session import Session, Step
from paperdeck.seeds.venues.transfer import inflate


def read_url(session: Session, url: str) -> Download | None:
    name = one_line(file_name(url))
    reply = session.get_if_changed(url, Step(f"Downloading {name}"))
    if reply is None:
        return None
    # Inflated here, so that the size limit holds for what is parsed.
    body = inflate(reply.body) if reply.body.startswith(GZIP_MAGIC) else reply.body
    return read_body(session, body, name.removesuffix(".gz"))
