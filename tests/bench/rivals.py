"""The search engines that paperdeck is timed beside. Each answers a key with a count and the best 50."""

import re
import sqlite3
from bisect import bisect_left
from contextlib import closing

import tantivy

from bench.corpus import rows_of

TOP = 50
TERMS = "terms.txt"  # written last, so it also shows that the index is complete


def texts_of(files):
    return (
        (row["title"] or "", row.get("abstract") or "", ", ".join(row.get("authors", [])))
        for row in rows_of(files)
    )


def words_of(query):
    """The finished words, and the one being typed."""
    words = re.findall(r"\w+", query.lower())
    return (words, None) if query.endswith(" ") else (words[:-1], words[-1])


def build_fts5(files, path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE VIRTUAL TABLE papers USING fts5(title, abstract, authors, prefix='2 3')")
        database.executemany("INSERT INTO papers VALUES (?, ?, ?)", texts_of(files))


def fts5_searcher(path):
    database = sqlite3.connect(path)

    def search(query):
        words, prefix = words_of(query)
        match = " ".join([f'"{word}"' for word in words] + [f'"{prefix}"*'] * bool(prefix))
        database.execute("SELECT rowid FROM papers(?) ORDER BY rank LIMIT ?", (match, TOP)).fetchall()
        return database.execute("SELECT count(*) FROM papers(?)", (match,)).fetchone()[0]

    return search


def build_tantivy(files, folder):
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text")
    folder.mkdir()
    writer = tantivy.Index(builder.build(), str(folder)).writer(500_000_000, 1)
    chunks = set()
    for text in map(" ".join, texts_of(files)):
        writer.add_document(tantivy.Document(text=text))
        chunks.update(text.split())
    writer.commit()
    writer.wait_merging_threads()
    terms = sorted(set(re.findall(r"\w+", " ".join(chunks).lower())))
    (folder / TERMS).write_text("\n".join(terms), encoding="utf-8")


def tantivy_searcher(folder):
    index = tantivy.Index.open(str(folder))
    schema, searcher = index.schema, index.searcher()
    terms = (folder / TERMS).read_text(encoding="utf-8").split()

    def term(word):
        return tantivy.Query.term_query(schema, "text", word, "freq")

    def search(query):
        words, prefix = words_of(query)
        clauses = [term(word) for word in words]
        if prefix:
            # Its own prefix query gives every match one score, so a scored one is a union of the terms.
            family = terms[bisect_left(terms, prefix) : bisect_left(terms, f"{prefix}\U0010ffff")]
            clauses.append(tantivy.Query.boolean_query([(tantivy.Occur.Should, term(one)) for one in family]))
        every = tantivy.Query.boolean_query([(tantivy.Occur.Must, clause) for clause in clauses])
        return searcher.search(every, TOP, count=True).count

    return search
