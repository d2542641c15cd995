"""Finding and running other programs without a shell."""

import contextlib
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paperdeck.search import PaperdeckError


class Finished(NamedTuple):
    status: int | None  # None if it could not start or ran out of time
    output: str = ""
    timed_out: bool = False


def split_command(command: str, setting: str) -> list[str]:
    """Return the words of a command that the user wrote in `setting`."""
    try:
        if sys.platform == "win32":  # where a backslash is part of a path
            return [word.strip('"') for word in shlex.split(command, posix=False)]
        return [os.path.expanduser(word) for word in shlex.split(command)]
    except ValueError as error:
        raise PaperdeckError(f"{setting} is not a valid command: {str(error).lower()}") from None


def run_quietly(
    arguments: Sequence[str],
    timeout: float,
    *,
    text: str = "",
    capture: bool = False,
    environment: Mapping[str, str] | None = None,
) -> Finished:
    """Run a program away from the terminal with `text` as its input, and end it if it is late."""
    import signal
    import subprocess

    try:
        process = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            # No pipe unless asked: xclip leaves a daemon that would hold it open.
            stdout=subprocess.PIPE if capture else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
    except OSError:
        return Finished(None)
    with process:
        try:
            output, _ = process.communicate(text.encode(), timeout)
        except subprocess.TimeoutExpired:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            return Finished(None, timed_out=True)
    return Finished(process.returncode, (output or b"").decode(errors="replace"))
