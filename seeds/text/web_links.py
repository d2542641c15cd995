"""Shows web addresses whole, so that they can be read and selected."""

from paperdeck.seeds.text.marked import bare, verbatim
from paperdeck.seeds.text.patterns import deferred

ADDRESS = deferred(r"(?:\{\\?[_~]\}|\\[_%&#]|\\~\{\}|[^\s<>{}\[\]$\\*`\"”'])+(?<![_.,;])")
_ESCAPE = deferred(r"\{\\?([_~])\}|\\([_%&#~])(?:\{\})?|(&)amp;")


def show_address(address: str) -> str:
    return verbatim(_ESCAPE.sub(r"\1\2\3", address.strip()))


def labelled(label: str, address: str) -> str:
    """Return a link's label with its address after it, or the address alone where the label repeats it."""
    shown = show_address(address)
    words = bare(label).strip().rstrip("/")
    target = bare(shown).rstrip("/")
    if words in ("", target, target.partition("://")[2], target.partition("://www.")[2]):
        return shown
    return f"{label} ({shown})" if shown else label
