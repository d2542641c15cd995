"""The converter, the link finder and the labeller."""

from support.markup import PIECES, check_label, check_links, check_text

LONGEST = 300
SEEDS = [bytes(range(256))]


def check(data):
    """A byte is an ASCII character or a whole piece of markup, so that mutations reach deep."""
    source = "".join(chr(byte + 32) if byte < 95 else PIECES[(byte - 95) % len(PIECES)] for byte in data)
    check_text(source)
    check_links(source)
    check_label(source)
