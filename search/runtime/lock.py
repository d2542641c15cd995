"""A lock between processes that a crash cannot leave held."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from paperdeck.search.runtime.errors import LibraryError


@contextmanager
def locked(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold the lock, calling `waiting` for as long as another has it.

    SQLite does the locking, so it works wherever the library does, and between threads too.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _unwritable(path, error) from error
    with closing(connection):
        while not _acquired(connection, path):
            waiting()
            time.sleep(0.05)
        yield


def _acquired(connection: sqlite3.Connection, path: Path) -> bool:
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB and os.access(path, os.W_OK):
            path.write_bytes(b"")  # It never holds data, so whatever is in it is damage.
        elif error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise _unwritable(path, error) from error
        return False
    return True


def _unwritable(path: Path, error: Exception) -> LibraryError:
    return LibraryError(f"cannot write to {path.parent}: {getattr(error, 'strerror', None) or error}")
