"""The command line as a real process, for what needs one: signals, pipes, limits and permissions."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

PATIENCE = 120  # seconds; only a failing test waits this long
_RUN = """\
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A suite run in the background ignores it.
from paperdeck.tui.cli import run
run()
"""
_DROP_OVERRIDE = """\
import ctypes, os, sys
if any(ctypes.CDLL(None).prctl(24, capability, 0, 0, 0) for capability in (1, 2)):
    sys.exit("cannot drop capabilities")
os.execv(sys.argv[1], sys.argv[1:])
"""


def command(*words, first=""):
    """`first` is Python that the process runs beforehand."""
    return [sys.executable, "-P", "-c", f"{first}\n{_RUN}", *map(str, words)]


def finished(arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(arguments, encoding="utf-8", timeout=PATIENCE, **options)


@contextmanager
def started(arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(arguments, encoding="utf-8", **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def full_disk(size):
    """For `first`: no file may be written beyond this many bytes."""
    if sys.platform == "win32":
        pytest.skip("Windows has no limit on a file's size with which to fake a full disk")
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def unprivileged(arguments):
    """Bound by file modes even under root, which gives up the capabilities that override them."""
    if sys.platform == "win32":
        pytest.skip("Windows has no modes that close a folder, or keep a file from being read")
    if os.geteuid():
        return arguments
    launcher = [sys.executable, "-S", "-I", "-c", _DROP_OVERRIDE]
    if finished([*launcher, sys.executable, "-S", "-I", "-c", ""]).returncode:
        pytest.skip("root cannot give up its privileges here")
    return [*launcher, *arguments]
