"""A paper's Markdown file, as the user may have edited it, being brought up to date."""

from paperdeck.seeds.export.note_file import EditedInside, note_text, paper_id_in
from paperdeck.seeds.paper.marks import Marks
from support.exports import paper

PAPER, MARKS = paper(), Marks(starred=True, note="Ask Bo.")
WRITTEN = note_text(PAPER, MARKS, "socks")
OWN = "§"  # stands for whatever the user has typed

LONGEST = 900
WORDS = ["\n", "\r\n", "---\n", "...\n", "title: ", "```\n", OWN, *WRITTEN.splitlines(keepends=True)]
SEEDS = [
    text.encode()
    for text in (WRITTEN, f"{WRITTEN}{OWN}\n".replace("\n", "\r\n"), f"---\nmood: {OWN}\n---\n{OWN}", OWN)
]


def check(data):
    before = data.decode(errors="ignore")
    try:
        after = note_text(PAPER, MARKS, "socks", before)
    except EditedInside:
        return
    assert after.count(OWN) == before.count(OWN)
    assert paper_id_in(after) and "Ask Bo." in after
    assert note_text(PAPER, MARKS, "socks", after) == after
