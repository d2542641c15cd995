"""Puts an export through the programs that will read it: LaTeX, and paperdeck itself."""

import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from paperdeck.seeds.export import export
from paperdeck.seeds.formats import read_file
from paperdeck.seeds.paper.marks import UNMARKED
from paperdeck.seeds.paper.paper import Paper
from paperdeck.seeds.paper.record import Record

HAS_LATEX = bool(shutil.which("bibtex") and shutil.which("pdflatex"))


class Typeset(NamedTuple):
    errors: list[str]
    bibliography: str


def paper(id="p1", **fields):
    made_up = {"title": "Sorting Socks", "authors": ("Ada Example",), "venue": "SOCKS", "year": 2031}
    return Paper(id, [Record(**made_up | fields)], ["drawer"])


def exported(format, *papers, marks=UNMARKED):
    """The text, and the warnings."""
    warnings = []
    return "".join(export(((each, marks) for each in papers), format, warnings.append)), warnings


def typeset(bib: str, folder: Path, style: str = "plain", body: str = "") -> Typeset:
    """Runs bibtex and pdflatex over every entry, with only the packages that docs/export.md names."""
    packages = "amssymb,url,natbib" if style.endswith("nat") else "amssymb"
    (folder / "refs.bib").write_text(bib, encoding="utf-8")
    (folder / "doc.aux").write_text(f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{refs}}\n")
    (folder / "doc.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{{packages}}}\\tracinglostchars=3\n"
        f"\\begin{{document}}{body}\\nocite{{*}}\\bibliography{{refs}}\\end{{document}}\n"
    )
    status, said = _run(folder, "bibtex", "doc")
    errors = re.findall(r".*(?:---line|Sorry|error message).*", said) or [said] if status else []
    # A citation in the body gets its authors' names only on the second pass.
    for _ in range(2 if body else 1):
        status, said = _run(folder, "pdflatex", "-interaction=nonstopmode", "-draftmode", "doc")
        errors += re.findall(r"(?ms)^!.*?^l\.\d+[^\n]*", said) or [said[-500:]] if status else []
    return Typeset(errors, (folder / "doc.bbl").read_text(encoding="utf-8", errors="replace"))


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(errors="replace")


def read_back(path: Path) -> list[Paper]:
    return [Paper("again", [record]) for record in read_file(path) if isinstance(record, Record)]


def differences(one: Paper, other: Paper) -> list[str]:
    fields = ("title", "authors", "year", "links", "abstract")
    return [field for field in fields if getattr(one, field) != getattr(other, field)]
