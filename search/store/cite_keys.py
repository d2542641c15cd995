"""Keeps a paper's cite key when its source is read again, since manuscripts already use that key."""

from collections.abc import Sequence

from paperdeck.seeds.export.bibtex.keys import KEY_STEM, made_stem
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record


def record_keeping_key(before: Sequence[Record], after: Sequence[Record]) -> Record | None:
    """Return the record to attach so that a paper with these new records keeps its key, if one is needed."""
    old, new = Paper("", before), Paper("", after)
    if old.cite_key or new.cite_key or new.attached("key"):
        return None
    stem = made_stem(old)
    return None if stem == made_stem(new) else Record(more={KEY_STEM: stem}).with_role("key")
