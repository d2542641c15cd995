"""Measures the converter, the link finder and the labeller over a corpus. Times are CPU times.

PYTHONPATH=tests python -m bench.text DATA
"""

import gc
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from paperdeck.seeds.links import find_links
from paperdeck.seeds.paper.label import label_for, method_name
from paperdeck.seeds.paper.record import Record
from paperdeck.seeds.text import convert

NAMED_COMMAND = re.compile(r"\\([a-zA-Z]+)")
ANY_COMMAND = re.compile(r"\\\S")
# Names that are no words, so that seeing one means that its backslash was merely dropped.
BARE_NAME = re.compile(
    r"(?<![\\a-zA-Z])(math(?:cal|bb|bf|rm|sf)|text(?:bf|it|tt|sc|rm)|emph(?!a[st])|sqrt|frac(?!t)|widetilde"
    r"|varepsilon|cdot|infty|leq|geq|href|cite[pt]|boldsymbol|operatorname)"
)
REPOSITORY = re.compile(r"github\.com/([\w.-]+/[\w.-]*\w)")
IMPORT = """
import re, time, paperdeck.seeds.paper.record
started = time.process_time()
import paperdeck.seeds.text, paperdeck.seeds.links, paperdeck.seeds.paper.label
imported = time.process_time()
paperdeck.seeds.text.convert("$x^2$")
print(imported - started, time.process_time() - imported)
"""


def read_corpus(data):
    for path in sorted((data / "corpus").glob("*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                yield Record(
                    **{name: row.get(name) for name in ("title", "url", "pdf", "venue", "year")},
                    abstract=row.get("abstract", ""),
                    openreview=row.get("openreview", "").partition("id=")[2] or None,
                )


def timed(name, work, items):
    started = time.process_time()
    results = [work(item) for item in items]
    print(f"{name}: {1e6 * (time.process_time() - started) / len(items):.0f} µs each")
    return results


def share(name, part, whole):
    print(f"  {name}: {part:,} of {whole:,} ({part / whole:.2%})")


def report_import():
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output([sys.executable, "-c", IMPORT], env=environment) for _ in range(6)]
    imported, first_formula = (min(float(run.split()[column]) for run in runs) for column in (0, 1))
    print(f"import: {1e3 * imported:.1f} ms, and {1e3 * first_formula:.0f} ms more at the first markup")


def report_commands(sources, shown):
    def shows_command(source, text):
        return NAMED_COMMAND.search(text) or any(f"\\{name}" in source for name in BARE_NAME.findall(text))

    for kind, command in (("any command", ANY_COMMAND), ("a command with a name", NAMED_COMMAND)):
        had = [pair for pair in zip(sources, shown, strict=True) if command.search(pair[0])]
        share(
            f"a command left showing, where there was {kind}",
            sum(bool(shows_command(*p)) for p in had),
            len(had),
        )


def report_links(sources, links):
    right = []
    for source, found in zip(sources, links, strict=True):
        if named := REPOSITORY.findall(source.replace("\\_", "_")):
            code = next((url for url, kind in found if kind == "code"), "")
            right.append(any(name in code for name in named))
    share("a repository in the abstract is the code link", sum(right), len(right))


def main(data):
    report_import()
    records = list(read_corpus(data))
    gc.disable()  # the collector's passes over a whole corpus are not the cost of one paper
    sources = [record.abstract for record in records]
    print(f"{len(records):,} papers")
    shown = [styled.text for styled in timed("convert", convert, sources)]
    report_commands(sources, shown)
    report_links(sources, timed("find_links", find_links, [[record] for record in records]))
    titles = [convert(record.title or "").text for record in records]
    names = timed("method_name", lambda pair: method_name(*pair), list(zip(titles, shown, strict=True)))
    share("papers with a name", sum(map(bool, names)), len(names))
    titled = [
        (title.partition(": ")[0], text) for title, text in zip(titles, shown, strict=True) if ": " in title
    ]
    known = [
        (name.lower(), method_name(None, text)) for name, text in titled if " " not in name and name in text
    ]
    given = [(name, found.lower()) for name, found in known if found]
    share("with a NAME: title hidden, a name is found", len(given), len(known))
    share("and it is the title's", sum(name == found for name, found in given), len(given))
    distinct = list(dict.fromkeys(filter(None, shown)))
    starts = Counter(label[:45] for label in timed("label_for", label_for, distinct))
    share("labels unique in 45 columns", sum(count == 1 for count in starts.values()), len(distinct))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
