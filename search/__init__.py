"""Papers kept and found: the library, its index and the query language."""

import warnings

from paperdeck.search.library import Library
from paperdeck.search.query.results import Results
from paperdeck.search.runtime.errors import LibraryError, UnknownPaper
from paperdeck.seeds.errors import PaperdeckError, SourceError
from paperdeck.seeds.paper.marks import Marks
from paperdeck.seeds.paper.paper import Paper

# Whoosh 2.7.4 predates these warnings, which appear whenever it is imported without bytecode.
for _category in (SyntaxWarning, DeprecationWarning):
    warnings.filterwarnings("ignore", category=_category, module=r".*whoosh")

__all__ = [
    "Library",
    "LibraryError",
    "Marks",
    "Paper",
    "PaperdeckError",
    "Results",
    "SourceError",
    "UnknownPaper",
]
