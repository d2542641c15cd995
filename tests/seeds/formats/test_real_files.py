import csv
import re

from paperdeck.seeds.errors import SourceError
from paperdeck.seeds.formats import read_file
from paperdeck.seeds.paper.record import Record


def test_each_real_export_gives_its_papers(data):
    with (data / "formats" / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    for row in rows:
        try:
            records = list(read_file(data / "formats" / row["file"]))
        except SourceError as error:
            assert "arXiv reported an error" in str(error)
            records = []
        assert all(isinstance(record, Record) for record in records), row["file"]
        counts = len(records), sum(bool(record.abstract) for record in records)
        assert counts == (int(row["records"]), int(row["with_abstract"])), row["file"]
        assert not [name for record in records for name in record.authors if re.search(r"[,;{\\]", name)]


def test_real_pasted_abstracts(data):
    for path in (data / "texts").iterdir():
        found = [(record.title, record.venue, record.year) for record in read_file(path)]
        assert found == [(None, "ICML", 2025)] * 19
