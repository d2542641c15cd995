import pytest

from paperdeck.tui.charts import curve


@pytest.mark.parametrize(
    ("totals", "drawn"),
    [([], ""), ([0, 1], " ▇"), (range(1, 71), "▁▂▃▄▅▆▇"), ([0] * 99 + [1], "      ▇")],
)
def test_a_curve_fits_its_width_and_ends_at_the_last_total(totals, drawn):
    assert curve(totals, 7) == drawn
