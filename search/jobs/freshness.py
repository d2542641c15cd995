"""Whether a file has changed since it was read."""

import os
from pathlib import Path

from paperdeck.search.jobs.report import Report
from paperdeck.search.runtime.change_time import change_time
from paperdeck.search.store.catalog import Catalog, Source
from paperdeck.seeds.version import VERSION


def files_at(path: Path) -> list[Path]:
    """Return the file itself, or a folder's lists of papers and then its PDFs."""
    if not os.path.isdir(path):
        return [path]
    from paperdeck.search.jobs.pdf_files import pdfs_under
    from paperdeck.seeds.formats import paper_files

    return [*paper_files(path), *pdfs_under(path)]


def unchanged_reports(catalog: Catalog, path: Path) -> list[Report]:
    """Report on a file, or on each file of a folder. The list is empty if any has to be read."""
    files = files_at(path)
    known = [source for file in files if (source := unchanged_source(catalog, file))]
    if len(known) < len(files):
        return []
    return [Report(source.name, "unchanged", len(source.papers)) for source in known]


def unchanged_source(catalog: Catalog, path: Path) -> Source | None:
    """Return the source that this file is, if it need not be read again."""
    source = catalog.at("file", os.path.realpath(path))
    return source if source and source.validators == file_validators(path) else None


def file_validators(path: Path) -> dict[str, object] | None:
    try:
        status = path.stat()
        changed = change_time(path, status)
    except (OSError, ValueError):
        return None
    # A later release may read more from the same file.
    return {"stat": [status.st_size, status.st_mtime_ns, changed], "version": VERSION}
