"""Bare links: each paper's best one, code first."""

from collections.abc import Iterable, Iterator

from paperdeck.seeds.export.entry import Entry, Warn, warning


def write(entries: Iterable[Entry], warn: Warn) -> Iterator[str]:
    for paper, _ in entries:
        if paper.links:
            yield (paper.code or paper.links[0].url) + "\n"
        else:
            warn(warning(paper, "left out, since it has no link"))
