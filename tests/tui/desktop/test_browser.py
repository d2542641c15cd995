import os
import sys

import pytest

from paperdeck.seeds.errors import PaperdeckError
from paperdeck.tui.desktop import browser
from paperdeck.tui.desktop.browser import open_link, open_pdf

LINK = "https://example.org/a%size?b=$(c)&d={url};\\1"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(browser, "STARTUP_WAIT", 20)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("viewer --new-tab", ["--new-tab", LINK]),
        ("viewer {url} 'two words'", [LINK, "two words"]),
        ("viewer --app=%s", [f"--app={LINK}"]),
    ],
)
def test_setting_gets_the_link_untouched(program, monkeypatch, command, expected):
    log, other = program("viewer"), program("other")
    monkeypatch.setenv("BROWSER", "other")
    open_link(LINK, command)
    assert log.read_text().splitlines() == expected
    assert not other.exists()


@pytest.mark.parametrize(
    "url",
    [
        "file:///notes",
        "javascript:x",
        "--help",
        "https://",
        " https://a.org",
        "https://a.org/\0",
        "http://[x",
    ],
)
def test_only_web_links_are_opened(program, url):
    log = program("viewer")
    with pytest.raises(PaperdeckError, match="only http and https"):
        open_link(url, "viewer")
    assert not log.exists()


def test_browser_variable_skips_missing_and_text_browsers(program, monkeypatch):
    lynx, viewer = program("lynx"), program("viewer")
    monkeypatch.setenv("BROWSER", "missing:lynx:viewer %s")
    open_link(LINK, None)
    assert viewer.read_text() == f"{LINK}\n"
    assert not lynx.exists()


@pytest.mark.parametrize(
    ("platform", "wsl", "opener"),
    [
        ("linux", False, "xdg-open"),
        ("darwin", False, "open"),
        ("linux", True, "wslview"),
        ("linux", True, "rundll32.exe"),
    ],
)
def test_platform_opener(program, monkeypatch, platform, wsl, opener):
    log = program(opener)
    monkeypatch.setenv("DISPLAY", ":made-up")
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(browser, "is_wsl", lambda: wsl)
    open_link(LINK, None)
    assert log.read_text().splitlines()[-1] == LINK


def test_ssh_without_a_display_says_so(program, monkeypatch):
    log = program("xdg-open")
    monkeypatch.setenv("SSH_TTY", "/dev/made-up")
    with pytest.raises(PaperdeckError, match="SSH login with no display"):
        open_link(LINK, None)
    assert not log.exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("missing", "could not start"),
        ("broken", "status 3"),
        ("w3m", "text browser"),
        ("a 'b", "not a valid"),
    ],
)
def test_bad_setting_names_the_cause_and_prints_nothing(program, capfd, command, cause):
    program("broken", "echo noise; echo noise >&2; exit 3")
    with pytest.raises(PaperdeckError, match=cause):
        open_link(LINK, command)
    assert capfd.readouterr() == ("", "")


def test_browser_that_stays_open_is_left_running_in_its_own_session(program, tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "STARTUP_WAIT", 0.01)
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    program("viewer", f"echo $$ > {pipe}; exec sleep 600")
    open_link(LINK, "viewer")
    process = int(pipe.read_text())
    try:
        assert os.getsid(process) == process
    finally:
        os.kill(process, 15)


@pytest.mark.parametrize(
    ("installed", "command", "expected", "at_page"),
    [
        ("viewer", "viewer", ["{folder_url}/a%20%7Bb%7D.pdf#page=7"], True),
        ("okular", None, ["--page", "7", "{path}"], True),
        ("xdg-open", None, ["{path}"], False),
    ],
)
def test_a_pdf_opens_at_its_page(program, monkeypatch, tmp_path, installed, command, expected, at_page):
    log, path = program(installed), tmp_path / "a {b}.pdf"
    monkeypatch.setenv("DISPLAY", ":0")
    assert open_pdf(path, 7, command) == at_page
    assert log.read_text().splitlines() == [
        one.format(path=path, folder_url=tmp_path.as_uri()) for one in expected
    ]


def test_a_file_is_not_opened_over_ssh_nor_under_another_name(program, monkeypatch, tmp_path):
    log = program("viewer")
    monkeypatch.setenv("DISPLAY", ":0")
    with pytest.raises(PaperdeckError, match="does not end in"):
        open_pdf(tmp_path / "a.desktop", 1, "viewer")
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    with pytest.raises(PaperdeckError, match="SSH"):
        open_pdf(tmp_path / "a.pdf", 1, "viewer")
    assert not log.exists()
