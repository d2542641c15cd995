"""Small files of the kinds that people really keep, each with the right result (model-labelled)."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "import_cases"
CASES = [json.loads(line) for line in (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_file_gives_its_papers(cli, case):
    assert cli("add", str(FOLDER / case["file"]))[0] == case.get("exit", 0)
    rows = cli("search", case.get("query", ""), "--format", "jsonl").rows
    assert len(rows) == case["papers"]
    for row, expected in zip(rows, case.get("expect", ()), strict=False):
        assert {name: row[name] for name in expected} == expected
    if export := case.get("export"):
        text = cli("search", "--format", export["format"]).out
        assert [wanted for wanted in export["has"] if wanted not in text] == []
        assert [unwanted for unwanted in export["lacks"] if unwanted in text] == []


def test_what_was_passed_over_is_said_and_is_no_failure(cli):
    status, _, said = cli("add", str(FOLDER / "awesome-contents.md"))
    assert (status, said.splitlines()[1]) == (0, "  passed over 2 lines with no sign of a paper: lines 5-6")
