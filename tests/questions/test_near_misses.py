"""Fillings that keep a rule and near misses; and the asserts that a clash names."""

import json

import pytest

from gridwright import load
from gridwright.budget import Budget
from gridwright.doors.cli import main
from gridwright.language import catalogue
from gridwright.questions.lone_clue import lone_clue, small_example
from gridwright.questions.near_misses import samples

PEAK = """\
size: 6x6
define: |
  def peak(line: Line, n: int):
      assert max(digit[line]) == n, "the largest digit is {n}"
      assert digit[line[0]] < digit[line[1]], "it starts by rising"
rules: [sudoku]
"""


def sampled(text, name):
    model, clue = lone_clue(load(text).document, name, Budget())
    return clue, samples(model, clue, Budget())


def test_a_rule_with_no_clue_gets_one_and_a_miss_for_each_assert():
    clue, found = sampled(PEAK, "peak")
    lines = [[int(sample.solution.tokens["digits"][cell]) for cell in clue.cells] for sample in found.found]
    n = clue.arguments["n"]
    assert [(max(line) == n, line[0] < line[1]) for line in lines] == [(1, 1), (1, 1), (0, 1), (1, 0)]
    assert [sample.broken for sample in found.found] == ["", "", f"the largest digit is {n}", "it starts by rising"]
    assert lines[0] != lines[1]


def test_a_miss_is_not_just_a_poor_choice_of_the_rules_own_unknown():
    clue, found = sampled("size: 4x4\nrules: [sudoku, off-by-one cage: {r1c1 r1c2: 4}]", "off-by-one-cage")
    for sample in found.found:
        a, b = (int(sample.solution.tokens["digits"][cell]) for cell in clue.cells)
        assert (a != b and a + b in (3, 5)) == (not sample.broken)
    assert found.found[-1].broken == "the cage sums to what 4 stands for"


@pytest.mark.parametrize(("claim", "word"), [("digit[c] > 0", "breaks"), ("digit[c] > 4", "keeps")])
def test_a_rule_that_is_always_or_never_kept_says_so(claim, word):
    _, found = sampled(f"size: 4x4\ndefine: |\n  def mine(c: Cell):\n      assert {claim}\nrules: [sudoku]", "mine")
    assert found.remark == f"No filling was found that {word} this rule."


@pytest.mark.parametrize("rule", [r for r in catalogue.listed() if r.example][::12], ids=lambda rule: rule.name)
def test_the_catalogues_rules_have_samples(rule):
    assert not sampled(small_example(rule), rule.name)[1].found[0].broken


def test_the_command_shows_and_draws_them(tmp_path, capsys):
    (file := tmp_path / "peak.yaml").write_text(PEAK)
    assert main(["rules", "peak", "--in", str(file), "--json", "-o", str(tmp_path / "peak.svg")]) == 0
    assert json.loads(capsys.readouterr().out)["samples"][-1]["broken"] == "it starts by rising"
    assert "it starts by rising" in (tmp_path / "peak-4.svg").read_text()


def test_a_clash_names_only_the_asserts_that_take_part():
    text = PEAK.replace("[sudoku]", "[sudoku, peak: {r1c1 r1c2 r1c3: 6}, thermo: r1c2 r1c1]")
    claims = {clue["rule"]: clue["claims"] for clue in load(text).audit().as_json()["conflict"]}
    assert claims["peak"] == ["it starts by rising"] and len(claims["thermo"]) == 1
