"""Turns bytes into text, in the encoding that chardet names."""

import codecs
from collections.abc import Iterable, Iterator

# Offered DOS and Mac code pages as well, chardet picks them for short Western files.
_ENCODINGS = """
    utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 gb18030 big5hkscs cp932 cp949
"""


def decode_text(data: bytes) -> str:
    """Return the text of `data`. Raises UnicodeError if it is binary, or not valid in its encoding."""
    return "".join(decode_blocks([data]))


def decode_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """Yield the text of a stream that may be too long to hold. Raises UnicodeError as `decode_text` does."""
    blocks = iter(blocks)
    for block in blocks:
        yield block.decode(_encoding_of(block))


def _encoding_of(sample: bytes) -> str:
    import chardet

    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS.split())
    if found["encoding"] is None:
        raise UnicodeError("binary data, not text")
    return found["encoding"]
