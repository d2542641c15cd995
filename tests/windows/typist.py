"""Runs a program on this process's Windows console, and types what arrives on standard input into it."""

import ctypes
import msvcrt
import os
import struct
import subprocess
import sys
import threading

KEY_EVENT = 1


def type_into(keyboard):
    handle, written = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard)), ctypes.c_ulong()
    while key := sys.stdin.buffer.raw.read(1):
        # An INPUT_RECORD: pressed, once, with no key code, scan code or modifier.
        record = struct.pack("HiHHHHI", KEY_EVENT, True, 1, 0, 0, ord(key), 0)
        ctypes.windll.kernel32.WriteConsoleInputW(handle, record, 1, ctypes.byref(written))


def main(standard_input, *arguments):
    """`standard_input` is the program's: a file, or CONIN$ for the keyboard."""
    keyboard, screen, source = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$", standard_input))
    program = subprocess.Popen(arguments, stdin=source, stdout=screen, stderr=screen)
    print(program.pid, flush=True)
    threading.Thread(target=type_into, args=[keyboard], daemon=True).start()
    os._exit(program.wait())  # An orderly exit could wait for the thread's read.


if __name__ == "__main__":
    main(*sys.argv[1:])
