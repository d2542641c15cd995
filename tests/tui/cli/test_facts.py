"""Ratings and the poster plan on the command line."""

from support.facts import copilot, event
from support.papers import write_papers


def test_choosing_and_planning(cli, tmp_path):
    rows = [copilot(1, "4;6"), copilot(2, "8;9"), event(3, "One", 15, "E-1"), event(4, "Two", 16, "E-2")]
    cli("add", str(write_papers(tmp_path / "facts.jsonl", rows)))
    best = cli("search", "--sort", "rating").out.split()
    assert best[1] == "8.50"
    assert "8.5 (8, 9): top 50%, 1st of the 2 rated papers of MOCK 2025" in cli("show", best[0]).out
    missing = cli("search", "citations:>1")
    assert "no paper here has a citation count" in missing.err and "no match" not in missing.err
    cli("mark", cli("search", "day:wed").out.split()[0], "--star")
    plan = cli("search", "--format", "ics")
    assert plan.out.count("BEGIN:VEVENT") == 1 and "ICML: Two" in plan.out and "starred" in plan.err
