"""The stages that text with markup passes through."""

from paperdeck.seeds.text.emphasis import mark_emphasis
from paperdeck.seeds.text.hyphens import mend_hyphens
from paperdeck.seeds.text.marked import to_styled
from paperdeck.seeds.text.running_text import RunningText
from paperdeck.seeds.text.styled import Styled
from paperdeck.seeds.text.typography import set_dashes_and_quotes
from paperdeck.seeds.text.unescape import undo_double_escaping


def render(text: str) -> Styled:
    prose = RunningText(undo_double_escaping(text))
    marked = prose.read(0, len(prose.text))
    return to_styled(mend_hyphens(set_dashes_and_quotes(mark_emphasis(marked))))
