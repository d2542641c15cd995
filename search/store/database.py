"""The SQLite file: opening it safely, transactions, and its errors in a user's words."""

import sqlite3
import sys
import threading
import time
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.store import schema

PATIENCE_SECONDS = 10.0
RETRY_SECONDS = 0.002
# Few enough rows that a mark from another process never waits long behind them.
ROWS_A_STATEMENT = 500
ROWS_A_TRANSACTION = 2000


class Database:
    """One connection, which threads may share. It keeps the rollback journal: WAL is unsafe on NFS."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._mutex = threading.RLock()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._mutex:
            self._connection.close()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._mutex, self._explained():
            return self._patiently(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def rows_for(self, sql: str, values: Sequence[object]) -> Iterator[Any]:
        """The rows of a query whose `{}` stands for the list of values."""
        for start in range(0, len(values), ROWS_A_STATEMENT):
            batch = values[start : start + ROWS_A_STATEMENT]
            yield from self.rows(sql.format(",".join("?" * len(batch))), *batch)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Within `writing`."""
        self._connection.executemany(sql, rows)

    def run_in_steps(
        self, sql: str, rows: Sequence[Sequence[object]], step: int = ROWS_A_TRANSACTION
    ) -> None:
        """Write many rows in short transactions, with room between them for other writers."""
        for start in range(0, len(rows), step):
            if start:
                time.sleep(2 * RETRY_SECONDS)
            with self.writing():
                self.run_many(sql, rows[start : start + step])

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """What is written inside is on disk when this ends, or not written at all."""
        with self._transaction("BEGIN IMMEDIATE"):
            self._format()  # A newer paperdeck may have upgraded the file since it was opened.
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._mutex, self._explained():
            if self._connection.in_transaction:
                yield
                return
            try:
                self._patiently(begin)
                yield
                self._patiently("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()

    def _patiently(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """SQLite's own waits grow to 100 ms, and so miss the gaps that a long add leaves."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            time.sleep(RETRY_SECONDS)

    def _migrate(self) -> None:
        with self.reading():
            found = self._format()
        # EXTRA also syncs the journal's removal, which is the moment of commit.
        self.rows("PRAGMA synchronous = EXTRA")
        if found == len(schema.MIGRATIONS):
            return
        if not found:  # So that the file shrinks when a source is removed. Only a new file can be told to.
            self.rows("PRAGMA auto_vacuum = FULL")
        with self.writing():
            for step in schema.MIGRATIONS[self._format() :]:
                for statement in step:
                    self.rows(statement)
            self.rows(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.rows(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _format(self) -> int:
        found: int = self.value("PRAGMA user_version")
        ours = self.value("PRAGMA application_id") == schema.APPLICATION_ID
        if not ours and (found or self.value("SELECT count(*) FROM sqlite_master")):
            raise LibraryError(f"{self.path} is not a paperdeck library, and was left untouched")
        if found > len(schema.MIGRATIONS):
            raise LibraryError(
                f"{self.path} was written by a newer paperdeck (format {found}; this one reads up to "
                f"{len(schema.MIGRATIONS)}) and was left untouched: upgrade paperdeck"
            )
        return found

    def damaged(self, cause: object) -> LibraryError:
        return LibraryError(
            f"{self.path} is damaged ({cause}) and was left untouched: "
            "move it aside, then restore a backup or add your sources again"
        )

    @contextmanager
    def decoding(self, what: str) -> Iterator[None]:
        """SQLite checks its pages, and not what is written in them."""
        try:
            yield
        except (ValueError, TypeError, AttributeError) as error:
            raise self.damaged(f"{what} cannot be read") from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LibraryError(f"cannot use {self.path.parent}: {error.strerror}") from error
        except UnicodeDecodeError as error:  # SQLite's own message quotes the damage.
            raise self.damaged("its schema cannot be read") from error
        except sqlite3.Error as error:
            if _is_damage(error):
                raise self.damaged(str(error).partition(" with text ")[0]) from error
            raise LibraryError(f"{_CAUSES.get(_code(error), error)}: {self.path}") from error


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the library or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the library or its folder is read-only or out of reach",
    sqlite3.SQLITE_BUSY: "another program keeps the library locked",
}


def _is_damage(error: sqlite3.Error) -> bool:
    """A missing table and text that is not UTF-8 come with no code of their own."""
    if isinstance(error, sqlite3.OperationalError):
        return _code(error) in (0, sqlite3.SQLITE_ERROR)
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def pack(numbers: Iterable[int], typecode: str = "I") -> bytes:
    """Little-endian on every machine, so that a library can be carried between them."""
    packed = array(typecode, numbers)
    if sys.byteorder == "big":
        packed.byteswap()
    return packed.tobytes()


def unpack(blob: bytes, typecode: str = "I") -> "array[int]":
    numbers = array(typecode, blob)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
