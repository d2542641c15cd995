"""Copying text, and saying truthfully how far it got."""

import base64
import os
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple

from paperdeck.tui.desktop import pyperclip_child
from paperdeck.tui.desktop.display import TMUX_TIMEOUT, desktop_environment, is_wsl, why_no_desktop
from paperdeck.tui.desktop.programs import run_quietly

ROUTES = ("auto", "system", "tmux", "osc52")

SYSTEM_TIMEOUT = 2.0
WSL_TIMEOUT = 5.0  # reading back starts PowerShell

# Bytes of text, chosen so that the whole sequence stays under 100 kB, or under 4 kB where it is cut early.
OSC52_LIMIT = 74_000
SMALL_OSC52_LIMIT = 2_900
SCREEN_PIECE = 76


class Delivery(NamedTuple):
    """What became of a copy. `how` follows "Copied" or "Sent", or else gives the cause of failure."""

    outcome: Literal["confirmed", "sent", "too_long", "failed"]
    how: str


def copy(text: str, route: str, write_terminal: Callable[[str], None]) -> Delivery:
    """Send `text` by one of ROUTES. Blocks for a few seconds at worst, and never raises."""
    text = text.encode(errors="replace").decode()  # a lone surrogate has no UTF-8 form
    if not text:
        return Delivery("failed", "there is nothing to copy")
    match route:
        case "auto":
            return _copy_by_best_route(text, write_terminal)
        case "system":
            return _copy_to_system(text)
        case "tmux":
            return _copy_to_tmux(text)
        case "osc52":
            return _copy_by_osc52(text, write_terminal)
    return Delivery("failed", f"the clipboard route {route!r} is not one of {', '.join(ROUTES)}")


def describe_routes() -> list[tuple[str, bool, str]]:
    """Return each route, whether it works here and why, in the order of "auto". No clipboard changes."""
    system_fault = _run_pyperclip("probe")
    tmux_fault = _run_tmux(["list-buffers"])
    return [
        ("system", not system_fault, system_fault or "the desktop clipboard; each copy is read back"),
        ("tmux", not tmux_fault, tmux_fault or "the tmux buffer, which tmux 3.2+ passes to the terminal"),
        ("osc52", *_describe_osc52()),
    ]


def _copy_by_best_route(text: str, write_terminal: Callable[[str], None]) -> Delivery:
    delivery = _copy_to_system(text)
    if delivery.outcome == "failed":
        delivery = _copy_to_tmux(text)
    if delivery.outcome == "failed":
        delivery = _copy_by_osc52(text, write_terminal)
    return delivery


def _copy_to_system(text: str) -> Delivery:
    if fault := _run_pyperclip("copy", text):
        return Delivery("failed", fault)
    return Delivery("confirmed", "to the clipboard")


def _run_pyperclip(action: str, text: str = "") -> str | None:
    """Run pyperclip in a child process, and return the cause if it fails."""
    environment = desktop_environment()
    if cause := why_no_desktop(environment):
        return cause
    finished = run_quietly(
        [sys.executable, "-P", pyperclip_child.__file__, action],
        WSL_TIMEOUT if is_wsl() else SYSTEM_TIMEOUT,
        text=text,
        environment=environment,
    )
    if finished.timed_out:
        return "the clipboard program did not answer"
    match finished.status:
        case pyperclip_child.DONE:
            return None
        case pyperclip_child.NO_PROGRAM if is_wsl():
            return "clip.exe or powershell.exe is not on PATH"
        case pyperclip_child.NO_PROGRAM:
            return "no clipboard program is installed (xclip, xsel or wl-clipboard)"
        case pyperclip_child.NOT_READ_BACK:
            return "the clipboard did not take the text"
    return "the clipboard program failed"


def _copy_to_tmux(text: str) -> Delivery:
    # -w forwards the buffer by OSC 52, so it has that limit. Before 3.2, tmux refuses the flag.
    forward = len(text.encode()) <= _osc52_limit()
    if forward and not _run_tmux(["load-buffer", "-w", "-"], text):
        return Delivery("sent", "to the tmux buffer")
    if fault := _run_tmux(["load-buffer", "-"], text):
        return Delivery("failed", fault)
    return Delivery("sent", "to the tmux buffer only")


def _run_tmux(arguments: list[str], text: str = "") -> str | None:
    """Run a tmux command, and return the cause if it fails."""
    if not os.environ.get("TMUX"):
        return "this is not a tmux pane"
    finished = run_quietly(["tmux", *arguments], TMUX_TIMEOUT, text=text)
    if finished.status == 0:
        return None
    if finished.status is None and not finished.timed_out:
        return "the tmux program is not on PATH"
    return "the tmux server did not answer"


def _copy_by_osc52(text: str, write_terminal: Callable[[str], None]) -> Delivery:
    payload = text.encode()
    if len(payload) > _osc52_limit():
        return Delivery("too_long", f"{len(payload):,} bytes is more than OSC 52 carries here")
    sequence = f"\x1b]52;c;{base64.b64encode(payload).decode()}\a"
    if _maybe_in_screen():
        # Without $STY the TERM may as well come from a tmux beyond SSH, which needs the bare form.
        sequence = _pass_through_screen(sequence) + ("" if os.environ.get("STY") else sequence)
    try:
        write_terminal(sequence)
    except Exception as error:  # the caller's terminal may be closing
        return Delivery("failed", f"the terminal could not be written to: {error}")
    if os.environ.get("TMUX"):
        return Delivery("sent", "by OSC 52, which tmux drops unless set-clipboard is on")
    return Delivery("sent", "by OSC 52")


def _pass_through_screen(sequence: str) -> str:
    """Wrap the sequence in short DCS strings, which GNU screen hands on although it drops OSC 52."""
    starts = range(0, len(sequence), SCREEN_PIECE)
    return "".join(f"\x1bP{sequence[start : start + SCREEN_PIECE]}\x1b\\" for start in starts)


def _maybe_in_screen() -> bool:
    if os.environ.get("TMUX"):
        return False
    return bool(os.environ.get("STY")) or os.environ.get("TERM", "").startswith("screen")


def _osc52_limit() -> int:
    return SMALL_OSC52_LIMIT if _maybe_in_screen() or os.environ.get("TERMUX_VERSION") else OSC52_LIMIT


def _describe_osc52() -> tuple[bool, str]:
    if os.environ.get("TMUX"):
        setting = run_quietly(["tmux", "show-options", "-sv", "set-clipboard"], TMUX_TIMEOUT, capture=True)
        if setting.output.strip() != "on":
            return False, "tmux drops it unless set-clipboard is on"
    elif os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return False, "Terminal.app ignores it"
    return True, f"up to {_osc52_limit():,} bytes; never confirmed, and some terminals ignore it"
