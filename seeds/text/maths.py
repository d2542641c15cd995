"""Reads LaTeX formulas."""

import unicodedata
from collections.abc import Callable

from paperdeck.seeds.text import symbols
from paperdeck.seeds.text.atoms import NOTHING, Atom, Kind, as_factor, set_in_line
from paperdeck.seeds.text.glyphs import accented, as_script, flat_or_script, in_alphabet, is_one_symbol
from paperdeck.seeds.text.lookahead import MAX_DEPTH, Lookahead
from paperdeck.seeds.text.marked import bare, styled
from paperdeck.seeds.text.patterns import deferred

ReadAtom = tuple[Atom, int]  # an atom, and where its source ends

_SPACE = Atom(" ", Kind.SPACE)
_SYMBOLS = {
    name: Atom(symbol, kind)
    for table, kind in (
        (symbols.LETTERS | symbols.TEXT_SYMBOLS, Kind.OPERAND),
        ({char: char for char in symbols.ESCAPED}, Kind.OPERATOR),
        (symbols.OPERANDS | {"%": "%"}, Kind.OPERAND),
        ({name: styled(letter, "bold") for name, letter in symbols.BOLD_LETTERS.items()}, Kind.OPERAND),
        (symbols.RELATIONS, Kind.RELATION),
        (symbols.OPERATORS, Kind.OPERATOR),
        (symbols.OPENERS, Kind.OPENER),
        (symbols.CLOSERS, Kind.CLOSER),
        (symbols.LARGE | {name: name for name in symbols.FUNCTIONS}, Kind.FUNCTION),
    )
    for name, symbol in table.items()
}
_READ_AS_PROSE = {
    "url",
    "href",
    "textcolor",
    "textsuperscript",
    "textsubscript",
    "unicode",
    "ding",
    *symbols.CITATIONS,
}
_BRACKETS = dict.fromkeys("([⟨", Kind.OPENER) | dict.fromkeys(")]⟩", Kind.CLOSER)
_RUN = deferred(r"[a-zA-Z]+|\d+(?:\.\d+)?")
# An unbraced script that would show as something its author cannot have meant: n^1.5, T^2/3, x^-1, d_max.
_BRACELESS_SCRIPT = deferred(r"\d(?=\d|[./]\d)|[-+](?=[\w\\(])|(?!T)[a-zA-Z](?=[a-zA-Z](?![_^]))|[(\[]")
_TWO_SYMBOLS = deferred(
    r" ?(?:\\[a-zA-Z]+|\w) ?(?:\\[a-zA-Z]+|\w)(?:$|[),$—]|\\right)| ?\d ?\d(?![\w^]|\.\d)"
)
_SET = deferred(r"[^{}()\[\]\\]*[^{}()\[\]\\],(?!\d{3}\b)[^{}]+")
_APPLIED = deferred(r"[(\[_^]|\\(?:left|[bB]ig)")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_ROOT_INDEX = deferred(r"\[([^\[\]]{1,40})\]")


class Maths:
    def __init__(self, lookahead: Lookahead, read_prose: Callable[[int, int], str]) -> None:
        self.lookahead = lookahead
        self.text = lookahead.text
        self.read_prose = read_prose
        self.column_break = "&"

    def read(self, at: int, end: int) -> str:
        if _RUN.fullmatch(self.text, at, end):
            return self.text[at:end]
        return self._formula(at, end).text

    def read_one(self, at: int, end: int) -> tuple[str, int]:
        """Read one command or script, with its arguments and scripts, outside any formula."""
        atom, at = self._atom(at, end)
        atoms = [atom]
        while self.lookahead.char(at, end) in ("^", "_"):
            script, at = self._atom(at, end)
            atoms.append(script)
        # What follows in the prose decides whether the last atom needs brackets or a space.
        following = self.lookahead.char(at, end)
        if following.isalnum() or following == "\\":
            return set_in_line([*atoms, Atom("")]), at
        return set_in_line(atoms), at

    def _formula(self, at: int, end: int) -> Atom:
        if self.lookahead.depth >= MAX_DEPTH:
            return Atom(self.text[at:end])
        self.lookahead.depth += 1
        atoms = self._atoms(at, end)
        self.lookahead.depth -= 1
        for index, atom in enumerate(atoms):
            if atom.text in ("\\over", "\\choose") and 0 < index < len(atoms) - 1:
                top, bottom = set_in_line(atoms[:index]), set_in_line(atoms[index + 1 :])
                return _fraction(top, bottom) if atom.text == "\\over" else Atom(f"C({top}, {bottom})")
        if len(atoms) == 1 and atoms[0].kind not in (Kind.SCRIPT, Kind.FLAT_SCRIPT):
            return Atom(atoms[0].text, atoms[0].kind)
        has_terms = any(atom.kind in (Kind.OPERATOR, Kind.RELATION, Kind.FRACTION) for atom in atoms[1:])
        return Atom(set_in_line(atoms), Kind.COMPOUND if has_terms else Kind.OPERAND)

    def _atoms(self, at: int, end: int) -> list[Atom]:
        atoms: list[Atom] = []
        spaced = False
        while at < end:
            start = at
            atom, at = self._atom(at, end)
            if atom.kind is Kind.SPACE:
                spaced = spaced or bool(atom.text)
                continue
            atoms.append(Atom(atom.text, atom.kind, True) if spaced else atom)
            # The space that ends a command's name is not a gap, unless one also came before it.
            if self.text[start] == "\\" and self.text[at - 1].isalpha() and not spaced:
                following = self.lookahead.skip_spaces(at, end)
                upcoming = self.lookahead.char(following, end)
                if atom.kind is Kind.OPERATOR or (atom.kind is Kind.OPERAND and upcoming.isalpha()):
                    at = following
            spaced = False
        return atoms

    def _atom(self, at: int, end: int) -> ReadAtom:
        char = self.text[at]
        if char == "\\":
            if self.lookahead.depth >= MAX_DEPTH:
                return Atom(self.text[at:end], Kind.UNKNOWN), end
            self.lookahead.depth += 1
            read = self._command(*self.lookahead.command(at, end), end)
            self.lookahead.depth -= 1
            return read
        if char in "^_":
            return self._script(char, at + 1, end)
        if char.isspace() or char == "~":
            is_about = char == "~" and self.lookahead.char(at + 1, end).isdigit()
            return Atom("~", Kind.OPERATOR) if is_about else _SPACE, at + 1
        if (close := self.lookahead.group_end(at, end)) is not None:
            group = self._formula(at + 1, close)
            # Outside an argument, {0,1} is a set whose backslashes were forgotten.
            is_set = _SET.fullmatch(self.text, at + 1, close) is not None and close - at < 60
            return Atom(f"{{{group.text}}}") if is_set else group, close + 1
        if char == "&":
            entity = next((each for each in _ENTITIES if self.text.startswith(each, at, end)), char)
            if entity in _ENTITIES:
                return Atom(_ENTITIES[entity], Kind.OPERATOR), at + len(entity)
            return Atom(self.column_break, Kind.CLOSER) if self.column_break else NOTHING, at + 1
        if run := _RUN.match(self.text, at, end):
            return Atom(run[0]), run.end()
        return Atom(char, _BRACKETS.get(char, Kind.OPERAND if char.isalnum() else Kind.OPERATOR)), at + 1

    def _argument(self, at: int, end: int) -> ReadAtom | None:
        at = self.lookahead.skip_spaces(at, end)
        if (close := self.lookahead.group_end(at, end)) is not None:
            return self._formula(at + 1, close), close + 1
        char = self.lookahead.char(at, end)
        if char == "\\":
            atom, at = self._atom(at, end)
            return atom, at
        return (Atom(char), at + 1) if char and char not in "{}()[]^_$,.;" and not char.isspace() else None

    def _script(self, sign: str, at: int, end: int) -> ReadAtom:
        argument = None if _BRACELESS_SCRIPT.match(self.text, at, end) else self._argument(at, end)
        if argument is None:
            return Atom(sign, Kind.OPERATOR), at
        body, after = argument[0].text, argument[1]
        if not body:
            return NOTHING if self.text[after - 1] == "}" else Atom(sign, Kind.OPERATOR), after
        if (script := as_script(sign, body)) is not None:
            return Atom(script, Kind.SCRIPT), after
        return Atom(sign + body, Kind.FLAT_SCRIPT), after

    def _command(self, name: str, at: int, end: int) -> ReadAtom:
        if name == "_" and self.lookahead.char(at, end) == "{":
            return self._script("_", at, end)
        if name in symbols.REDEFINED and _APPLIED.match(self.text, at, end):
            return Atom(symbols.REDEFINED[name]), at
        if (
            name in symbols.ORDERS
            and (close := self.lookahead.group_end(at, end)) is not None
            and close > at + 1
        ):
            return Atom(f"{symbols.ORDERS[name]}({self.read(at + 1, close)})"), close + 1
        if name in _SYMBOLS:
            return _SYMBOLS[name], at
        if name == "\\":
            return Atom(";", Kind.OPERATOR) if self.lookahead.skip_spaces(at, end) < end else _SPACE, at
        if name in symbols.SPACES or name.isspace():
            return _SPACE, at
        if name in symbols.SILENT:
            is_blank_fence = name in ("left", "right") and self.lookahead.char(at, end) == "."
            return NOTHING, at + 1 if is_blank_fence else at
        if name in symbols.DECLARATIONS:
            rest = self._formula(at, end)
            return Atom(styled(rest.text, symbols.DECLARATIONS[name]), rest.kind), end
        if name in symbols.FRACTIONS or name in ("binom", "tbinom", "dbinom"):
            return self._fraction_or_binomial(name, at, end)
        if name in symbols.STACKS and (stack := self._stack(symbols.STACKS[name], at, end)):
            return stack
        if name == "begin" and (grid := self._grid(at, end)):
            return grid
        if name == "sqrt":
            return self._root(at, end)
        if name in symbols.TEXT_STYLES or name in symbols.MATHS_STYLES or name in ("operatorname", "mathop"):
            return self._font(name, at, end)
        return self._with_argument(name, at, end) or self._unknown(name, at, end)

    def _font(self, name: str, at: int, end: int) -> ReadAtom:
        is_function = name in ("operatorname", "mathop")
        if is_function and self.lookahead.char(at, end) == "*":
            at += 1
        at = self.lookahead.skip_spaces(at, end)
        close = self.lookahead.group_end(at, end)
        if close is None:
            return NOTHING, at
        if name in symbols.TEXT_STYLES and name not in symbols.MATHS_STYLES:
            body = Atom(styled(self.read_prose(at + 1, close), symbols.TEXT_STYLES[name]))
        else:
            inner = self._formula(at + 1, close)
            body = Atom(styled(inner.text, symbols.MATHS_STYLES.get(name, "")), inner.kind)
        if is_function or body.text in symbols.FUNCTIONS:
            return Atom(body.text, Kind.FUNCTION), close + 1
        return Atom(body.text) if body.kind is Kind.COMPOUND and name != "smash" else body, close + 1

    def _fraction_or_binomial(self, name: str, at: int, end: int) -> ReadAtom:
        # Without braces, \frac1n+k could be 1/n + k or 1/(n+k).
        is_doubtful = self.lookahead.braces_lost and not _TWO_SYMBOLS.match(self.text, at, end)
        top = None if is_doubtful else self._argument(at, end)
        if top is None:
            return self._unknown(name, at, end)
        bottom = self._argument(top[1], end)
        if bottom is None:
            return Atom(f"\\{name}{{{top[0].text}}}", Kind.UNKNOWN), top[1]
        if name.endswith("binom"):
            return Atom(f"C({top[0].text}, {bottom[0].text})"), bottom[1]
        return _fraction(top[0].text, bottom[0].text), bottom[1]

    def _grid(self, at: int, end: int) -> ReadAtom | None:
        """Read a matrix or a list of cases, with commas between columns and semicolons between rows."""
        named = self.lookahead.group_end(at, end)
        name = self.text[at + 1 : named] if named and named - at < 16 else ""
        closer = f"\\end{{{name}}}"
        if name not in symbols.GRIDS or (close := self.lookahead.find(closer, at, end)) is None:
            return None
        outer = self.column_break
        opening, self.column_break, closing = symbols.GRIDS[name]
        start = at + len(name) + 2
        if name == "array":  # its first group only aligns the columns
            start = (self.lookahead.group_end(start, close) or start - 1) + 1
        body = self.read(start, close)
        self.column_break = outer
        return Atom(opening + body + closing), close + len(closer)

    def _stack(self, sign: str, at: int, end: int) -> ReadAtom | None:
        """Read something set over or under a symbol, and show it as a script."""
        middle = self.lookahead.group_end(at, end)
        close = None if middle is None else self.lookahead.group_end(middle + 1, end)
        if middle is None or close is None:
            return None
        script, base = self.read(at + 1, middle), self._formula(middle + 2, close)
        text = as_factor(base.text) if base.kind is Kind.COMPOUND else base.text
        return Atom(text + flat_or_script(sign, script), base.kind), close + 1

    def _root(self, at: int, end: int) -> ReadAtom:
        sign = "√"
        if index := _ROOT_INDEX.match(self.text, at, end):
            degree = self.read(*index.span(1))
            sign = {"3": "∛", "4": "∜"}.get(degree) or (as_script("^", degree) or f"[{degree}]") + "√"
            at = index.end()
        start = self.lookahead.skip_spaces(at, end)
        close = self.lookahead.group_end(start, end)
        if close is None:
            return Atom(sign, Kind.OPENER), start
        body = self.read(start + 1, close)
        if not body:
            return Atom(sign, Kind.OPENER), close + 1
        is_whole = is_one_symbol(body) or (body.startswith(("(", "|")) and as_factor(body) == body)
        return Atom(sign + (body if is_whole else f"({body})"), Kind.ROOT), close + 1

    def _with_argument(self, name: str, at: int, end: int) -> ReadAtom | None:
        if name in _READ_AS_PROSE:
            close = self.lookahead.group_end(at, end)
            if close is None:
                return None
            close = self.lookahead.group_end(close + 1, end) or close
            return Atom(self.read_prose(at - len(name) - 1, close + 1)), close + 1
        if name in symbols.SILENT_WITH_ARGUMENT and (close := self.lookahead.group_end(at, end)) is not None:
            return _SPACE if name == "hspace" else NOTHING, close + 1
        accent = symbols.MATHS_ACCENTS.get(name)
        if accent is None and not name.isalpha():
            accent = symbols.TEXT_ACCENTS.get(name)
        if not (accent or name in symbols.ALPHABETS or name in symbols.FENCES or name in ("not", "pmod")):
            return None
        argument = self._argument(at, end)
        body, after = (argument[0].text, argument[1]) if argument else ("", at)
        if not body:
            return (
                (Atom("~" if accent == "\u0303" else "^"), after) if accent in ("\u0302", "\u0303") else None
            )
        if accent and (marked := accented(body, accent)):
            return Atom(marked), after
        if name in symbols.ALPHABETS and "\\" not in body:
            return Atom(in_alphabet(body, symbols.ALPHABETS[name])), after
        if name in symbols.FENCES and (self.text[after - 1] == "}" or name in ("ket", "bra")):
            return Atom(symbols.FENCES[name][0] + body + symbols.FENCES[name][1]), after
        if name == "not" and len(bare(body)) == 1:
            return Atom(unicodedata.normalize("NFC", body + "\u0338"), Kind.RELATION), after
        if name == "pmod":
            return Atom(f" (mod {body})", Kind.CLOSER), after
        return Atom(f"\\{name}{{{body}}}", Kind.UNKNOWN), after

    def _unknown(self, name: str, at: int, end: int) -> ReadAtom:
        if not symbols.is_common(name) and (symbol := symbols.rare_symbol(name)):
            return Atom(symbol, Kind.OPERAND if symbol.isalpha() else Kind.OPERATOR), at
        pieces = ["\\", name]
        while (close := self.lookahead.group_end(at, end)) is not None:
            pieces.append(f"{{{self.read(at + 1, close)}}}")
            at = close + 1
        return Atom("".join(pieces), Kind.UNKNOWN if name.isalpha() else Kind.OPERATOR), at


def _fraction(top: str, bottom: str) -> Atom:
    is_product = bare(top).isalnum() or (top.startswith("√(") and as_factor(top[1:]) == top[1:])
    is_root = bottom.startswith("√(") and as_factor(bottom[1:]) == bottom[1:]
    return Atom(
        f"{top if is_product else as_factor(top)}/{bottom if is_root else as_factor(bottom)}", Kind.FRACTION
    )
