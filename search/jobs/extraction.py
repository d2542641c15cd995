"""Reading a PDF in a child process, so that one which hangs, swells or crashes takes nothing else with it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperdeck.search.runtime.child import Child, ChildDied, Emit, Event, serve
from paperdeck.search.runtime.processes import limit_memory
from paperdeck.search.store.text_cache import TextCache, digest_of
from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.fulltext.limits import MOST_FILE_BYTES
from paperdeck.seeds.fulltext.model import FullText

MOST_SECONDS = 60.0
MOST_MEMORY = 2_000_000_000
FIRST_PAGES = 2


class Extracted(NamedTuple):
    text: FullText
    digest: str  # of the PDF


def extract(pdf: Path, cache: TextCache, first_pages: Callable[[FullText], None] | None = None) -> Extracted:
    """Return a PDF's text, from the cache if it is there. `first_pages` is given those ahead of the rest.

    Raises SourceError, whose message is the cause alone.
    """
    digest = digest_of(_content(pdf))
    if not (text := cache.text(digest)):
        text = _read_in_child(pdf, first_pages)
        cache.keep_text(digest, text)
    return Extracted(text, digest)


def _content(pdf: Path) -> bytes:
    try:
        if pdf.stat().st_size > MOST_FILE_BYTES:
            raise SourceError(f"the PDF is over the size limit of {MOST_FILE_BYTES / 1e6:g} MB")
        return pdf.read_bytes()
    except OSError as error:
        raise SourceError(f"the PDF cannot be read: {(error.strerror or str(error)).lower()}") from error


def _read_in_child(pdf: Path, first_pages: Callable[[FullText], None] | None) -> FullText:
    child = Child(__name__, {"pdf": str(pdf), "preview": bool(first_pages), "memory": MOST_MEMORY})
    deadline = threading.Timer(MOST_SECONDS, child.stop)
    deadline.daemon = True
    deadline.start()
    try:
        for event in child.events():
            if "refused" in event:
                raise SourceError(event["refused"])
            if "whole" in event:
                return FullText.from_dict(event["whole"])
            if first_pages:
                first_pages(FullText.from_dict(event["first_pages"]))
    except ChildDied as error:
        raise SourceError("the PDF is damaged, or needs more memory than the limit allows") from error
    finally:
        deadline.cancel()
        child.stop()
    raise SourceError(f"the PDF takes longer than the limit of {MOST_SECONDS:g} s to read")


def _read_for_parent(request: Event, emit: Emit) -> None:
    from paperdeck.seeds.fulltext.reading import read_pdf  # Only the child loads pdfium.

    limit_memory(request["memory"])
    try:
        if request["preview"]:
            with suppress(SourceError):  # A scanned cover may be followed by pages of text.
                emit({"first_pages": read_pdf(request["pdf"], first_pages=FIRST_PAGES).to_dict()})
        emit({"whole": read_pdf(request["pdf"]).to_dict()})
    except SourceError as error:
        emit({"refused": str(error)})
    except MemoryError:
        emit({"refused": f"the PDF needs more than the limit of {request['memory'] / 1e6:,.0f} MB to read"})


if __name__ == "__main__":
    serve(_read_for_parent)
