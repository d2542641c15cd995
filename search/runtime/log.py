"""The log file, which keeps the tracebacks of unexpected failures for a bug report."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

MOST_BYTES = 1_000_000  # Beyond this the file is set aside as `.old`, and a new one is started.


class _LogFile(logging.Handler):
    """Opens the file for each entry, since several processes share it and most never write to it."""

    path: Path | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if file := open_log():
            with suppress(OSError), file:
                file.write(f"{self.format(record)}\n".encode(errors="backslashreplace"))


_handler = _LogFile()
_handler.setFormatter(logging.Formatter("%(asctime)s process %(process)d: %(message)s"))
log = logging.getLogger("paperdeck")
log.addHandler(_handler)


def log_to(path: Path | None) -> None:
    """Send this process's log, and that of the children it starts, to this file."""
    _handler.path = path


def log_path() -> Path | None:
    return _handler.path


def open_log() -> BinaryIO | None:
    """Open the log for appending. Returns None if it cannot be written, which must stop nothing."""
    if not (path := _handler.path):
        return None
    with suppress(OSError):
        if path.stat().st_size > MOST_BYTES:
            path.replace(path.with_suffix(".old"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("ab")
    except OSError:
        return None


def see_the_log() -> str:
    """Return the words that end a message about a failure which was logged."""
    return f"; the details are in {_handler.path}" if _handler.path else ""
