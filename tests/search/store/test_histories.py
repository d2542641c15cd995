"""Random histories of adds, edits, removals, marks and interruptions, against a simple model."""

import random
from contextlib import suppress

import pytest

from paperdeck.search.store.change import Change
from support.papers import made_up

PAPERS, FILES = 6, "abcd"


def view_of(number, chance):
    """One of the ways in which sources describe a paper. A bare one and a citation share nothing."""
    paper = made_up(number)
    return chance.choice(
        [
            paper,
            {"abstract": paper["abstract"]},
            {**paper, "abstract": "", "doi": f"10.5555/{number}"},
            {**paper, "abstract": paper["abstract"] + " Revised.", "venue": "Drafts", "url": None},
        ]
    )


def number_of(paper):
    [number] = {
        number
        for number, row in enumerate(map(made_up, range(PAPERS)))
        for record in paper.records
        if record.title == row["title"] or record.abstract.startswith(row["abstract"])
    }
    return number


def interrupt(*arguments):
    raise KeyboardInterrupt


def play(library, put, backup, monkeypatch, seed, steps):
    chance, files, notes, seen = random.Random(seed), {}, {}, {}
    for step in range(steps):
        name, action = chance.choice(FILES), chance.random()
        numbers = chance.choices(range(PAPERS), k=chance.randint(1, 4))
        rows = [view_of(number, chance) for number in numbers]
        if action < 0.4:
            put(name, rows)
            files[name] = set(numbers)
        elif action < 0.5:
            with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
                patch.setattr(Change, "_commit", interrupt)
                put(name, rows)
        elif action < 0.8 and files.pop(name, None):
            library.remove(name)
        elif action < 0.88 and (papers := library.search()):
            paper = chance.choice(papers)
            library.mark(paper.id, note=f"{library.marks(paper.id).note}\n<{step}>")
            notes[f"<{step}>"] = paper.id
        elif action < 0.92:
            library.backup(backup)
        elif backup.exists():
            library.restore(backup)

        entries = list(library.search().entries())
        for name, numbers in files.items():
            assert {number_of(paper) for paper, _ in entries if name in paper.sources} == numbers
        for paper, marks in entries:
            assert paper.sources or marks
            assert seen.setdefault(paper.id, number_of(paper)) == number_of(paper)
            assert library.paper(paper.id) == paper
        for note, paper_id in notes.items():
            assert note in library.marks(paper_id).note
            assert number_of(library.paper(paper_id)) == seen[paper_id]


@pytest.mark.parametrize("seed", range(5))
def test_no_mark_is_lost_and_no_id_changes_its_paper(library, put, tmp_path, monkeypatch, seed):
    library.library_state.database.rows("PRAGMA synchronous = OFF")
    play(library, put, tmp_path / "backup", monkeypatch, seed, steps=80)
