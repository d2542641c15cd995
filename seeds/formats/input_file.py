"""A stream of bytes as text: unpacked, decoded and held to the limits."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from typing import AnyStr, BinaryIO

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.formats import limits
from paperdeck.seeds.paper.record import Problem, Record

_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_CP1252_FALLBACK = "paperdeck.cp1252"
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SINGLE_BYTE_XML = rb"(?i)<\?xml[^>]{0,80}encoding=.(iso-8859-(?:[2-9]|1[3-6])|windows-125[0-8])['\"]"
# ESC is missing here: text saved from a terminal is full of it.
_CONTROLS = dict.fromkeys([*range(9), *range(14, 27), *range(28, 32), 0xFFFD])


class InputFile:
    """What a format's reader is given. Its content can be gone through once."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.name = name
        self.start, self._bytes = _peek(self._read(stream))
        if self.start.startswith(_GZIP):
            self.start, self._bytes = _peek(self._gunzip(self._bytes))
        self._encoding = _encoding_of(self.start)
        # The first 64 kB or so, for telling formats apart.
        self.head = _without_colours(self._decoder().decode(self.start, self.is_short).lstrip("\ufeff"))

    def refusal(self, cause: str) -> SourceError:
        return SourceError(f"{self.name}: {cause}")

    def problem(self, line: int | None, cause: str) -> Problem:
        return Problem(self.name, line, cause)

    def attempt(self, line: int | None, build: Callable[..., Record], *parts: object) -> Record | Problem:
        """The record that `build` makes of the parts, or why it could not."""
        try:
            return build(*parts)
        except ValueError as error:
            return self.problem(line, str(error))

    @property
    def is_short(self) -> bool:
        """Whether `head` is all there is."""
        return len(self.start) < _CHUNK

    @property
    def is_binary(self) -> bool:
        sample = self.head[:4096]
        if len(sample) - len(sample.translate(_CONTROLS)) > 0.05 * len(sample):
            return True
        start = self.start[:4096]
        return self._encoding == "utf-8" and len(start.decode(errors="ignore").encode()) < 0.7 * len(start)

    def chunks(self) -> Iterator[str]:
        """The text in pieces, with every kind of line ending as a line feed."""
        decoder = self._decoder()
        for chunk in self._bytes:
            # Files joined with `cat` have byte order marks in the middle too.
            yield _without_colours(decoder.decode(chunk).replace("\ufeff", ""))
        yield decoder.decode(b"", True)

    def lines(self) -> Iterator[str]:
        """Each line, without its ending."""
        unfinished: list[str] = []
        length = 0
        for chunk in self.chunks():
            *finished, rest = chunk.split("\n")
            if finished:
                finished[0] = "".join([*unfinished, finished[0]])
                unfinished, length = [], 0
                yield from finished
            unfinished.append(rest)
            length += len(rest)
            if length > limits.LINE_CHARS:
                raise self.refusal(f"a line is over the limit of {limits.LINE_CHARS:,} characters")
        if length:
            yield "".join(unfinished)

    def text(self) -> str:
        return "".join(self._whole(self.chunks()))

    def content(self) -> bytes:
        return b"".join(self._whole(self._bytes))

    def _whole(self, chunks: Iterator[AnyStr]) -> Iterator[AnyStr]:
        size = 0
        for chunk in chunks:
            size += len(chunk)
            if size > limits.DOCUMENT_CHARS:
                raise self.refusal(f"{over(limits.DOCUMENT_CHARS)} for this format; JSON Lines may be larger")
            yield chunk

    def _decoder(self) -> io.IncrementalNewlineDecoder:
        errors = _CP1252_FALLBACK if self._encoding == "utf-8" else "replace"
        return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self._encoding)(errors), True)

    def _read(self, stream: BinaryIO) -> Iterator[bytes]:
        size = 0
        try:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                if size > limits.FILE_BYTES:
                    raise self.refusal(over(limits.FILE_BYTES))
                yield chunk
        except OSError as error:
            raise self.refusal(cause_of(error)) from error

    def _gunzip(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        member = zlib.decompressobj(wbits=31)
        packed = unpacked = 0
        for chunk in chunks:
            while chunk:
                if member.eof:
                    if not (chunk := chunk.lstrip(b"\0")):
                        break
                    member = zlib.decompressobj(wbits=31)
                try:
                    piece = member.decompress(chunk, 4 * _CHUNK)
                except zlib.error as error:
                    raise self.refusal("the gzip data is damaged") from error
                rest = member.unused_data if member.eof else member.unconsumed_tail
                packed += len(chunk) - len(rest)
                unpacked += len(piece)
                self.check_unpacked(packed, unpacked)
                yield piece
                chunk = rest
        if not member.eof:
            raise self.refusal("the gzip data is truncated; the download may have stopped early")

    def check_unpacked(self, packed: int, unpacked: int) -> None:
        if unpacked > limits.UNPACKED_BYTES:
            raise self.refusal(f"{over(limits.UNPACKED_BYTES)} when unpacked")
        if unpacked > max(limits.PACKING_RATIO_FROM, limits.PACKING_RATIO * packed):
            raise self.refusal(f"unpacks to over the limit of {limits.PACKING_RATIO} times its size")


def over(limit: int) -> str:
    return f"over the size limit of {limit / limits.MB:,g} MB"


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error) or "cannot be read").lower()


def _without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]{0,30}[mK]", "", text) if "\x1b" in text else text


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    start = bytearray()
    for chunk in chunks:
        start += chunk
        if len(start) >= _CHUNK:
            break
    return bytes(start[:_CHUNK]), chain([bytes(start)], chunks)


def _encoding_of(start: bytes) -> str:
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    even, odd = start[0:400:2], start[1:400:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.6 * len(high) and low.count(0) < 0.1 * len(low):
            return encoding
    if start.startswith(b"<?xml") and (declared := re.match(_SINGLE_BYTE_XML, start)):
        return declared[1].decode()
    return "utf-8"


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are cp1252, which also reads a file that mixes the two."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_CP1252_FALLBACK, _as_cp1252)
