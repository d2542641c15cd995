"""Whether a file has changed since it was read."""

import os
from pathlib import Path

from paperdeck.search.store.catalog import Catalog, Source
from paperdeck.seeds.version import VERSION


def unchanged_source(catalog: Catalog, path: Path) -> Source | None:
    """The source that this file is, if it need not be read again."""
    source = catalog.at("file", os.path.realpath(path))
    return source if source and source.validators == file_validators(path) else None


def file_validators(path: Path) -> dict[str, object] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    # A later release may read more from the same file.
    return {"stat": [status.st_size, status.st_mtime_ns, status.st_ctime_ns], "version": VERSION}
