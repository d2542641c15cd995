"""Records that belong to a paper rather than to a source."""

from collections.abc import Mapping

from paperdeck.search.runtime.progress import Progress, unwatched
from paperdeck.search.store.catalog import Catalog
from paperdeck.search.store.change import changing
from paperdeck.search.store.database import Database
from paperdeck.search.store.papers import survivor
from paperdeck.seeds.paper.record import Record, Role


def attach(
    database: Database, role: Role, records: Mapping[int, Record | None], progress: Progress = unwatched
) -> Catalog:
    """Pin a record to each of these papers as one change, in place of its earlier one of that role.

    None removes the earlier one. A paper that has left the library meanwhile is passed over.
    """
    with changing(database, progress) as change:
        current = {survivor(database, paper): record for paper, record in records.items()}
        for paper, record in current.items():
            if change.before.stamp(paper):
                change.attach(paper, role, record)
        return change.publish()
