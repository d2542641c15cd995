"""The completion scripts, in the real shells."""

import os
import shlex
import sys

import pytest

from support.commands import finished
from support.programs import require
from support.terminal import Terminal

# What is typed before Tab, and the line that it leaves.
LINES = {
    "paperdeck sea": "paperdeck search",
    "paperdeck --ver": "paperdeck --version",
    "paperdeck shel": "paperdeck shelf.jsonl",
    "paperdeck search teapot --cou": "paperdeck search teapot --count",
    "paperdeck search --format bibt": "paperdeck search --format bibtex",
    "paperdeck search --sort=ye": "paperdeck search --sort=year",
    "paperdeck search shel": "paperdeck search shel",
    "paperdeck mark x --status sk": "paperdeck mark x --status skipped",
    "paperdeck add tw": r"paperdeck add two\ words.bib",
    "paperdeck remove shel": "paperdeck remove shelf",
    "paperdeck completion fi": "paperdeck completion fish",
}
INTERACTIVE = {
    "bash": (["bash", "--norc", "-i"], "bind 'set bell-style none'"),
    "zsh": (["zsh", "-f", "-i"], "bindkey -e; autoload compinit; compinit -u -D"),
}


@pytest.fixture
def script(cli, ids, tmp_path, tmp_path_factory, monkeypatch):
    """Puts `paperdeck` on the path, and returns the file of a shell's script."""
    programs = tmp_path_factory.mktemp("bin")
    (programs / "paperdeck").write_text(
        f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m paperdeck.tui "$@"\n'
    )
    (programs / "paperdeck").chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "two words.bib").touch()

    def save(shell):
        require(shell)
        (programs / shell).with_suffix(".script").write_text(cli("completion", shell).out)
        return (programs / shell).with_suffix(".script")

    return save


@pytest.mark.parametrize("shell", INTERACTIVE)
def test_tab_completes(script, shell):
    arguments, setup = INTERACTIVE[shell]
    path = script(shell)
    with Terminal(arguments, size=(200, 60)) as terminal:
        terminal.send(f"{setup}; source {shlex.quote(str(path))}; PS1='re''ady> '\r")
        terminal.expect("ready> ")
        for number, (typed, completed) in enumerate(LINES.items()):
            # The line is not run: it becomes the argument of `:`.
            terminal.send(f"{typed}\t@{number}@\x01: \r")
            line = terminal.expect(f"ready> : (.*)@{number}@.*\nready> ")[1]
            assert line.rstrip() == completed
        terminal.send("paperdeck fetch neurips202\t\t")
        terminal.expect("neurips2024")


def test_fish_completes(script):
    questions = [*LINES, "paperdeck fetch neurips202"]
    asking = "".join(f"; complete -C {shlex.quote(typed)} | cut -f 1; echo @" for typed in questions)
    done = finished(["fish", "--no-config", "-c", f"source {shlex.quote(str(script('fish')))}{asking}"])
    *answers, venues, _ = (answer.splitlines() for answer in done.stdout.split("@\n"))
    assert done.stderr == "" and "neurips2024" in venues
    for (typed, completed), offers in zip(LINES.items(), answers, strict=True):
        assert offers[:1] == ([] if typed == completed else shlex.split(completed)[-1:])
