"""Writes a file so that it is either whole or as it was."""

import os
import re
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from paperdeck.seeds.errors import PaperdeckError

_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}


def write_atomically(path: Path, chunks: Iterable[str]) -> None:
    """Replace the file at `path`, or the one it links to, with the chunks in UTF-8.

    A device, pipe or open descriptor cannot be replaced, so it is written straight through.
    """
    try:
        descriptor = _descriptor_named(path)
        existing = _status(path)
        if descriptor is not None:
            _write_through(os.dup(descriptor), chunks)
        elif existing is None or stat.S_ISREG(existing.st_mode):
            _replace(Path(os.path.realpath(path)), existing, chunks)
        else:
            _write_through(os.open(path, os.O_WRONLY), chunks)
    except OSError as error:
        raise PaperdeckError(f"cannot write {path}: {error.strerror or error}") from error


def _descriptor_named(path: Path) -> int | None:
    """Return the descriptor that a path such as /dev/stdout names. Its file must not be replaced."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,6})", str(path))
    return int(numbered[1]) if numbered else _STANDARD_STREAMS.get(str(path))


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None
    except ValueError as error:  # a NUL in the name
        raise OSError(str(error)) from error


def _as_text(descriptor: int) -> TextIO:
    return open(descriptor, "w", encoding="utf-8", errors="replace", newline="")


def _write_through(descriptor: int, chunks: Iterable[str]) -> None:
    # A reader that has seen enough, such as `head`, is not a failure.
    with suppress(BrokenPipeError), _as_text(descriptor) as stream:
        stream.writelines(chunks)


def _replace(target: Path, existing: os.stat_result | None, chunks: Iterable[str]) -> None:
    if existing:
        # A rename asks only the folder, and would defeat a read-only file.
        os.close(os.open(target, os.O_WRONLY))
    draft = target.parent / f".paperdeck-{secrets.token_hex(6)}.tmp"
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if existing else 0o666)
    try:
        with _as_text(descriptor) as stream:
            stream.writelines(chunks)
            stream.flush()
            if existing:
                _copy_permissions(existing, descriptor)
            os.fsync(descriptor)
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(target.parent)


def _copy_permissions(original: os.stat_result, descriptor: int) -> None:
    # Only root may give a file away, and some file systems have no owners or modes.
    for owner, group in ((-1, original.st_gid), (original.st_uid, -1)):
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(original.st_mode))


def _sync_folder(folder: Path) -> None:
    """Make the rename durable, where the file system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
