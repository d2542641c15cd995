"""Merging, splitting and correcting papers, which overrules their sources, and undoing that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.progress import Progress, unwatched
from paperdeck.search.store.change import Change, changing
from paperdeck.search.store.grouping import Groups
from paperdeck.search.store.library_state import LibraryState
from paperdeck.search.store.marks import NO_MARKS, unite_marks
from paperdeck.search.store.papers import survivor
from paperdeck.search.store.pins import Pin
from paperdeck.seeds.errors import PaperdeckError
from paperdeck.seeds.export.bibtex.keys import cite_key, key_record
from paperdeck.seeds.paper.correction import Correction, combined
from paperdeck.seeds.paper.paper import Paper, fullness
from paperdeck.seeds.paper.record import Record


@dataclass(frozen=True)
class Outcome:
    """What a merge, a split or an edit has made, with what `undo` needs to take it back."""

    papers: dict[int, Paper]  # by number; the one that has the first id comes first
    records_before: Mapping[int, Sequence[int]] = field(default_factory=dict)  # by paper
    pins_before: Sequence[Pin] = ()
    correction_before: Record | None = None
    key_before: Record | None = None  # lets an undone split get its cite key back


class Corrector:
    """Merges, splits and edits papers. Each call is one change, and may wait for another process."""

    def __init__(self, library_state: LibraryState, progress: Progress = unwatched) -> None:
        self._state, self._database, self._progress = library_state, library_state.database, progress

    def merge(self, papers: Sequence[int]) -> Outcome:
        """Make these papers one, under the id of the first."""
        with changing(self._database, self._progress) as change:
            papers = list(dict.fromkeys(self._current(change, paper) for paper in papers))
            if len(papers) < 2:
                raise PaperdeckError("merging takes two different papers, and these ids name only one")
            before = {paper: change.stage.described(paper) for paper in papers}
            pins = [pin for pin in change.pins if pin.paper in before]
            change.arrange([record for records in before.values() for record in records], papers[0])
            change.publish()
        return Outcome(self._read(papers[:1]), before, pins)

    def split(self, paper: int) -> Outcome:
        """Part a paper's records. Its marks stay with the record that was on screen when they were made."""
        with changing(self._database, self._progress) as change:
            paper = self._current(change, paper)
            records = change.stage.described(paper)
            if len(records) < 2:
                raise PaperdeckError("this paper comes from a single record, so there is nothing to split")
            whole = self._read([paper])[paper]
            pins = [pin for pin in change.pins if pin.paper == paper]
            change.pins = [pin for pin in change.pins if pin.paper != paper]
            for part in _parts(change, paper):
                change.arrange(part)
            change.publish()
            papers = dict.fromkeys([paper, *(change.paper_of[record] for record in records)])
        parts, listed = self._read(list(papers)), set(self._state.scope(starter=True).papers)
        # A part with neither a source nor a mark has left the library.
        parts = {n: part for n, part in parts.items() if n in listed}
        return Outcome(parts, {paper: records}, pins, key_before=key_record(cite_key(whole), whole.id))

    def edit(self, paper: int, correction: Correction) -> Outcome:
        """Add to the paper's correction, which wins over every source."""
        with changing(self._database, self._progress) as change:
            paper, stage = self._current(change, paper), change.stage
            known = [
                stage.identity(n).record for n in stage.attached(paper) if stage.roles[n] == "correction"
            ]
            before = combined(sorted(known, key=fullness, reverse=True)) if known else None
            change.attach(paper, "correction", correction.applied_to(before))
            # A row of no marks keeps a paper that only its correction kept, so that this can be undone.
            change.publish(also=lambda: unite_marks(self._database, [(paper, NO_MARKS)]))
        return Outcome(self._read([paper]), correction_before=before)

    def undo(self, outcome: Outcome) -> None:
        """Take a merge, a split or an edit back. Marks that have been made since are kept."""
        with changing(self._database, self._progress) as change:
            if not outcome.records_before:
                for paper in outcome.papers:
                    change.attach(self._current(change, paper), "correction", outcome.correction_before)
            else:
                _arrange_as_before(change, outcome)
            change.publish(pinning=False)
        self._state.refresh()

    def _current(self, change: Change, paper: int) -> int:
        if not change.before.stamp(paper := survivor(self._database, paper)):
            raise LibraryError("the paper has just been removed from the library")
        return paper

    def _read(self, numbers: Sequence[int]) -> dict[int, Paper]:
        self._state.refresh()
        found = self._state.papers(numbers)
        return {number: found[number] for number in numbers if number in found}


def _arrange_as_before(change: Change, outcome: Outcome) -> None:
    stage, before = change.stage, outcome.records_before
    records = {record for part in before.values() for record in part}
    now = {stage.owner.get(record, 0) for record in records}
    if records != {record for paper in now for record in stage.described(paper)}:
        raise PaperdeckError("the paper's sources have changed since: merge or split it instead")
    change.pins = [*(pin for pin in change.pins if pin.paper not in now), *outcome.pins_before]
    for paper, part in before.items():
        change.arrange(part, paper)
        if outcome.key_before:
            change.take_in([outcome.key_before], part[0])


def _parts(change: Change, paper: int) -> list[list[int]]:
    """Part a paper's records where the rules would, else by title, or else record by record."""
    stage = change.stage
    records = stage.described(paper)
    by_rules = Groups([], stage.identity).regroup(records)
    if len(by_rules) > 1:
        return by_rules
    by_title = defaultdict(list)
    for record in records:
        by_title[b"".join(stage.identity(record).title)].append(record)
    return list(by_title.values()) if len(by_title) > 1 else [[record] for record in records]
