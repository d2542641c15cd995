import os
import sys

import pytest

from paperdeck.tui.desktop.display import is_wsl


@pytest.fixture(autouse=True)
def plain_linux_terminal(request, monkeypatch):
    if (sys.platform != "linux" or is_wsl()) and request.path.name != "test_editor.py":
        pytest.skip("only plain Linux can be kept away from the real clipboard and browser")
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("TERM_PROGRAM", "TERMUX_VERSION"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Installs shell scripts as the only programs on PATH. Each returns the file of its last arguments."""
    if sys.platform == "win32":
        pytest.skip("Windows does not run shell scripts")
    folder = tmp_path / "bin"
    folder.mkdir()
    real_path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(folder))

    def install(name, body=""):
        log = tmp_path / f"{name}.arguments"
        script = folder / name
        record = f"printf '%s\\n' \"$@\" > '{log}.new'; mv '{log}.new' '{log}'"
        script.write_text(f"#!/bin/sh\nPATH='{real_path}'\n{record}\n{body}\n")
        script.chmod(0o755)
        return log

    return install
