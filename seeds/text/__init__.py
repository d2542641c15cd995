"""LaTeX, Markdown and HTML as readable Unicode. What cannot be converted stays as written."""

from paperdeck.seeds.text.converter import convert
from paperdeck.seeds.text.safety import one_line, printable
from paperdeck.seeds.text.styled import Styled

__all__ = ["Styled", "convert", "one_line", "printable"]
