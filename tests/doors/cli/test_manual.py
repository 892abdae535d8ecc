"""The manual's commands, puzzle files and Python are run, and give what it says."""

import doctest
import re
import shlex

import pytest
from doors.cli.commands import EXAMPLES, run

import gridwright
from gridwright.doors.cli.commands import COMMANDS
from gridwright.file.keys import KEYS


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parent)
    monkeypatch.setenv("COLUMNS", "100")


def page(name):
    return (EXAMPLES.parent / "docs" / name).read_text("utf-8")


def test_commands():
    text = page("commands.md")
    shown = re.findall(r"```console\n\$ gridwright (.*?)\n(.*?)```", text, re.DOTALL)
    assert len(shown) >= 3
    for words, output in shown:
        assert run(*shlex.split(words)).out == output
    assert re.findall(r"^\| `(\w+) [A-Z\[]", text, re.MULTILINE) == list(COMMANDS)


def test_python():
    failed, tried = doctest.testfile("docs/commands.md", module_relative=False, encoding="utf-8")[:2]
    assert (failed, tried > 0) == (0, True)


def test_puzzle_files():
    text = page("puzzle-file.md")
    files = re.findall(r"```yaml\n(.*?)```", text, re.DOTALL)
    assert [gridwright.load(file).solve().status for file in files] == ["unique", "multiple"]
    assert all(f"`{key}`" in text for key in KEYS)
    for entry in re.findall(r"^\| `(- .*?)` \|", text, re.MULTILINE):
        assert gridwright.load(f"size: 4x4\nmarks: {{circles: r1c1}}\nrules:\n  {entry}").model().clues
