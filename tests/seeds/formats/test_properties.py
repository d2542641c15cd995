import random
import sys

import pytest

from support.reading import check_any_file
from support.samples import SAMPLES

SIGNS = [
    *"{}[]()<>\"',;:|\\%@#*=-&/ \t\n\0²",
    *("\n\n", " and ", '""', "[]", "{}", "null", "1e999", "1. ", "**", "http://", "\\ud800", "</entry>"),
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        put = chance.choice([chance.choice(SIGNS), chance.choice(SIGNS), text[other : other + 30], ""])
        text = text[:at] + put + text[at + chance.choice([0, 0, 1, 5, 20]) :]
    return text


@pytest.mark.parametrize("format", SAMPLES)
def test_a_damaged_file_is_read_or_refused(format):
    chance = random.Random(format)
    for _ in range(40):
        check_any_file(damaged(SAMPLES[format], chance))


def calls_to_read(text):
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    before = sys.getprofile()
    sys.setprofile(tally)
    try:
        check_any_file(text)
    finally:
        sys.setprofile(before)
    return count


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("title,year\nA,1\n", '"open,1\n'),
        ("title,authors\nA,", "Ada Example; "),
        ("@misc{a,title={A}}\n", "@misc{b,title={{\\{\n"),
        ("", "@misc{a,title={A},crossref={none}}\n"),
        ("TY  - JOUR\nTI  - A\n", "AB  - a\n"),
        ('[{"title":"A"}', ',{"title" "B"}'),
        ("<feed><entry><title>A</title></entry>", "<entry>&</entry>"),
        ("", "a wrapped line that never\n"),
        ("", "## A Title\n- [a](\n"),
    ],
)
def test_the_work_grows_in_line_with_the_file(start, unit):
    check_any_file(start + unit * 40)  # imports and patterns are paid for once
    assert calls_to_read(start + unit * 160) < 4.5 * calls_to_read(start + unit * 40)
