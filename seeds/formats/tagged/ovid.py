"""The tagged text that Ovid exports for MEDLINE, Embase and PsycINFO."""

import re
from collections.abc import Iterator

from paperdeck.seeds.formats import names, values
from paperdeck.seeds.formats.fields import make_record
from paperdeck.seeds.formats.input_file import InputFile
from paperdeck.seeds.formats.tagged.records import Tags, records, tags_of
from paperdeck.seeds.paper.record import Problem, Record

_START = re.compile(r"<\d+\.? ?>")
_TAG = re.compile(r"([A-Z]{2}) +[-–] ")


def read(file: InputFile) -> Iterator[Record | Problem]:
    for number, lines in records(file, _START.match):
        if _START.match(lines[0]):
            yield file.attempt(number, _record, tags_of(lines, _TAG, " "))


def _record(tags: Tags) -> Record:
    # A role may follow a name in brackets, and a volume and date follow the journal's name.
    people = [name.partition(" [")[0] for name in tags.each("FA AU")]
    citation = tags.first("SO")
    return make_record(
        title=values.without_full_stop(tags.first("TI").removesuffix(" [Review]")),
        abstract=tags.joined("AB", "\n\n"),
        authors=names.people_in_any_order(people),
        venue=tags.first("JN") or citation.partition(". ")[0],
        year=values.year_of(tags.first("YR DP")),
        doi=tags.first("DO DI"),
        keywords=tags.each("KW") + [heading.partition("/")[0] for heading in tags.each("MH")],
    )
