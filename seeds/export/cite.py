"""One LaTeX command that cites a whole list, with the keys of that list's BibTeX export."""

from collections.abc import Iterable, Iterator

from paperdeck.seeds.export.bibtex.keys import Keys
from paperdeck.seeds.export.entry import Entry, Warn


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    keys = Keys(warn)
    if cited := [keys.claim(paper) for paper, _ in entries]:
        yield f"\\cite{{{','.join(cited)}}}\n"
