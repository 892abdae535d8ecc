"""The README's puzzle and commands work, and the manual's links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from checkout import ROOT

from gridwright.doors.cli import main

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_commands_on_a_rule_of_your_own(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("lookout.yaml").write_text(re.search(r"```yaml\n(.*?)```", README, re.DOTALL)[1], encoding="utf-8")
    commands = [shlex.split(line, comments=True)[1:] for line in README.splitlines() if line.startswith("gridwright ")]
    assert [main(words) for words in commands if words[0] != "serve"] == [1, 0, 0, 0, 0]
    assert "https://sudokupad.app/" in capsys.readouterr().out


def test_the_first_command_solves_and_ci_runs_the_second(monkeypatch):
    monkeypatch.chdir(ROOT)
    solving, testing = re.findall(r"```sh\n(.*?)\n```", README)
    assert main(shlex.split(solving.rpartition("/gridwright ")[2])) == 0
    assert testing in (ROOT / ".ci/run").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in README
