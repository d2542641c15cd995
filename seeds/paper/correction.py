"""What the reader's correction does to a paper's records."""

from collections.abc import Sequence

from paperdeck.seeds.paper.record import Record

CORRECTED_FIELDS = ("title", "authors", "year", "venue")
# Citations prefer these details to the field itself, so a correction has to silence them.
_SAID_AGAIN_IN = {"venue": ("booktitle", "journal", "journaltitle"), "year": ("date",)}


def corrected(record: Record, correction: Record) -> Record:
    """Return the record with the correction's fields in place of its own."""
    given = {name: value for name in CORRECTED_FIELDS if (value := correction.get(name))}
    changed = [name for name, value in given.items() if value != record.get(name)]
    outdated = {detail for name in changed for detail in _SAID_AGAIN_IN.get(name, ())}
    details = tuple(pair for pair in record.details if pair[0] not in outdated)
    return record._replace(**given, details=details)


def combined(corrections: Sequence[Record]) -> Record:
    """Make one correction of several. Where they disagree, the first wins."""
    fields = {}
    for correction in reversed(corrections):
        fields.update(correction.to_dict())
    return Record.from_dict(fields)
