"""Turns a title or abstract as typed into what a reader should see."""

from paperdeck.seeds.text.characters import repair_characters
from paperdeck.seeds.text.lines import WRAP, unwrap
from paperdeck.seeds.text.styled import Styled

_SIGNS_OF_MARKUP = ("\\", "$", "<", "{", "*", "_", "`", "~", "^", "&", WRAP, "- ", "--", "''")


def convert(source: str) -> Styled:
    """Return readable, printable Unicode. No symbol is dropped: what cannot be converted stays as written."""
    text = repair_characters(source)
    text = unwrap(text) if "\n" in text else text.strip()
    if _has_markup(text):
        # Imported late: its patterns take longer to compile than a screen of plain titles takes to show.
        from paperdeck.seeds.text.markup import render

        return render(text)
    return Styled(" ".join(filter(None, text.split(" "))) if "  " in text else text)


def _has_markup(text: str) -> bool:
    for sign in _SIGNS_OF_MARKUP:
        if sign in text:
            return True
    return "]" in text and "](" in text
