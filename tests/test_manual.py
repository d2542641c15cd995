"""The manual names every key and setting, and its links lead somewhere."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from paperdeck.tui.actions import ACTIONS
from paperdeck.tui.actions.keymap import Keymap
from paperdeck.tui.desktop.clipboard import ROUTES
from paperdeck.tui.settings import THEMES, Settings, load_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def quoted(text):
    return set(re.findall("`([^`\n]+)`", text))


def test_every_action_stands_beside_its_keys():
    numbered = {f"copy_link_{number}" for number in range(2, 9)}  # within "1 to 9"
    rows = [line.split("|")[1:3] for line in page("docs/keys.md").splitlines() if line.count("|") == 4]
    keys_of = {name: quoted(keys) for keys, names in rows for name in quoted(names)}
    assert keys_of.keys() == ACTIONS.keys() - numbered
    assert [name for name, keys in keys_of.items() if not keys >= set(ACTIONS[name].keys)] == []


def test_every_setting_is_described_and_the_example_loads(tmp_path):
    text = page("docs/settings.md")
    assert {field.name for field in fields(Settings)} - {"problems"} | {*THEMES, *ROUTES} <= quoted(text)
    (tmp_path / "config.toml").write_text(re.search("```toml\n(.*?)```", text, re.DOTALL)[1])
    settings = load_settings(tmp_path / "config.toml")
    keymap = Keymap(settings.keys)
    assert settings.problems + keymap.problems == []
    assert (settings.theme, keymap.holder("reading", "f2")) == ("light", "star")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_paths_and_make_targets_exist(path):
    text = path.read_text(encoding="utf-8")
    prose = re.sub("`[^`]*`", "", text)
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        linked = path.parent / target if target else path
        headings = re.findall("^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
        assert not heading or heading in map(anchor, headings), target
    named = re.findall(r"`((?:seeds|search|tui|tests)/[\w/.]*)`", text)
    named += [f"tests/bench/{name}.py" for name in re.findall(r"make bench-([a-z_]+)", text)]
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in page("README.md")] == []
