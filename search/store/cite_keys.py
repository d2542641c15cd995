"""Keeps a paper's cite key when its records change, since manuscripts already use that key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from paperdeck.search.store.database import ROWS_A_STATEMENT, Database
from paperdeck.search.store.marks import marked_papers
from paperdeck.search.store.papers import paper_ids, paper_number, read_records
from paperdeck.search.store.revising import Reviser
from paperdeck.search.store.staging import Stage
from paperdeck.seeds.export.bibtex.keys import cite_key, kept_key, key_record, own_key
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record


class KeyKeeper:
    """Attaches a paper's present cite key to it whenever a change would give it another."""

    def __init__(
        self, database: Database, stage: Stage, reviser: Reviser, successors: Mapping[int, int]
    ) -> None:
        self._database, self._stage, self._reviser, self._successors = database, stage, reviser, successors
        self._marked = set(marked_papers(database))
        self._merged_in: defaultdict[int, list[int]] = defaultdict(list)
        for paper, into in reviser.merges.items():
            if paper in stage.papers and paper not in reviser.divided:
                self._merged_in[into].append(paper)
        self._corrected = {
            reviser.paper_of[record] for record in reviser.attached if stage.roles[record] == "correction"
        }
        self._records: dict[int, Record] = {}
        self._ids: dict[int, str] = {}

    def keep(self, papers: Sequence[int]) -> None:
        stage, revised = self._stage, self._reviser.revised
        for start in range(0, len(papers), ROWS_A_STATEMENT):
            donors = {paper: self._donor(paper) for paper in papers[start : start + ROWS_A_STATEMENT]}
            held = (chain(revised[paper], stage.papers[donor]) for paper, donor in donors.items())
            self._records = read_records(self._database, list(set(chain.from_iterable(held))))
            named = list({*donors, *donors.values()})
            self._ids = paper_ids(self._database, named)
            for paper, donor in donors.items():
                self._keep(paper, donor)
        stage.flush()

    def _donor(self, paper: int) -> int:
        """Return the paper whose key this one takes. In a merge, a marked one is likeliest to be cited."""
        if paper in self._reviser.pinned:
            return paper
        return next((each for each in (paper, *self._merged_in[paper]) if each in self._marked), paper)

    def _keep(self, paper: int, donor: int) -> None:
        stage, paper_id, after = self._stage, self._ids[paper], self._reviser.revised[paper]
        keys = [number for number in after if kept_key(self._records[number], paper_id)]
        rest = [number for number in after if number not in keys]
        if given := [number for number in keys if number in stage.arrivals]:  # by a backup, or an undo
            self._reviser.revised[paper] = [*rest, given[0]]
            return
        old = Paper(self._ids[donor], [self._records[number] for number in stage.papers[donor]])
        new = Paper(paper_id, [self._records[number] for number in rest])
        key = cite_key(old)
        if key == cite_key(new) or self._gives_way(paper, donor, old, new):
            self._reviser.revised[paper] = rest
        elif [kept_key(self._records[number], paper_id) for number in keys] != [key]:
            self._reviser.revised[paper] = [*rest, *stage.add([key_record(key, paper_id)])]

    def _gives_way(self, paper: int, donor: int, old: Paper, new: Paper) -> bool:
        """Say whether the paper is better served by its new key."""
        key = cite_key(old)
        if key in map(own_key, new.records):
            return False
        if paper in self._reviser.divided:
            made_for = key.rpartition("-")[2]
            if key in map(own_key, old.records) or (
                made_for != new.id and paper_number(self._database, made_for)
            ):
                return True  # It belongs to another part.
        for number in self._stage.papers[donor]:
            edit = self._records.get(self._successors.get(number, 0))
            if edit and own_key(edit) and own_key(self._records[number]) == key:
                return True  # The source has renamed its entry.
        if donor in self._marked or paper in self._corrected or paper in self._reviser.pinned:
            return False
        # A paper that the reader has not touched takes a source's key, or its first with a name in it.
        return any(map(own_key, new.records)) or not (old.title or old.authors)
