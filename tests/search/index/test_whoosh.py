"""Whoosh opens the library's index, and is the oracle for what is in it and what is found in it."""

import random
import subprocess
import sys
import unicodedata

import pytest
from whoosh import analysis, fields, formats, index, qparser, query

from paperdeck.search import LibraryError
from paperdeck.search.index import segment
from paperdeck.search.index.analysis import GAP
from paperdeck.search.index.check import disagreements
from paperdeck.search.index.codec import ListedSegment
from paperdeck.search.index.contents import write_contents
from paperdeck.search.index.document import TERM_FIELDS, TEXT_FIELDS, document
from paperdeck.search.index.snapshot import Snapshot
from paperdeck.search.index.table import TextTable
from paperdeck.search.jobs.indexing import update
from paperdeck.search.runtime.progress import unwatched
from support.papers import NONSENSE, SHELF, made_up, many, write_papers
from support.queries import library_of

VOCABULARY = [*NONSENSE[::45], "bénözu", "ñila", "dëgo"]
NAMES = ["Ångwick", "Quibble", "Çorble", "Yarnold", "Quince"]


def plain(word):
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode().lower()


def some_words(chance, count):
    """A few words are common and most are rare, as in real text."""
    return chance.choices(VOCABULARY, [1 / rank for rank in range(1, len(VOCABULARY) + 1)], k=count)


def row(number):
    chance = random.Random(number)
    return made_up(
        number,
        title=f"{' '.join(some_words(chance, 4)).title()} {number}",
        abstract=" ".join(some_words(chance, 25)),
        authors=[f"X{number} {name}" for name in chance.sample(NAMES, 2)],
        **({"code": f"https://github.com/example/r{number}"} if number % 3 == 0 else {}),
    )


def generated(chance):
    """A query as it is typed, and as Whoosh's objects for what it wants and what it excludes."""

    def anywhere(kind, value):
        return query.Or([kind(field, value) for field in TEXT_FIELDS])

    def clause():
        word, kind = chance.choice(VOCABULARY + NAMES), chance.randrange(6)
        if kind == 0:
            return "has:code", query.Term("flag", "code")
        if kind == 1:
            words = some_words(chance, chance.randint(2, 3))
            return f'"{" ".join(words)}"', anywhere(query.Phrase, list(map(plain, words)))
        if kind == 2:
            return f"title:{word}", query.Term("title", plain(word))
        return chance.choice([word, plain(word), word.upper()]), anywhere(query.Term, plain(word))

    clauses = [clause() for _ in range(chance.randint(1, 2))]
    (one, first), (other, second) = clause(), clause()
    if chance.random() < 0.3:
        clauses[0] = f"{one} OR {other}", query.Or([first, second])
    prefix = chance.choice(VOCABULARY + NAMES)[: chance.randint(1, 6)]
    clauses.append((prefix, anywhere(query.Prefix, plain(prefix))) if chance.random() < 0.6 else ("", None))
    typed, wanted = " ".join(text for text, _ in clauses), query.And([part for _, part in clauses if part])
    negated, unwanted = clause()
    return (
        (f"-{negated} {typed}", wanted, unwanted)
        if chance.random() < 0.2
        else (typed, wanted, query.NullQuery)
    )


@pytest.fixture
def library(tmp_path):
    """A library of several segments, with superseded and removed revisions in them."""
    with library_of(tmp_path, map(row, range(160))) as library:
        library.add(write_papers(tmp_path / "more.jsonl", [*map(row, range(160, 220)), *SHELF.values()]))
        revised = [
            {**row(number), "abstract": row(-number - 1000)["abstract"] + " ñila"} for number in (160, 161)
        ]
        kept = [*revised, *map(row, range(170, 220)), *SHELF.values()]
        library.add(write_papers(tmp_path / "more.jsonl", kept))
        yield library


def snapshot_of(library):
    library.library_state.refresh()
    return Snapshot.load(library.library_state.home.index, library.library_state.catalog)


@pytest.fixture
def opened(library):
    return index.open_dir(library.library_state.home.index)


def ids(searcher, wanted):
    return sorted(hit["id"] for hit in searcher.search(wanted, limit=None))


def test_matches_are_those_of_whooshs_own_searcher(library, opened):
    with opened.searcher() as searcher:
        assert (len(searcher.leaf_searchers()), searcher.doc_count_all() - searcher.doc_count()) == (3, 10)
        chance, sizes = random.Random(0), set()
        for typed, wanted, unwanted in (generated(chance) for _ in range(300)):
            # Whoosh's AndNot lets excluded documents through.
            expected = set(ids(searcher, wanted)) - set(ids(searcher, unwanted))
            assert {paper.id for paper in library.search(typed)} == expected, typed
            sizes.add(len(expected))
        assert len(sizes) > 30


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("SCHÖLBRÜCK", "scholbruck"),
        ('"No Fine-Tuning"', '"no fine-tuning"'),
        ("Q-learning", "q-learning"),
        ("Marmal*", "marmal*"),
        ("marm?lade", "marmalade"),
        ("title:marmelade~", "title:marmalade"),
        ("flow NOT socks", "flow -socks"),
        ("(teapot OR jamnet) AND flag:code", "(teapot OR jamnet) has:code"),
        ("venue:FAKE year:[2022 TO 2030]", "venue:fake year:2022"),
        ("link:'https://github.com/example/teapot.git'", "github.com/example/teapot"),
    ],
)
def test_whooshs_parser_spells_a_query_as_the_index_does(tmp_path, theirs, ours):
    with library_of(tmp_path, SHELF.values()) as library:
        opened = index.open_dir(library.library_state.home.index)
        parser = qparser.MultifieldParser(list(TEXT_FIELDS), opened.schema)
        parser.add_plugin(qparser.FuzzyTermPlugin())
        with opened.searcher() as searcher:
            found = ids(searcher, parser.parse(theirs))
        assert found == sorted(paper.id for paper in library.search(f"{ours} ")) != []


def test_a_fresh_process_finds_every_paper_by_its_id(library):
    program = (
        "import sys, whoosh.index as index; searcher = index.open_dir(sys.argv[1]).searcher();"
        "print(*(searcher.document(id=stored['id'])['id'] for stored in searcher.documents()))"
    )
    command = [sys.executable, "-P", "-c", program, library.library_state.home.index]
    printed = subprocess.check_output(command, text=True).split()
    assert sorted(printed) == sorted(paper.id for paper in library.search())


def test_the_table_of_contents_follows_a_removal_and_a_return(tmp_path, library, opened):
    library_state = library.library_state
    for change, count in [
        (lambda: library.importer.remove("more"), 160),
        (lambda: list(library.importer.add(write_papers(tmp_path / "back.jsonl", SHELF.values()))), 172),
    ]:
        change()
        assert snapshot_of(library).behind
        update(library_state.database, library_state.home.index, unwatched)
        assert (snapshot_of(library).behind, opened.doc_count()) == (False, count)


def test_papers_that_merge_are_found_once_under_the_surviving_id(tmp_path):
    whole = made_up(1)
    halves = [{"abstract": whole["abstract"]}, {**whole, "abstract": ""}]
    with library_of(tmp_path, [*halves, *many(5, 10)]) as library:
        assert len(library.search()) == 7
        library.add(write_papers(tmp_path / "bridge.jsonl", [whole]))
        assert len(library.search()) == 6
        with index.open_dir(library.library_state.home.index).searcher() as searcher:
            assert ids(searcher, query.Every()) == sorted(paper.id for paper in library.search())


@pytest.mark.parametrize(
    "change",
    [
        lambda writer: writer.add_document(id="mine", title="Mine"),
        lambda writer: writer.delete_by_term("title", "teapot"),
        lambda writer: setattr(writer, "optimize", True),
    ],
)
def test_a_whoosh_writer_is_refused(tmp_path, change):
    with library_of(tmp_path, SHELF.values()) as library:
        before = snapshot_of(library)
        writer = index.open_dir(before.folder).writer()
        with pytest.raises(LibraryError, match="read-only"):
            change(writer)
            writer.commit()
        writer.cancel()
        after = snapshot_of(library)
        assert (after.contents, after.behind) == (before.contents, False)


def test_the_check_passes_a_sound_index_and_fails_others(library, monkeypatch):
    def faults():
        return " ".join(disagreements(snapshot_of(library), library.library_state.database))

    assert faults() == ""
    with monkeypatch.context() as patch:
        patch.setattr(TextTable, "positions", lambda table, term, document: [0])
        assert "disagree on whether title:" in faults()
    with monkeypatch.context() as patch:
        patch.setattr(segment, "_checksum", lambda path: 0)
        assert "fails its checksum" in faults()
    sound = snapshot_of(library)
    write_contents(sound.folder, [ListedSegment(entry.file, frozenset()) for entry in sound.live_segments])
    assert f"Whoosh counts {sound.count + 10} papers" in faults()


def postings_of(opened):
    """Collect all that Whoosh's public reader says about an index's terms."""
    said = {}
    with opened.reader() as reader:
        for (field, term), info in reader:
            matcher, postings = reader.postings(field, term), []
            while matcher.is_active():
                positions = matcher.value_as("positions") if field in TEXT_FIELDS else None
                postings.append((matcher.id(), matcher.weight(), positions))
                matcher.next()
            summary = [info.weight(), info.doc_frequency(), info.max_weight(), info.min_id(), info.max_id()]
            said[field, term] = summary, postings
    return said


class Given(analysis.Tokenizer):
    """Takes words by position, one on each line. An empty line is a gap."""

    def __call__(self, value, **options):
        for place, word in enumerate(value.split("\n")):
            if word:
                yield analysis.Token(text=word, pos=place, boost=1.0)


def test_the_codec_reads_what_whooshs_stock_codec_would(tmp_path):
    schema = fields.Schema(
        **{name: fields.FieldType(formats.Positions(), Given()) for name in TEXT_FIELDS},
        **{name: fields.FieldType(formats.Existence(), Given()) for name in (*TERM_FIELDS, "id")},
    )
    rows = [*SHELF.values(), *map(row, range(60)), made_up(999, abstract="echo 图 " * 200)]
    with library_of(tmp_path, rows) as library:
        (tmp_path / "stock").mkdir()
        stock = index.create_in(tmp_path / "stock", schema)
        with stock.writer() as writer:
            for paper in library.search():
                values = document(paper)
                for field, spaced in TEXT_FIELDS.items():
                    values[field] = [word.strip(GAP) for word in spaced(values.get(field, [])).split()]
                writer.add_document(id=paper.id, **{name: "\n".join(some) for name, some in values.items()})
        assert postings_of(index.open_dir(library.library_state.home.index)) == postings_of(stock)
