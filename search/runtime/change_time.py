"""When a file last changed, which an ordinary program cannot put back as it can the modification time."""

import os
import stat
import sys
from pathlib import Path


def change_time(path: Path, status: os.stat_result) -> int:
    """Return the change time of the file with this status, in the system's own unit."""
    if sys.platform == "win32" and stat.S_ISREG(status.st_mode):  # There st_ctime is the time of creation.
        import ctypes
        import msvcrt

        basic_info = (ctypes.c_int64 * 5)()  # the times of creation, access, write and change; attributes
        with path.open("rb", buffering=0) as file:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
            kernel = ctypes.windll.kernel32
            if not kernel.GetFileInformationByHandleEx(handle, 0, basic_info, ctypes.sizeof(basic_info)):
                raise ctypes.WinError()
        return int(basic_info[3])
    return status.st_ctime_ns
