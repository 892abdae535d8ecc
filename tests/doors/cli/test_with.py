"""`--with` at every door."""

import json

import pytest
from doors.cli.commands import run
from made_links import BLUE, line, pad_data

RULES = "rules: [sudoku, thermo-like]\nuse: more.yaml\n"
MORE = 'define: |\n  @draw("line", "blue")\n  def thermo_like(line: Line):\n      thermo(line)\n'


@pytest.fixture
def link(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = pad_data(
        "Blue lines rise.", size=4, lines=[line("r1c1 r1c2 r1c3 r1c4", BLUE), line("r4c4 r4c3 r4c2 r4c1", BLUE)]
    )
    data["cells"][1][0]["value"], data["cells"][1][2]["value"] = 3, 1
    for name, text in (("link.txt", json.dumps(data)), ("rules.yaml", RULES), ("more.yaml", MORE)):
        (tmp_path / name).write_text(text)
    return "link.txt"


@pytest.mark.parametrize("command", ["solve", "count", "candidates", "audit", "explain", "render", "export --to yaml"])
def test_commands(link, command):
    assert run(*command.split(), link, "--with", "rules.yaml").status == 0


def test_an_export_stands_alone_and_the_rules_are_not_written_over(link):
    assert run("solve", link).status == 4
    assert run("export", link, "--with", "rules.yaml", "--to", "yaml", "-o", "rules.yaml").status == 2
    run("export", link, "--with", "rules.yaml", "--to", "yaml", "-o", "whole.yaml")
    assert run("solve", "whole.yaml", "--json").json["status"] == "unique"
    assert "both say what the rules are" in run("solve", link, "--with", "rules.yaml", "--as", "masyu").err


def test_a_batch_is_solved_again_when_its_rules_change(link, tmp_path):
    (tmp_path / "other.yaml").write_text("rules: [sudoku, palindrome: blue lines]")
    (tmp_path / "batch.txt").write_text(f'{link}\n{{"input": "{link}", "with": "other.yaml"}}\n')

    def statuses():
        run("batch", "batch.txt", "--with", "rules.yaml", "-o", "out.jsonl", "--resume", "--workers", 1)
        results = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
        return {result["batch_line"]: result["status"] for result in results}

    assert statuses() == {1: "unique", 2: "none"}
    (tmp_path / "more.yaml").write_text(MORE.replace("thermo(line)", "palindrome(line)"))
    assert statuses() == {1: "none", 2: "none"}
