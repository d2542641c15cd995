"""Completion for zsh: a script to source after `compinit`, or to save as `_paperdeck` in `$fpath`."""

import re
from collections.abc import Sequence
from shlex import quote

from paperdeck.tui.cli.shells.outline import Outline, Values

_SCRIPT = """\
#compdef paperdeck

_paperdeck() {{
    local command result=1
    local -a commands=(
{commands}
    )
    if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
        _describe command commands && result=0
    elif ((CURRENT > 2)) && [[ " {names} " == *" $words[2] "* ]]; then
        command=$words[2]
        shift words
        ((CURRENT--))
    fi
    case $command in
{cases}
    esac && result=0
    return result
}}

if [[ $funcstack[1] == _paperdeck ]]; then
    _paperdeck "$@"
else
    compdef _paperdeck paperdeck
fi
"""


def script(reader: Outline, commands: Sequence[Outline]) -> str:
    return _SCRIPT.format(
        commands="\n".join(f"        {quote(f'{command.name}:{command.summary}')}" for command in commands),
        names=" ".join(command.name for command in commands),
        cases="\n".join(_case(outline) for outline in (*commands, reader)),
    )


def _case(outline: Outline) -> str:
    specs = [f"*: :{_offer(outline.operands)}"]
    for flag in outline.flags:
        help = re.sub(r"[][:\\]", r"\\\g<0>", flag.help)
        for name in flag.names:
            equals = "=" if name.startswith("--") else ""
            specs.append(
                f"*{name}{equals}[{help}]: :{_offer(flag.values)}" if flag.values else f"{name}[{help}]"
            )
    arguments = "".join(f" \\\n        {quote(spec)}" for spec in specs)
    return f"    {outline.name or '*'}) _arguments -S{arguments} ;;"


def _offer(values: Values) -> str:
    if values.listing:
        return f"{{compadd -- $({values.listing})}}"
    # Free text is an empty list of words: with a blank action, zsh would offer no flags beside it.
    return "_files" if values.files else f"({' '.join(values.words)})"
