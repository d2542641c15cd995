"""The PDFs on the user's own disk that a reference manager's export names."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from paperdeck.seeds.formats import values

FILES = "files"  # in `Record.more`: a list of paths. They are private, so no export holds them

# JabRef and Zotero write "label:path:type", and Mendeley leaves the label empty.
_LABELLED = re.compile(r"(?is)(?:\\.|[^:\\])*+:(.+?\.pdf):[^:]*(?::.*)?")
_MENDELEY_BACKSLASH = "$\\backslash$"


def in_bibtex(field: str) -> list[str]:
    """Return the paths of the PDFs in a `file` field, with its escapes undone."""
    field = re.sub(r"\s*\n\s*", " ", field).replace(_MENDELEY_BACKSLASH, "\\")
    paths = []
    # A semicolon parts two files only after a path's extension or type, since names may hold one too.
    for item in re.findall(r"(?:\\.|[^;\\]|;(?= [^:;/\\]*\.pdf)(?<!\.pdf;))+", field):
        labelled = _LABELLED.fullmatch(item.strip())
        paths.append(_unescaped(labelled[1] if labelled else item.strip()))
    return pdf_paths(paths)


def pdf_paths(addresses: Iterable[str]) -> list[str]:
    """Return those of the addresses that name a local PDF. A `file:` address becomes its path."""
    paths = (_path_of(address.strip()) for address in addresses)
    return list(dict.fromkeys(path for path in paths if path.lower().endswith(".pdf") and "://" not in path))


def _path_of(address: str) -> str:
    if not address.lower().startswith("file:"):
        return address
    # Three slashes open a path on this machine, and two a path on a server, unless a drive follows.
    return unquote(re.sub(r"(?i)^file:(?:/*(?=[a-z]:)|//(?:localhost)?(?=/))?", "", address))


def _unescaped(path: str) -> str:
    path = re.sub(r"\{\\([_&%#~$])(?:\{\})?\}", r"\1", path)
    path = re.sub(r"\{\\(?:[^{}]|\{[^{}]*\})+\}", _accented, path)
    path = re.sub(r"^([A-Za-z])\\+:", r"\1:", path)
    # Where backslashes are not doubled they part Windows' folders, as in C:\papers\_new.
    if re.search(r"\\[^\\:;_&%#$]", path.replace("\\\\", "")):
        return re.sub(r"\\([:;])", r"\1", path)
    return re.sub(r"\\(.)", r"\1", path)


def _accented(group: re.Match[str]) -> str:
    letter = values.plain(group[0])
    return letter if len(letter) == 1 else group[0]
