"""The tests that cannot apply on Windows, and why. tests/conftest.py skips them there."""

from fnmatch import fnmatchcase

# These cannot even be imported, since they drive a pseudo-terminal.
NEED_A_TERMINAL = ["tui/terminal", "tui/cli/test_completion.py"]

# A reason, and patterns for the end of a test's id.
LEFT_OUT = {}


def reason_to_skip(test_id):
    for reason, patterns in LEFT_OUT.items():
        if any(fnmatchcase(test_id, f"*{pattern}*") for pattern in patterns):
            return reason
    return None
