import gzip
import json
import re

from paperdeck.seeds.links import is_web_url
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.starter import starter_records


def runs(text, length):
    words = re.findall(r"[^\W_]+", text.lower())
    return {" ".join(words[at : at + length]) for at in range(len(words) - length + 1)}


def published(data):
    wanted = {record.url for record in starter_records()}
    with gzip.open(data / "corpus" / "icml2025.jsonl.gz", "rt", encoding="utf-8") as lines:
        return {row["url"]: row for row in map(json.loads, lines) if row["url"] in wanted}


def test_the_deck_is_38_titled_papers_with_no_abstract():
    records = starter_records()
    assert len({record.openreview for record in records}) == len(records) == 38
    for record in records:
        assert record.title and record.authors and not record.abstract
        assert (record.venue, record.year) == ("ICML", 2025)
        assert re.fullmatch(r"[\w-]+", record.openreview)
        assert all(map(is_web_url, (record.url, record.pdf, *dict(record.links))))


def test_a_summary_is_three_to_five_plain_sentences():
    for record in starter_records():
        assert 3 <= len(re.findall(r"[.?](?: |$)", record.summary)) <= 5, record.title
        assert not re.search(r"[\\$*_`<>{}]", record.summary), record.title
        assert Paper("id", [record]).summary == record.summary


def test_titles_authors_and_links_are_the_published_ones(data):
    rows = published(data)
    for record in starter_records():
        row = rows[record.url]
        assert (record.title, list(record.authors), record.pdf) == (row["title"], row["authors"], row["pdf"])
        assert row["openreview"].endswith(f"id={record.openreview}")
        given = [url.rstrip(".") for url in re.findall(r"https?://\S+", row["abstract"])]
        assert [url for url, _ in record.links] == given


def test_no_summary_shares_six_words_in_a_row_with_its_abstract(data):
    rows = published(data)
    for record in starter_records():
        assert not runs(record.summary, 6) & runs(rows[record.url]["abstract"], 6), record.title


def test_the_deck_is_the_papers_of_the_two_text_files(data):
    texts = "\n\n".join(path.read_text(encoding="utf-8") for path in (data / "texts").iterdir())
    pasted = runs(texts, 3)
    for row in published(data).values():
        own = runs(row["abstract"], 3)
        assert len(own & pasted) > 0.9 * len(own), row["title"]
