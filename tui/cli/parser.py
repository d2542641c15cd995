"""From the words of a command line to a command and its arguments."""

import argparse
import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from paperdeck.search import VERSION
from paperdeck.tui.cli import streams
from paperdeck.tui.cli.commands import COMMANDS

QUERY_FLAGS = ("-q", "--query")

# What other tools call a command. The nearest spelling would mislead: "list" is nearest to "split".
_OTHER_NAMES = {
    "list": "search",
    "ls": "search",
    "find": "search",
    "export": "search --format",
    "import": "add",
    "star": "mark --star",
    "tag": "mark --tag",
    "rm": "remove",
    "delete": "remove",
    "update": "fetch",
    "refresh": "fetch",
}

_ABOUT = """\
Read research papers in the terminal: search a whole conference as you type.

With no command, open the reader. Paths are added, or read again if they have
changed, and shown alone; with none, the last view resumes."""

_EXAMPLES = """\
examples:
  paperdeck fetch icml2025
  paperdeck papers.bib -q 'diffusion has:code'
  paperdeck search is:starred --format bibtex > shortlist.bib

`paperdeck COMMAND --help` says more about each command."""


class UsageError(Exception):
    """The command line makes no sense."""

    def __init__(self, program: str, cause: str) -> None:
        super().__init__(f"{program}: {cause} (see `{program} --help`)")


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str, **more: Any) -> None:
        more |= {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
        super().__init__(program, description=description, **more)

    @property
    def flags(self) -> list[argparse.Action]:
        return [action for action in self._actions if action.option_strings]

    @property
    def operand(self) -> argparse.Action | None:
        return next((action for action in self._actions if not action.option_strings), None)

    def error(self, message: str) -> NoReturn:
        raise UsageError(self.prog, message)

    def _print_message(self, message: str, file: object = None) -> None:
        """Write help and the version as data, since argparse would hide a failure to write them."""
        streams.emit([message])

    def read(self, words: Sequence[str]) -> argparse.Namespace:
        """Parse words in which flags may stand among the operands, and a value may start with a dash."""
        known = {name: flag for flag in self.flags for name in flag.option_strings}
        flags: list[str] = []
        operands: list[str] = []
        rest = iter(words)
        for word in rest:
            name = word.partition("=")[0]
            if word == "--":
                operands += rest
            elif word in known and known[word].nargs != 0:
                value = next(rest, None)
                if value == "--":
                    value = next(rest, None)
                elif value in known:  # The value was left out, which argparse will report.
                    value = None
                flags.append(word if value is None else f"{word}={value}")
            elif name in known:
                flags.append(word)
            elif word.startswith("-") and word != "-" and " " not in word:
                self.error(self._unknown_flag(name, list(known)))
            else:
                operands.append(word)
        if operands and not self.operand:
            self.error(f"it takes no {operands[0]!r}")
        # Before Python 3.13, argparse turns the value "--" into an empty list.
        flags = [flag.removesuffix("=--") if flag.partition("=")[2] == "--" else flag for flag in flags]
        return self.parse_args([*flags, "--", *operands] if operands else flags)

    def _unknown_flag(self, name: str, known: list[str]) -> str:
        if self.operand and self.operand.metavar == "QUERY" and not name.startswith("--"):
            return f"there is no flag {name}; put -- before a query with a word that starts with -"
        near = _nearest(name, known)
        return f"there is no flag {name}" + (f"; did you mean {near}?" if near else "")


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Parse a command line. The result's `run` takes it, and returns the exit status."""
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        if word in COMMANDS and before not in QUERY_FLAGS:
            return command_parser(word).read([*words[:place], *words[place + 1 :]])
        if word == "--" or not (word.startswith("-") or before.startswith("-")):
            break
    if words:
        _refuse_mistyped_command(words[0])
    return reader_parser().read(words)


def command_parser(name: str) -> Parser:
    module = import_module(f"paperdeck.tui.cli.commands.{name}")
    parser = Parser(f"paperdeck {name}", module.DESCRIPTION)
    module.declare(parser)
    parser.set_defaults(run=module.run, refuse=parser.error)
    return parser


def reader_parser() -> Parser:
    commands = "".join(f"  {name:<12}{summary}\n" for name, summary in COMMANDS.items())
    usage = "paperdeck [PATH...] [-q QUERY] [--all]\n       paperdeck COMMAND ..."
    parser = Parser("paperdeck", _ABOUT, usage=usage, epilog=f"commands:\n{commands}\n{_EXAMPLES}")
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a file of papers, or a folder of them")
    parser.add_argument(*QUERY_FLAGS, type=text, help="start with this search")
    parser.add_argument("--all", action="store_true", help="show the whole library")
    parser.add_argument("--version", action="version", version=f"paperdeck {VERSION}")
    parser.set_defaults(run=_open_reader)
    return parser


def text(word: str) -> str:
    """Read an argument that is not a path, as UTF-8 even where the locale could not decode it."""
    if any("\udc80" <= character <= "\udcff" for character in word):
        return word.encode(errors="surrogateescape").decode(errors="replace")
    return word


def _open_reader(arguments: argparse.Namespace) -> int:
    from paperdeck.tui.cli.wildcards import expand_wildcards
    from paperdeck.tui.launch import read

    return read(expand_wildcards(arguments.paths), arguments.query, arguments.all)


def _refuse_mistyped_command(word: str) -> None:
    if word.isalpha() and not os.path.lexists(word):
        name = word.lower()
        near = _OTHER_NAMES.get(name) or _nearest(name, [*COMMANDS, "--help", "--version"])
        if near:
            raise UsageError("paperdeck", f"{word!r} is neither a command nor a path; did you mean {near}?")


def _nearest(word: str, known: list[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, known, 1, cutoff=0.65)), None)
