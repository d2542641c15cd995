"""Tells formats apart by how a file begins."""

import re
from codecs import BOM_UTF8

from paperdeck.seeds.formats.input_file import NOT_TEXT, InputFile
from paperdeck.seeds.formats.json.reader import REMARK as JSON_REMARK
from paperdeck.seeds.formats.mail.arxiv import MARK as ARXIV_MARK
from paperdeck.seeds.formats.mail.headers import is_mail

_FOREIGN = (
    (b"%PDF-", "a PDF, not a list of papers"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a binary file (an image), not a list of papers"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file; save it as xlsx or CSV"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"SQLite format 3", "a binary file (a database); export its papers as BibTeX, RIS or CSV"),
    (b"version https://git-lfs.", "a Git LFS pointer, not the file itself; run `git lfs pull` to get that"),
    (b"PAR1", "a binary file (Parquet); convert it to JSON Lines or CSV"),
    ((b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf"), "not packed with gzip; unpack it first"),
)
# ESC is missing here: text saved from a terminal is full of it.
_CONTROL = r"[\x00-\x08\x0e-\x1a\x1c-\x1f]"
_JSON = (
    r'\{\s*(?:["}]|$)|\[\s*(?:[{\[]|"(?:[^"\\]|\\.)*+(?:$|"\s*(?:,|\]\s*$))|\]\s*$|$'
    r'|(?:null|true|false|-?[\d.]+)\s*(?:,\s*[{"]|\]\s*$))'
)
# A numbered citation, a title, and at some point the PMID.
_PUBMED_TEXT = (
    r"\A\d+\. (?=(?s:.{1,200}?)\.\s(?:19|20)\d\d\b)(?:.+\n){1,4}\n(?!\d+\. )(?:.+\n){1,6}\n(?s:.*?)\nPMID: \d"
)
_XML = r"<(?:\?xml|!--|(?i:!doctype)|[\w:.-]+(?:\s+[\w:.-]+\s*=|\s*/?>\s*(?:<|$)))"
_BEFORE_ROOT = r"(?:\s++|<\?xml[^>]*+>|<!--(?s:.*?)-->|<!(?i:doctype)[^>]*+>)*+"
_HTML_ROOT = (
    r"(?i:<(?:html|head|body|meta|title|link|script|style|div|span|p|h[1-6]|[uod]l|li|table|tbody|tr|a|b|i|em"
    r"|strong|img|picture|br|hr|center|font|section|main|header|nav|details|blockquote|pre)[\s/>])"
)
# A title's tag and an author's, in the styles that bibliographic databases use.
_TITLE_TAG = r"(?m)^[ \t]*+(?:(?:TI|T1)(?:[ \t]*+[-:–]|\t| )|%T |(?i:title)[ ]*+\n[ \t]++\S)"
_OTHER_TAG = (
    r"(?m)^[ \t]*+(?:(?:AU|A1|AB|SO|PY|YR)(?:[ \t]*+[-:–]|\t| )|%A |(?i:source|author names)[ ]*+\n[ \t]++\S)"
)
# Patterns are compiled on first use, so that JSON does not pay for them.
_MARKS = (
    ("mail.arxiv", ARXIV_MARK),
    ("tagged.ris", r"(?m)^[ \t]*TY[^\S\n]{1,3}[-–]\s|^ER  - ?$"),
    ("tagged.ovid", r"(?m)^[ \t]*+<\d+\.? ?>[ \t]*\n[ \t]*(?:[A-Z]{2} +[-–] |[A-Z][\w ]{1,40}\n[ \t]+\S)"),
    ("tagged.refworks", r"(?m)^RT [A-Z][a-z].*\n[A-Z][A-Z\d] \S"),
    ("tagged.pubmed_text", _PUBMED_TEXT),
    ("tagged.medline", r"(?m)^(?:PMID- ?\d|OWN - ERIC)"),
    ("bibtex.reader", r"(?m)^[ \t]*@[A-Za-z]+\s*(?:\{|\(\s*[^\s,()]+\s*[,=])"),
    ("tagged.web_of_science", r"(?m)^PT +[A-Z] *\n[A-Z][A-Z\d] +\S"),
    ("tagged.endnote", r"(?m)^%0 \w.*\n+%\S "),
)


def format_of(file: InputFile) -> str:
    """Return the name of the module that reads this file. Raises SourceError if there is none."""
    if file.start.startswith(b"PK\x03\x04"):
        return "tables.xlsx"
    for magic, cause in _FOREIGN:
        if file.start.removeprefix(BOM_UTF8).startswith(magic):
            raise file.refusal(cause)
    if file.start[257:262] == b"ustar":
        raise file.refusal("a tar archive; unpack it and add the folder")
    if is_mail(file.start):
        return "mail.message"  # It names its own encodings.
    if len(re.findall(_CONTROL, file.head[:4096])) > 0.05 * len(file.head[:4096]):
        raise file.refusal(NOT_TEXT)
    head = file.head.lstrip()
    if not head and file.is_short:
        raise file.refusal("the file is empty")
    if re.match(_JSON, re.sub(f"^(?:{JSON_REMARK}\\s*)++", "", head)):
        return "json.reader"
    if re.match(_XML, head):
        # Markdown may start with a comment or with HTML.
        return "prose" if re.match(f"{_BEFORE_ROOT}(?:{_HTML_ROOT}|[#*\\w\\[!])", head) else "xml.reader"
    return _text_format(file, head)


def _text_format(file: InputFile, head: str) -> str:
    spaced = head.replace("\xa0", " ")
    marks = [(found.start(), name) for name, mark in _MARKS if (found := re.search(mark, spaced))]
    start, name = min(marks, default=(0, ""))
    if name and not start:
        return name
    from paperdeck.seeds.formats.tables.delimited import is_table

    # A table's cell or a note's code block may hold a citation.
    if is_table(file) and not (name and "\n" not in head[:start].strip()):
        return "tables.delimited"
    if name and not head[:start].rpartition("```")[0].strip():
        return name
    if "```" not in head and re.search(_TITLE_TAG, spaced) and re.search(_OTHER_TAG, spaced):
        raise file.refusal(
            "tagged text in a dialect that is not known; export it as RIS, BibTeX or CSV instead"
        )
    return "prose"
