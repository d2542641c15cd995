"""Holding records aside until their source has ended."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.seeds.paper.record import Record


@contextmanager
def spooled(records: Iterable[Record], folder: Path) -> Iterator[Iterator[Record]]:
    """Give the records back once all have come. They wait in a temporary file, to keep memory flat."""
    count = 0
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            for record in records:
                pickle.dump(record, file)
                count += 1
            file.seek(0)
            yield (pickle.load(file) for _ in range(count))
    except OSError as error:
        raise LibraryError(f"cannot write to {folder}: {error.strerror}") from error
