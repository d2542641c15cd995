"""What differs between systems in starting, watching and limiting a process."""

import os
import sys
import threading
import time
from contextlib import suppress

MEMORY_CHECK_SECONDS = 0.05


def python_command() -> tuple[str, dict[str, str]]:
    """Return the program that starts this Python again, and the variables that it needs."""
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's python.exe only starts the real one, which would still have its files open
        # for a moment after that was killed. multiprocessing goes around it in the same way.
        return sys._base_executable, {"__PYVENV_LAUNCHER__": sys.executable}  # type: ignore[attr-defined]
    return sys.executable, {}


def is_running(process_id: int) -> bool:
    """Tell whether this machine has a process with this id."""
    if sys.platform == "win32":  # where os.kill would interrupt the process
        import psutil

        return bool(psutil.pid_exists(process_id))
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    except PermissionError:  # It is another user's.
        pass
    return True


def wait_for_parent(process_id: int) -> None:
    """Return once the parent, which holds this process's standard input open, has ended."""
    if sys.platform == "win32":  # where a waiting read of standard input would hang `import numpy`
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(process_id).wait()
    else:
        while os.read(0, 1):
            pass


def limit_memory(most: int) -> None:
    """Make this process fail if it takes more than this many bytes. macOS does not enforce that."""
    if sys.platform == "win32":
        threading.Thread(target=_exit_when_over, args=[most], daemon=True).start()
    else:
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _exit_when_over(most: int) -> None:
    import psutil

    process = psutil.Process()
    while process.memory_info().vms <= most:
        time.sleep(MEMORY_CHECK_SECONDS)
    os._exit(1)
