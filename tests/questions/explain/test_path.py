import json
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from checkout import ROOT
from every_solution import Countdown
from path_checks import unfounded

from gridwright import load
from gridwright.budget import Budget
from gridwright.errors import PuzzleError
from gridwright.language import catalogue
from gridwright.questions.candidates import candidates
from gridwright.questions.explain.path import explain
from gridwright.questions.explain.repertoire import Level
from gridwright.questions.explain.run import Run
from gridwright.questions.explain.step import Step
from gridwright.questions.solve import solve

SMALL = "123. 3... ..4. 4..1"
OWN_RULE = """
size: 4x4
define: |
  def doubling(line: Line):
      "Each digit on the line is twice the one before."
      for a, b in steps(line):
          assert digit[b] == 2 * digit[a], "{b} is twice {a}"
rules:
  - sudoku
  - doubling: [r1c1 r1c2 r1c3, r3c1 r4c1]
"""
PUZZLES = [
    SMALL,
    OWN_RULE,
    "size: 4x4\nrules: [sudoku, {cage: {r1c1 r1c2: 3, r2c2 r3c2: 7}}, {thermo: r4c1 r3c1 r2c1}]",
    "size: 4x4\nrules: [sudoku, anti-knight, {sum-cage: {r1c1 r1c2: 3}}, {odd: [r1c2, r1c3]}]",
    "size: 3x4\nrules: [single-loop, loop-never-touches]",
    "size: 4x4\nrules: [yin-yang, {area-size: {r1c1: 7, r4c4: 9}}]",
    "size: 4x4\nrules: [chaos-construction]\ngivens: |\n  1234\n  3412\n  2.4.\n  4...",
    "size: 4x4\nrules: [sudoku, doublers, {sum-cage: {r1c1 r1c2: 11, r3c1 r4c1: '<7'}}]",
    "size: 4x4\nrules: [{deconstruction: {box: 2x2, count: 2}}]\ngivens: |\n  12..\n  3...\n  ..1.\n  ..23",
    "size: 1x2\ndefine: |\n  x = unknown([1, 2, 3])\n  def sums():\n      assert sum(digit[grid]) == x + 1\n"
    "rules: [sums, {thermo: r1c1 r1c2}]\nanswer: [digits, x]",
]


@pytest.mark.parametrize("text", PUZZLES)
def test_every_step_follows_and_the_path_ends_at_what_all_solutions_share(text):
    model = load(text).model()
    path, found = explain(model), candidates(model)
    assert not unfounded(model, path.steps)
    assert (path.status, path.solved, path.complete) == (found.status, found.status == "unique", True)
    assert found.status != "none"
    end = path.position(len(path.steps)).solution
    assert {name: end.get(name) for name in model.answer} == {name: found.settled().get(name) for name in model.answer}


@pytest.mark.parametrize("name", ["whispers-6-1", "whispers-6-2", "cave-5-1", "trichroma-6-1"])
def test_founding_cases_are_explained_to_the_end(shared, name):
    model = load(shared / "cases" / f"{name}-unique.yaml").model()
    path, solution = explain(model), solve(model).solution
    assert path.solved
    assert not unfounded(model, path.steps)
    assert all(path.position(len(path.steps)).solution[layer] == solution[layer] for layer in model.answer)


def test_a_step_speaks_in_the_words_of_the_files_own_rule():
    assert any("r1c2 is twice r1c1" in step.text for step in explain(load(OWN_RULE).model()).steps)


def test_hard_sudoku_get_chains_and_trials_that_are_written_out(shared):
    lines = (shared / "corpus" / "rated.jsonl").read_text().splitlines()
    hardest = sorted(map(json.loads, lines), key=lambda puzzle: puzzle["mean_seconds"])[-12:]
    techniques = set()
    for puzzle in hardest:
        model = load(puzzle["input"]).model()
        path = explain(model)
        assert path.solved
        assert not unfounded(model, path.steps)
        assert all(step.trial == (step.technique in ("trial", "cases", "search")) for step in path.steps)
        techniques |= {step.technique for step in path.steps}
    assert {"hidden single", "naked single", "pointing", "naked pair", "chain"} <= techniques
    assert "search" not in techniques


def test_a_split_shows_each_case_as_its_own_steps():
    model = load("size: 4x4\nrules: [yin-yang, shaded-cell: [r2c2, r3c3], unshaded-cell: r2c3]").model()
    steps = explain(model).steps
    split = next(step for step in steps if step.technique == "cases")
    assert not unfounded(model, steps)
    assert split.trial and split.as_json()["cases"][0]["text"].startswith("Suppose ")
    assert sum(text.startswith("That fails: ") for _, text in split.lines()) > 1


def test_a_wrong_step_inside_a_case_is_noticed_by_the_check():
    model = load("size: 4x4\nrules: [yin-yang, shaded-cell: [r2c2, r3c3], unshaded-cell: r2c3]").model()
    steps = explain(model).steps
    at = next(at for at, step in enumerate(steps) if step.cases)
    case = steps[at].cases[0]
    hasty = replace(case, cases=(Step("That fails.", (), (), technique="contradiction"),))
    assert unfounded(model, [*steps[:at], replace(steps[at], cases=(hasty,))])


def test_singles_fold_into_a_line_and_the_brief_walkthrough_fits_a_page():
    path = explain(load(ROOT / "tests/puzzles/killer-9x9.yaml").model())
    full, brief = path.walkthrough(), path.walkthrough(brief=True)
    assert any(part.last > part.first and part.lines[0][1].startswith("Singles: r") for part in full)
    assert [at for part in full for at in range(part.first, part.last + 1)] == list(range(len(path.steps)))
    assert sum(len(text) for part in brief for _, text in part.lines) < 4500
    assert [(0, path.steps[path.break_in].text)] in [part.lines[:1] for part in brief]
    assert not path.steps[path.break_in].is_single and not path.steps[path.hardest].is_single


def test_a_path_goes_on_when_a_clue_is_added():
    model = load(PUZZLES[2].replace("]", ", {odd: r1c4}]")).model()
    thermo = [claim for claim in model.claims if claim.clue.rule == "thermo"]
    run = Run(replace(model, claims=[claim for claim in model.claims if claim not in thermo]), Budget())
    run.work(deepest=Level.PATTERNS)
    before, taken = run.solver.notes.alive, len(run.path)
    at_once, in_all = run.solver.preview(thermo)
    assert at_once and not at_once & ~in_all and run.solver.notes.alive == before
    run.solver.add(thermo)
    run.work(deepest=Level.PATTERNS)
    assert not run.solver.notes.alive & in_all and len(run.path) > taken
    assert not unfounded(model, run.told(run.slots.everything)[1])


@pytest.mark.parametrize("name", [rule.name for rule in catalogue.listed()[::12]])
def test_the_steps_of_a_rules_example_follow(name):
    rule = catalogue.find(name)
    model = load(rule.example_file(6) if rule.example else SMALL).model()
    run = Run(model, Budget(), effort=3000)
    run.judge()
    draw = random.Random(name)
    known = [slot for slot in run.slots.all if slot.answer and run.context.solution and draw.random() < 0.25]
    run.work(sum(slot.mask & ~run.context.solution for slot in known), deepest=Level.CHAINS)
    entered = [fact for slot in known for fact in slot.facts(run.context.solution, True)]
    assert not unfounded(model, run.told(run.slots.everything)[1], entered)


def test_the_break_in_and_the_grid_between_steps():
    path = explain(load(SMALL).model())
    assert (path.steps[0].technique, path.break_in, path.trials) == ("givens", 1, 0)
    assert [position.solution["digits"][2] for position in path.positions()][:3] == ["? ? ? ?", "? ? 4 ?", "2 ? 4 ?"]


def test_more_givens_make_an_easier_puzzle():
    easy, hard = (explain(load(text).model()) for text in ("123. 3.12 2.4. 4.21", SMALL))
    assert easy.stars == 1
    assert easy.difficulty < hard.difficulty


def test_a_puzzle_with_no_solution_has_no_path():
    path = explain(load("11.. .... .... ....").model())
    assert (path.status, path.steps, path.difficulty, path.complete) == ("none", (), None, True)


@pytest.mark.parametrize("looks", [0, 3, 10, 25, 60])
def test_cut_off_it_gives_the_steps_that_it_has_proved(looks):
    model = load(PUZZLES[2]).model()
    path = explain(model, Countdown(looks))
    assert not path.complete and not path.solved and path.difficulty is None
    assert not unfounded(model, path.steps)


def test_effort_bounds_a_path(shared):
    model = load(shared / "cases" / "cave-5-1-unique.yaml").model()
    assert not explain(model, effort=100).complete


def test_the_path_is_the_same_in_every_run():
    code = "import sys, gridwright; print(gridwright.load(sys.argv[1]).explain().as_json())"
    runs = {
        subprocess.run(
            [sys.executable, "-c", code, PUZZLES[7]],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    }
    assert len(runs) == 1


def test_a_puzzle_with_too_many_candidates_is_refused():
    with pytest.raises(PuzzleError, match="the most that can be explained"):
        explain(load("size: 40x40\nrules: [latin]").model())
