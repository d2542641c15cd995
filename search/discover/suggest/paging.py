"""Arrays with values for every paper. A large library's are mapped from files, which can be paged out."""

import mmap
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from io import BytesIO
from typing import IO

import numpy as np

from paperdeck.search.index.postings import Array
from paperdeck.search.index.snapshot import Snapshot

MOST_IN_MEMORY = 200_000  # papers

Blocks = Callable[[], Iterable[Sequence[Array]]]


def joined(snapshot: Snapshot, blocks: Blocks, dtypes: Sequence[type]) -> list[Array]:
    """Make a flat, read-only array of each type. Each block gives the next piece of every array."""
    if snapshot.count > MOST_IN_MEMORY:
        with suppress(OSError), ExitStack() as stack:  # The cache may be read-only or full.
            files = [stack.enter_context(tempfile.TemporaryFile(dir=snapshot.folder.parent)) for _ in dtypes]
            _write(blocks, dtypes, files)
            maps = [mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) for file in files]
            return [np.frombuffer(mapped, dtype) for mapped, dtype in zip(maps, dtypes, strict=True)]
    buffers = [BytesIO() for _ in dtypes]
    _write(blocks, dtypes, buffers)
    return [np.frombuffer(buffer.getvalue(), dtype) for buffer, dtype in zip(buffers, dtypes, strict=True)]


def _write(blocks: Blocks, dtypes: Sequence[type], files: Sequence[IO[bytes]]) -> None:
    for block in blocks():
        for piece, dtype, file in zip(block, dtypes, files, strict=True):
            file.write(piece.astype(dtype, copy=False).tobytes())
    for file in files:
        file.flush()
