"""The real program on a real terminal."""

import base64
import re
import shlex
import signal
import subprocess

import pytest

from support.papers import SHELF, many, write_papers
from support.programs import output_of, require, tmux_server, x_display
from support.terminal import PAPERDECK, Terminal

TEAPOT = "https://github.com/example/teapot"
READY = f"of {len(SHELF)} "


def test_y_fills_a_real_x_clipboard(stocked):
    with x_display() as display, Terminal(PAPERDECK, environment={"DISPLAY": display}) as terminal:
        terminal.expect(READY)
        terminal.send("y")
        terminal.expect("Copied the code link to the clipboard")
        assert output_of("xclip", "-display", display, "-selection", "clipboard", "-o") == TEAPOT


def test_y_fills_a_default_tmuxs_buffer_and_reaches_the_terminal_outside(stocked):
    with (
        tmux_server(shlex.join(PAPERDECK)) as (socket, tmux),
        Terminal(["tmux", "-u", "-S", socket, "attach"]) as terminal,
    ):
        terminal.expect(READY)
        terminal.send("y")
        terminal.expect("Sent the code link to the tmux buffer")
        assert tmux("show-buffer") == TEAPOT
        terminal.until(lambda: base64.b64encode(TEAPOT.encode()) in terminal.output)


def test_y_over_ssh_is_sent_by_osc_52_even_just_before_quitting(stocked):
    with Terminal(PAPERDECK, environment={"SSH_TTY": "made-up"}) as terminal:
        terminal.expect(READY)
        terminal.send("yq")
        assert terminal.finish() == 0
    assert b"\x1b]52;c;" + base64.b64encode(TEAPOT.encode()) + b"\a" in terminal.output


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGINT])
def test_the_terminal_is_restored_with_nothing_printed(stocked, ending):
    with Terminal([PAPERDECK[0], "-W", "default", *PAPERDECK[1:]]) as terminal:
        terminal.expect(READY)
        assert terminal.modes != terminal.modes_at_start
        terminal.send(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert terminal.finish() == (0 if isinstance(ending, str) else 128 + ending)
        assert terminal.modes == terminal.modes_at_start
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    cursor, other_screen, mouse, paste = b"25", b"1049", b"1000", b"2004"
    assert [last[mode] for mode in (cursor, other_screen, mouse, paste)] == [b"h", b"l", b"l", b"l"]
    assert b"Warning" not in terminal.output and b"Traceback" not in terminal.output


def test_no_color_sends_no_colour_and_keeps_the_cursor_and_matches_visible(stocked):
    with Terminal([*PAPERDECK, "-q", "flow"], environment={"NO_COLOR": "1"}) as terminal:
        terminal.expect("Matching Socks by Network Flow")
        terminal.expect("left")
        cursor_row, other_row = terminal.cell(20, 2), terminal.cell(5, 3)
        assert cursor_row.reverse and not other_row.reverse and not other_row.underscore
        assert terminal.cell(terminal.text.splitlines()[3].index("Flow"), 3).underscore
        for keys, shown in (
            ("/", "keep"),
            ("\rnab\x1b[1;2D", "Note on"),
            ("\rt", "Tags for"),
            ("\rT", "Topics of"),
            ("\x1b?", "─ Help"),
            ("q:", "Export the starred|More like this"),
            ("sources\r", "All sources"),
        ):
            terminal.send(keys)
            terminal.expect(shown)
    codes = {
        int(code or 0)
        for found in re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
        for code in found.split(b";")
    }
    assert not codes & {*range(30, 39), *range(40, 49), *range(90, 108)}


def test_the_terminals_cursor_stands_at_the_caret(stocked):
    def before_cursor():
        x, y = terminal.cursor
        return "".join(terminal.cell(column, y).data for column in range(x))

    with Terminal(PAPERDECK) as terminal:
        terminal.expect(READY)
        for keys, text in (
            ("/flow", " / flow"),
            ("\x02\x02", " / fl"),
            ("\rn深い", " 深い"),
            ("\nsecond", " second"),
            ("\rtone, two", " one, two"),
            ("\rSsh", " › sh"),
            ("\r:redraw", " › redraw"),
            ("\r/", " / flow"),
        ):
            terminal.send(keys)
            terminal.until(
                lambda text=text: before_cursor() == text and terminal.cell(*terminal.cursor).reverse
            )


def test_it_follows_a_resize_down_to_40_by_10(stocked):
    with Terminal(PAPERDECK, environment={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.expect(READY)
        for size in ((3, 2), (200, 55), (40, 10)):
            terminal.resize(*size)
            # Textual's signal handlers can overtake one another, so each size is drawn before the next.
            terminal.show(terminal.receive(2))
        terminal.send("j")
        terminal.expect("▌  Counting Spoons(.*\n)+─{40}\n Counting Spoons")


def test_escape_and_a_key_that_arrive_together_are_two_keys_except_in_a_note(stocked, notes):
    with Terminal(PAPERDECK) as terminal:
        terminal.expect(READY)
        for keys, shown in (
            ("/flow\x1bj", "▌  Counting Spoons"),
            ("/flow\x1b/pudding\r", "▌  Steaming"),
            ("\x1bf", "star a few"),
            ("none\x1b\rtwo", "\n two"),
            ("\x1bbx", "\n xtwo"),
            ("\x1bq\r", "✎ one"),
        ):
            terminal.send(keys)
            terminal.expect(shown)
    assert notes() == ["one\nxtwo"]


def test_the_whole_screen_comes_back_after_a_suspension(stocked):
    require("bash")
    with Terminal(["bash", "--norc"], environment={"PS1": "ready> "}) as terminal:
        terminal.send(f"{shlex.join(PAPERDECK)}\r")
        terminal.expect("left")
        terminal.send("\x1a")
        terminal.expect("Stopped")
        terminal.send("printf '\\033[2J'; echo cleared$?\r")
        terminal.expect("cleared0")
        terminal.send("fg\r")
        terminal.expect(f"(?s){READY}.*Counting Spoons.*q quit")
        terminal.send("q")


def test_papers_are_read_from_a_pipe_while_keys_come_from_the_terminal(tmp_path):
    with (
        write_papers(tmp_path / "piped.jsonl", many(4)).open() as piped,
        Terminal([*PAPERDECK, "-"], stdin=piped) as terminal,
    ):
        terminal.expect("4 of 4")
        terminal.send("q")
        assert terminal.finish() == 0


def test_a_missing_file_gets_one_line_and_no_app(tmp_path):
    with Terminal([*PAPERDECK, "nowhere.bib"], cwd=tmp_path) as terminal:
        assert terminal.finish() == 1
    assert re.fullmatch(rb"paperdeck: nowhere.bib: [^\n]+\n", terminal.output)


def test_quitting_while_indexing_leaves_no_process_and_resumes(tmp_path):
    rows = many(2500)
    with Terminal([*PAPERDECK, write_papers(tmp_path / "big.jsonl", rows)]) as terminal:
        terminal.expect("2,500 of 2,500")
        children = output_of("pgrep", "-P", str(terminal.process.pid)).split()
        terminal.send("q")
        assert terminal.finish() == 0
        terminal.until(
            lambda: all(
                subprocess.run(["kill", "-0", pid], capture_output=True).returncode for pid in children
            )
        )
    with Terminal([*PAPERDECK, "-q", f'"{rows[-1]["title"]}"']) as terminal:
        terminal.expect(" 1 of 2,500 · best")
