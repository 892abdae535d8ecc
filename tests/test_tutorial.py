"""The tutorial and the guide to importing work as written, from top to bottom."""

import re
import shlex
from pathlib import Path

import pytest
from checkout import ROOT

from gridwright.doors.cli import main

DOCS = ROOT / "docs"


def save(lines):
    Path(lines[0].removeprefix("# ")).write_text("\n".join(lines[1:]) + "\n", encoding="utf-8")


def change(lines):
    path = Path(lines[0].removeprefix("# "))
    before, after = ("".join(f"{line[1:]}\n" for line in lines[1:] if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(before) == 1
    path.write_text(text.replace(before, after), encoding="utf-8")


def run(lines, capsys):
    for command, *shown in (part.strip().split("\n") for part in re.split(r"(?m)^\$ ", "\n".join(lines))[1:]):
        program, *words = shlex.split(command)
        status = main(words)
        printed = " ".join("".join(capsys.readouterr()).split())
        assert program == "gridwright"
        assert shown or status == 0, printed
        for line in shown:
            assert " ".join(line.split()) in printed, f"{command}: {printed}"


@pytest.mark.parametrize("page", ["tutorial.md", "importing.md"])
def test_every_example_and_command(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?ms)^```(\w*)\n(.*?)\n```$", (DOCS / page).read_text(encoding="utf-8"))
    assert {"console", "diff"} <= {kind for kind, _ in blocks}
    for kind, block in blocks:
        if kind == "console":
            run(block.split("\n"), capsys)
        else:
            {"diff": change, "yaml": save, "text": save}[kind](block.split("\n"))
