import os
import sys
from pathlib import Path

import pytest
from windows.left_out import NEED_A_TERMINAL, reason_to_skip

DATA = Path(os.environ.get("PAPERDECK_TEST_DATA") or Path(__file__).parents[2] / "shared" / "data")

OUTSIDE_WORLD = [
    "BROWSER",
    "DISPLAY",
    "EDITOR",
    "NO_COLOR",
    "OPENREVIEW_TOKEN",
    "SSH_CLIENT",
    "SSH_CONNECTION",
    "SSH_TTY",
    "STY",
    "TMUX",
    "TMUX_PANE",
    "VISUAL",
    "WAYLAND_DISPLAY",
    "XDG_CACHE_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_STATE_HOME",
]

if sys.platform == "win32":
    collect_ignore = NEED_A_TERMINAL

    def pytest_collection_modifyitems(items):
        for item in items:
            if reason := reason_to_skip(item.nodeid):
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A PAPERDECK_HOME of the test's own, with the real home folder and desktop out of reach."""
    user = tmp_path_factory.mktemp("user")
    for name in ("HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):  # The last is for platformdirs.
        monkeypatch.setenv(name, str(user))
    monkeypatch.setenv("PAPERDECK_HOME", str(user / "deck"))
    for name in OUTSIDE_WORLD:
        monkeypatch.delenv(name, raising=False)
    return user / "deck"


@pytest.fixture(scope="session")
def data():
    """The folder of real papers, for the tests that can use it."""
    if not (DATA / "corpus").is_dir():
        pytest.skip("no folder of real papers; set PAPERDECK_TEST_DATA to one")
    return DATA
