"""What a parser accepts, in the terms that a completion script needs."""

from argparse import Action
from typing import NamedTuple, Self

from paperdeck.tui.cli.parser import Parser

_FILES = ("PATH", "FILE", "FOLDER")
# Pipelines that read the same in every shell, and print one name on each line.
_LISTINGS = {
    "SOURCE": "command paperdeck sources 2>/dev/null | cut -d ' ' -f 1",
    "VENUE": "command paperdeck fetch --list 2>/dev/null | cut -d ' ' -f 1",
}


class Values(NamedTuple):
    """What a flag or operand can be completed with. If all are empty, it takes any text."""

    words: tuple[str, ...] = ()
    files: bool = False
    listing: str = ""

    @classmethod
    def of(cls, action: Action) -> Self:
        return cls(
            tuple(action.choices or ()), action.metavar in _FILES, _LISTINGS.get(str(action.metavar), "")
        )


class Flag(NamedTuple):
    names: tuple[str, ...]
    help: str
    values: Values | None  # None if it takes no value


class Outline(NamedTuple):
    name: str
    summary: str
    flags: list[Flag]
    operands: Values

    @classmethod
    def of(cls, parser: Parser, name: str = "", summary: str = "") -> Self:
        flags = [
            Flag(tuple(flag.option_strings), flag.help or "", None if flag.nargs == 0 else Values.of(flag))
            for flag in parser.flags
        ]
        return cls(name, summary, flags, Values.of(parser.operand) if parser.operand else Values())
