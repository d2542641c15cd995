"""Runs one target under atheris, which `pip install atheris` provides. Other options go to libFuzzer.

    PYTHONPATH=tests python -m fuzz TARGET [FOLDER_OF_SEEDS] -max_total_time=120

A target is a module fuzz_TARGET with `check(data)`, which raises on a fault, and `LONGEST`, the size of an
input in bytes. It may give `SEEDS` to start from, and `WORDS` for the fuzzer to insert.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

name, *arguments = sys.argv[1:]
# The fuzzing stays inside this block, because the product imports most of its readers late.
with atheris.instrument_imports(include=["paperdeck"]), tempfile.TemporaryDirectory() as folder:
    target = import_module(f"fuzz.fuzz_{name}")
    corpus, words = Path(folder, "corpus"), Path(folder, "words")
    corpus.mkdir()
    for number, seed in enumerate(getattr(target, "SEEDS", [])):
        target.check(seed)  # Imports would otherwise count towards an input's time-out.
        (corpus / str(number)).write_bytes(seed)
    options = [f"-max_len={target.LONGEST}", "-len_control=0", "-timeout=20"]
    options.append("-entropic_scale_per_exec_time=1")  # Quick inputs are mutated more often.
    if hasattr(target, "WORDS"):
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped), encoding="ascii")
        options.append(f"-dict={words}")
    atheris.Setup([sys.argv[0], *options, str(corpus), *arguments], target.check)
    atheris.Fuzz()
