"""Work in another process, which never outlives the one that asked for it."""

import faulthandler
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from paperdeck.search.runtime.errors import LibraryError
from paperdeck.search.runtime.log import log, log_path, log_to, open_log, see_the_log
from paperdeck.seeds.errors import PaperdeckError

Event = dict[str, Any]
Emit = Callable[[Event], None]


class ChildDied(LibraryError):
    """The child process ended without saying why."""


class Child:
    """Runs a module that calls `serve`. The child exits when its standard input closes."""

    def __init__(self, module: str, request: Event) -> None:
        self._stopped = False
        try:
            with open_log() or nullcontext(subprocess.DEVNULL) as errors:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", module],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                    start_new_session=True,  # Ctrl-C is the parent's to handle.
                )
        except OSError as error:
            raise LibraryError(f"cannot start a background process: {error.strerror}") from error
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        with suppress(OSError):  # `events` reports a child that has died.
            self._input.write(json.dumps([str(log_path() or ""), request]).encode() + b"\n")
            self._input.flush()

    def events(self) -> Iterator[Event]:
        """Yield what the child emits until it ends, and raise what it failed with."""
        try:
            for line in self._output:
                if not line.endswith(b"\n"):
                    break
                event: Event = json.loads(line)
                if "failed" in event:
                    raise LibraryError(event["failed"])
                yield event
            if (status := self._process.wait()) and not self._stopped:
                raise ChildDied(f"a background process ended early (status {status}){see_the_log()}")
        finally:
            self.stop()
            self._output.close()

    def stop(self) -> None:
        """Kill the child. That is safe at any moment, since all that it writes is published atomically."""
        self._stopped = True
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._input.close()


def serve(work: Callable[[Event, Emit], None]) -> None:
    """In the child: read the parent's request, do the work, and report a failure."""
    log_file, request = json.loads(sys.stdin.buffer.readline())
    log_to(Path(log_file) if log_file else None)
    faulthandler.enable()  # A crash in a C library then leaves a traceback too.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        work(request, _emit)
    except PaperdeckError as error:
        _emit({"failed": str(error)})
    except Exception as error:
        log.exception("A background process failed")
        _emit({"failed": f"a background process failed: {error!r}{see_the_log()}"})


def yield_to_the_reader() -> None:
    """Lower this process's priority, so that keystrokes come before background work."""
    if hasattr(os, "nice"):
        os.nice(10)


def _emit(event: Event) -> None:
    print(json.dumps(event), flush=True)


def _exit_with_parent() -> None:
    while os.read(0, 1):
        pass
    os._exit(1)
