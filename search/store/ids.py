"""Giving papers their ids. An id is never forgotten, so a paper that comes back gets its own."""

from collections.abc import Collection, Iterable, Sequence

from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import paper_number, survivor

ID_LENGTH = 8


class Namer:
    """Decides which paper a group of records is. Only the holder of the change lock may use it."""

    def __init__(self, database: Database, live: Collection[int], names: Iterable[str]) -> None:
        self._database = database
        self._live = live
        self._last = database.value("SELECT max(number) FROM papers") or 0
        wanted = sorted({name[:ID_LENGTH] for name in names}) if self._last else []
        known = list(database.rows_for("SELECT id, paper FROM ids WHERE id IN ({})", wanted))
        self._known = {paper_id: survivor(database, paper) for paper_id, paper in known}
        self._new_ids: dict[str, int] = {}
        self._new_papers: list[tuple[int, str]] = []
        self._revived: set[int] = set()
        self.merges: dict[int, int] = {}

    def paper_for(self, members: Collection[int], names: Sequence[str]) -> int:
        """Return the one paper that these papers and the arriving records with these names become."""
        short = [name[:ID_LENGTH] for name in names]
        former = {self._known[name] for name in short if name in self._known}
        returning = sorted(filter(self._is_gone, former))
        self._revived.update(returning)
        paper, *merged = [*sorted(members), *returning] or [self._paper_named(names[0])]
        self.merges.update(dict.fromkeys(merged, paper))
        for name in short:
            if name not in self._known:
                self._new_ids.setdefault(name, paper)
        return paper

    def _is_gone(self, paper: int) -> bool:
        return paper not in self._live and paper not in self._revived

    def _paper_named(self, name: str) -> int:
        """Make a paper for this name, lengthening its id while another paper has it."""
        paper_id = name[:ID_LENGTH]
        holder = self._known.get(paper_id)
        while holder or paper_id in self._new_ids:
            if holder and self._is_gone(holder):
                self._revived.add(holder)
                return holder
            paper_id += name[len(paper_id) % len(name)]
            holder = paper_number(self._database, paper_id)
        self._last += 1
        self._new_papers.append((self._last, paper_id))
        self._new_ids[paper_id] = self._last
        return self._last

    def alias(self, paper_id: str, paper: int) -> None:
        """Let an id from another library stand for the paper, unless it is taken."""
        if paper_number(self._database, paper_id) is None:
            self._new_ids.setdefault(paper_id, paper)

    def stage(self) -> None:
        self._database.run_in_steps("INSERT INTO papers (number, id) VALUES (?, ?)", self._new_papers)
        self._database.run_in_steps("INSERT INTO ids VALUES (?, ?)", sorted(self._new_ids.items()), 1500)
