"""Turns bytes into text, in the encoding that chardet names."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

# Offered more code pages than these, chardet often picks one of them for a short file in cp1252.
# Latin-1 has every byte, so a file that mixes UTF-8 with cp1252 is not taken for Cyrillic.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "iso8859-1", "gb18030", "big5hkscs", "cp932", "cp949"),
)
# In a sample shorter than this, it takes "naïve" for Cyrillic.
_ENOUGH_FOR_CP1251 = 100
_XML_IN_ANOTHER_ENCODING = rb"(?i)<\?xml[^>]{0,80}encoding=.(?!utf|us-ascii|iso-8859-1\b)"


def decode_text(data: bytes) -> str:
    """Return the text of `data`. Raises UnicodeError if it is binary, or not valid in its encoding."""
    return "".join(decode_blocks([data]))


def decode_blocks(
    blocks: Iterable[bytes], tell_encoding: Callable[[str], None] | None = None
) -> Iterator[str]:
    """Yield the text of a stream that may be too long to hold. Raises UnicodeError as `decode_text` does.

    ASCII tells no encoding from another, so chardet is asked at the first block that holds anything else.
    """
    blocks = iter(blocks)
    opening = b""  # of the blocks passed over, where XML declares its encoding
    for block in blocks:
        if block.isascii() and b"\0" not in (opening or block[:100]):
            opening = opening or block[:100]
            yield block.decode("ascii")
        else:
            sample = block + next(blocks, b"")  # a block may end inside its only such character
            encoding = _encoding_of(opening + sample)
            if tell_encoding:
                tell_encoding(encoding)
            yield from codecs.iterdecode(chain([sample], blocks), encoding)


def _encoding_of(sample: bytes) -> str:
    import chardet

    offered = _ENCODINGS if len(sample) < _ENOUGH_FOR_CP1251 else (*_ENCODINGS, "cp1251")
    is_declared = re.match(_XML_IN_ANOTHER_ENCODING, sample) is not None
    encoding = chardet.detect(
        sample[:2].lower() + sample[2:],  # or a text that opens with "BM25" or "ID3" is an image or a song
        max_bytes=len(sample),
        include_encodings=None if is_declared else offered,
        prefer_superset=not is_declared,  # cp1252 for Latin-1, where it fits
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UnicodeError("binary data, not text")
    return encoding
