"""What becomes of a paper's id, marks and attached records when its records change, merge or part."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from paperdeck.search.store.database import Database
from paperdeck.search.store.marks import (
    NO_MARKS,
    TimedMarks,
    clear_marks,
    move_marks,
    read_marks,
    unite_marks,
)
from paperdeck.search.store.origins import Origin, completed, read_origins, shared_out, write_origins
from paperdeck.search.store.sorting import Sorter
from paperdeck.search.store.staging import Stage
from paperdeck.seeds.paper.paper import fullness


class Division(NamedTuple):
    """How a paper is parted. Each number is that of a record, which stands for its part."""

    keeper: int  # keeps the paper's id
    returned: dict[int, int]  # gets back the id of a paper that was merged in, by that paper's number
    attached: dict[int, int]  # gets an attached record, by that record's number


class Inheritance:
    """Plans which part of a divided paper gets what, and moves the marks when the change commits."""

    def __init__(self, database: Database, stage: Stage, sorter: Sorter) -> None:
        self._database, self._stage, self._sorter = database, stage, sorter

    def _shown(self, paper: int) -> int:
        """Return the record that has given the paper its title until now."""
        records = self._stage.described(paper)
        if len(records) == 1:
            return records[0]
        return max(records, key=lambda record: fullness(self._stage.identity(record).record))

    def _origins(self, paper: int, stored: Sequence[Origin], marks: TimedMarks) -> list[Origin]:
        digests = self._stage.digests
        attached = [digests[record] for record in self._stage.attached(paper)]
        if not (marks.marks or attached or stored):
            return []
        return completed(stored, marks.marks, attached, [digests[self._shown(paper)], *self._records(paper)])

    def _records(self, paper: int) -> dict[int, int]:
        return {self._stage.digests[record]: record for record in self._stage.described(paper)}

    def divisions(self) -> dict[int, Division]:
        """Plan how each paper whose records have gone different ways is parted."""
        stage, groups = self._stage, self._sorter.groups
        divided = [
            paper
            for paper in sorted(self._sorter.disturbed)
            if len({groups.of(record)[0] for record in stage.described(paper)}) > 1
        ]
        marks, stored = read_marks(self._database, divided), read_origins(self._database, divided)
        return {
            paper: self._division(
                paper, self._origins(paper, stored.get(paper, ()), marks.get(paper, NO_MARKS))
            )
            for paper in divided
        }

    def _division(self, paper: int, origins: Sequence[Origin]) -> Division:
        stage, records = self._stage, self._records(paper)
        placed = [(records[origin.record], origin) for origin in origins]
        returned = {origin.paper: record for record, origin in placed if origin.paper}
        paper_id = self._database.value("SELECT id FROM papers WHERE number = ?", paper)
        # In order, the id goes to: the record pinned to it; the record that had it before a merge; a marked
        # record, since the reader's files may quote the id; the record it was made from; the one shown.
        [keeper, *_] = [
            *(record for record in records.values() if self._sorter.groups.pin_of(record) == paper),
            *filter(None, [returned.pop(paper, None)]),
            *(record for record, origin in placed if (origin.marks or origin.attached) and not returned),
            *(record for record in records.values() if stage.identity(record).name[:8] == paper_id[:8]),
            self._shown(paper),
        ]
        homes = defaultdict(list)
        for record, origin in placed:
            for digest in origin.attached:
                homes[digest].append(record)
        attached = {
            record: (homes[stage.digests[record]] or [keeper]).pop() for record in stage.attached(paper)
        }
        together = self._sorter.groups.together
        returned = {old: record for old, record in returned.items() if not together(record, keeper)}
        return Division(keeper, returned, attached)

    def commit(
        self,
        papers: Collection[int],
        paper_of: Mapping[int, int],
        merges: Mapping[int, int],
        divided: Collection[int],
    ) -> None:
        """Hand on the marks of these papers, whose records have changed. Call it within `writing`."""
        database, merging = self._database, {*merges, *merges.values()}
        marks, stored = read_marks(database, papers), read_origins(database, papers)
        handed: dict[int, list[Origin]] = {paper: [] for paper in stored}
        shares: list[tuple[int, TimedMarks]] = []
        for paper in papers:
            whole = marks.get(paper, NO_MARKS)
            origins = self._origins(paper, stored.get(paper, ()), whole)
            if paper in merging and not any(origin.paper == paper for origin in origins):
                origins.append(Origin(self._stage.digests[self._shown(paper)], paper=paper))
            placed = list(self._placed(paper, origins, paper_of))
            for heir, origin in placed:
                handed.setdefault(heir, []).append(origin)
            if paper in divided:
                # A row of no marks keeps a part that has no source, unseen, so that the split can be undone.
                parts = {paper_of[record]: NO_MARKS for record in self._stage.described(paper)}
                shares += (parts | shared_out(whole, placed)).items()
        clear_marks(database, divided)
        move_marks(database, {paper: into for paper, into in merges.items() if paper not in divided})
        unite_marks(database, shares)
        write_origins(database, handed)

    def _placed(
        self, paper: int, origins: Sequence[Origin], paper_of: Mapping[int, int]
    ) -> Iterable[tuple[int, Origin]]:
        """Yield each origin, moved on to its record's edit, with the paper that has that record now."""
        records = self._records(paper) if origins else {}
        for origin in origins:
            record = records[origin.record]
            edit = self._sorter.successors.get(record, record)
            if paper_of[edit] == paper_of[record]:
                origin = origin._replace(record=self._stage.digests[edit])
            yield paper_of[record], origin
