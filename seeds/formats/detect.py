"""Tells formats apart by how a file begins."""

import re

from paperdeck.seeds.formats.input_file import InputFile
from paperdeck.seeds.formats.json_file import REMARK as JSON_REMARK

_FOREIGN = (
    (b"%PDF-", "a PDF, not a list of papers"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a binary file (an image), not a list of papers"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file; save it as xlsx or CSV"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"SQLite format 3", "a binary file (a database); export its papers as BibTeX, RIS or CSV"),
    (b"PAR1", "a binary file (Parquet); convert it to JSON Lines or CSV"),
    ((b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"), "not packed with gzip; unpack it first"),
)
_JSON = (
    r'\{\s*(?:["}]|$)|\[\s*(?:[{\[]|"(?:[^"\\]|\\.)*+(?:$|"\s*(?:,|\]\s*$))|\]\s*$|$'
    r'|(?:null|true|false|-?[\d.]+)\s*(?:,\s*[{"]|\]\s*$))'
)
# A numbered citation, a title, and at some point the PMID.
_PUBMED_TEXT = (
    r"\A\d+\. (?=(?s:.{1,200}?)\.\s(?:19|20)\d\d\b)(?:.+\n){1,4}\n(?!\d+\. )(?:.+\n){1,6}\n(?s:.*?)\nPMID: \d"
)
_XML = r"<(?:\?xml|!--|(?i:!doctype)|[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*/?>\s*(?:<|$)))"
# Patterns are compiled on first use, so that JSON does not pay for them.
_MARKS = (
    ("ris", r"(?m)^[ \t]*TY[^\S\n]{1,3}[-–]\s|^ER  - ?$"),
    ("ovid", r"(?m)^<\d+\.? ?>[ \t]*\n[A-Z]{2} +[-–] "),
    ("refworks", r"(?m)^RT [A-Z][a-z].*\n[A-Z][A-Z\d] \S"),
    ("pubmed_text", _PUBMED_TEXT),
    ("medline", r"(?m)^(?:PMID- ?\d|OWN - ERIC)"),
    ("bibtex", r"(?m)^[ \t]*@[A-Za-z]+\s*(?:\{|\(\s*[^\s,()]+\s*[,=])"),
    ("web_of_science", r"(?m)^PT +[A-Z] *\n[A-Z][A-Z\d] +\S"),
    ("endnote", r"(?m)^%0 \w.*\n+%\S "),
)


def format_of(source: InputFile) -> str:
    """The name of the module that reads this source. Raises SourceError for what none reads."""
    if source.start.startswith(b"PK\x03\x04"):
        return "xlsx"
    for magic, cause in _FOREIGN:
        if source.start.startswith(magic):
            raise source.refusal(cause)
    if source.start[257:262] == b"ustar":
        raise source.refusal("a tar archive; unpack it and add the folder")
    if source.is_binary:
        raise source.refusal("a binary file, or text in an encoding other than UTF-8, UTF-16 or cp1252")
    head = source.head.lstrip()
    if not head and source.is_short:
        raise source.refusal("the file is empty")
    if re.match(_JSON, re.sub(f"^(?:{JSON_REMARK}\\s*)++", "", head)):
        return "json_file"
    if re.match(_XML, head):
        return "xml_file"
    return _text_format(source, head)


def _text_format(source: InputFile, head: str) -> str:
    spaced = head.replace("\xa0", " ")
    marks = [(found.start(), name) for name, mark in _MARKS if (found := re.search(mark, spaced))]
    start, name = min(marks, default=(0, ""))
    if name and not start:
        return name
    from paperdeck.seeds.formats.delimited import is_table

    # A table's cell or a note's code block may hold a citation.
    if is_table(source) and not (name and "\n" not in head[:start].strip()):
        return "delimited"
    return name if name and not head[:start].rpartition("```")[0].strip() else "prose"
