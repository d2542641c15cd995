"""Coverage-guided fuzzing of the readers, from the tests' samples. Needs atheris.

PYTHONPATH=tests python -m fuzz.fuzz_formats [SAMPLE...] -max_total_time=180 -max_len=1500 -timeout=5
"""

import sys
import tempfile
from pathlib import Path

import atheris

from support.samples import SAMPLES

with atheris.instrument_imports(include=["paperdeck"]):
    # The product imports these late, which would leave them uninstrumented.
    from paperdeck.seeds.formats import prose  # noqa: F401
    from paperdeck.seeds.formats.bibtex import reader as bibtex  # noqa: F401
    from paperdeck.seeds.formats.mail import message  # noqa: F401
    from paperdeck.seeds.formats.tables import delimited  # noqa: F401
    from paperdeck.seeds.formats.tagged import ris  # noqa: F401
    from paperdeck.seeds.formats.xml import reader as xml  # noqa: F401
    from support.reading import check_any_file


if __name__ == "__main__":
    options = [word for word in sys.argv[1:] if word.startswith("-")]
    with tempfile.TemporaryDirectory() as corpus:
        for name in [word for word in sys.argv[1:] if word not in options] or SAMPLES:
            Path(corpus, name).write_text(SAMPLES[name], encoding="utf-8")
        atheris.Setup([sys.argv[0], *options, corpus], check_any_file)
        atheris.Fuzz()
