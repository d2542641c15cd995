"""Tells sound maths from broken, by reading it as TeX would."""

import re

from paperdeck.seeds.export.bibtex import commands
from paperdeck.seeds.export.bibtex.characters import maths_for

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_PLAIN = re.compile(r"[A-Za-z0-9+\-*/=<>()\[\]|.,;:!?@]")
_WORDS = re.compile(r"(?:[A-Za-z0-9 +\-*/=()\[\].,;:!?']|\\[%&#_ ,])*")
# Some mirrors drop braces, as in \mathcalO and \sqrtT.
_LOST_BRACES = re.compile(r"\\(math(?:cal|bb(?!m)|bf|rm|sf|frak)|sqrt|(?:wide)?(?:tilde|hat))([A-Za-z])\b")
_MAX_DEPTH = 12


class _Unsound(Exception):
    pass


def sound_maths(source: str) -> str | None:
    """Rewrite maths, without its dollars, in commands sure to exist. Return None if it may not compile."""
    reader = _Reader(_LOST_BRACES.sub(r"\\\1{\2}", " ".join(source.split())))
    try:
        return reader.formula(until="", depth=0) or None
    except _Unsound:
        return None


class _Reader:
    def __init__(self, source: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(source)[::-1]

    def formula(self, until: str, depth: int) -> str:
        parts: list[str] = []
        scripts = ""  # those already on the current atom
        previous = ""
        while (token := self._next()) != until:
            if token == " ":
                parts.append(token)
            elif token in ("^", "_", "'"):
                script = "_" if token == "_" else "^"
                if script in scripts and not (previous == "'" and script == "^"):
                    raise _Unsound
                scripts += script
                parts.append(token if token == "'" else token + self._argument(depth, bare=True))
            else:
                modifier = token[1:] in commands.MATHS_MODIFIERS
                parts.append(token if modifier else self._atom(token, depth))
                scripts = scripts if modifier else ""
            previous = token
        return _joined(parts)

    def _atom(self, token: str, depth: int) -> str:
        if depth > _MAX_DEPTH:
            raise _Unsound
        if token == "{":
            return "{" + self.formula("}", depth + 1) + "}"
        if token.startswith("\\"):
            return self._command(commands.MATHS_STAND_INS.get(token[1:], token[1:]), depth + 1)
        if _PLAIN.fullmatch(token):
            return token
        if token and (symbol := maths_for(token)):
            return symbol
        raise _Unsound

    def _command(self, name: str, depth: int) -> str:
        command = "\\" + name
        if name in commands.MATHS_SYMBOLS:
            return command
        if name == "sqrt" and self._skip("["):
            return f"{command}[{self._degree(depth)}]{self._argument(depth)}"
        if name in ("mathbb", "mathcal"):
            argument = self._argument(depth)
            if re.search("[a-z0-9]", re.sub(r"\\[A-Za-z]+", "", argument)):
                raise _Unsound  # these fonts have only capitals, and print other symbols for the rest
            return command + argument
        if name in commands.MATHS_WITH_ONE_ARGUMENT:
            return command + self._argument(depth)
        if name in commands.MATHS_WITH_TWO_ARGUMENTS:
            return command + self._argument(depth) + self._argument(depth)
        if name in commands.MATHS_WITH_TEXT and self._skip("{"):
            return f"{command}{{{self._words()}}}"
        if name in commands.MATHS_SIZES:
            return command + self._delimiter()
        if name == "left":
            opening, inside = self._delimiter(), self.formula(r"\right", depth)
            return _joined([command, opening, inside, r"\right", self._delimiter()])
        raise _Unsound

    def _argument(self, depth: int, bare: bool = False) -> str:
        token = self._next_visible()
        atom = self._atom(token, depth + 1)
        return atom if token == "{" or (bare and len(atom) == 1) else f"{{{atom}}}"

    def _degree(self, depth: int) -> str:
        degree = self.formula("]", depth)
        if "]" in degree:
            raise _Unsound
        return degree

    def _words(self) -> str:
        words = ""
        while (token := self._next()) != "}":
            if not token or not _WORDS.fullmatch(token):
                raise _Unsound
            words += token
        return words

    def _delimiter(self) -> str:
        token = self._next_visible()
        name = commands.MATHS_STAND_INS.get(token[1:], token[1:])
        if name in commands.DELIMITERS:
            return "\\" + name
        if token in ("(", ")", "[", "]", "|", ".", "/"):
            return token
        raise _Unsound

    def _next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _next_visible(self) -> str:
        token = self._next()
        return self._next() if token == " " else token

    def _skip(self, expected: str) -> bool:
        """Consume the next visible token if it is the expected one."""
        token = self._next_visible()
        if token and token != expected:
            self._tokens.append(token)
        return token == expected


def _joined(parts: list[str]) -> str:
    """Join the parts, keeping a letter from running into the command before it."""
    joined: list[str] = []
    for part in filter(None, parts):
        if joined and part[0].isalpha() and re.search(r"\\[A-Za-z]+$", joined[-1]):
            joined.append(" ")
        joined.append(part)
    return "".join(joined)
