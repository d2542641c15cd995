"""Measuring and joining lines."""

from rich.cells import cell_len

from paperdeck.tui.model.line import join, styled, width_of


def test_every_character_is_as_wide_as_the_terminal_library_says():
    characters = [chr(code) for code in range(0xA0, 0x3100)]
    assert [one for one in characters if width_of(one) != cell_len(one)] == []


def test_joining_skips_empty_parts_and_moves_the_spans_along():
    line = join("a", "", styled("bc", "bold"), styled(""), "d", between=styled("|", "dim"))
    assert line[:2] == ("a|bc|d", ((1, 2, "dim"), (2, 4, "bold"), (4, 5, "dim")))
