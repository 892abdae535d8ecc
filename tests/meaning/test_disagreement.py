"""Where the compiler and the reference evaluator disagree, every question ends in an internal error."""

import json

import pytest

import gridwright
from gridwright.compile import list_words
from gridwright.compile.calls import COMPILED_WORDS
from gridwright.doors.batch.lines import Line, Settings, solve_line
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.running import run
from gridwright.errors import InternalError
from gridwright.shortcuts import Shortcut, switched_off
from gridwright.solver.filling import Filling
from gridwright.workbench.jobs import Job, perform


def puzzle(claim, more="rules: [latin, mine]"):
    return f"size: 1x2\ndefine: |\n  def mine():\n      assert {claim}\n{more}\n"


# With the slip, the first has a false solution in place of its own. The others have one beside their own.
SWAPPED = puzzle("digit[r1c1] == max(digit[grid])")
ONE_TOO_MANY = [puzzle(f"digit[{cell}] >= max(digit[grid])") for cell in ("r1c1", "r1c2")]


@pytest.fixture
def slip(monkeypatch):
    monkeypatch.setitem(COMPILED_WORDS, "max", list_words.LIST_WORDS["min"])


QUESTIONS = {
    "solve": lambda puzzle: puzzle.solve(),
    "count": lambda puzzle: puzzle.count(),
    "candidates": lambda puzzle: puzzle.candidates(),
    "audit": lambda puzzle: puzzle.audit(),
    "explain": lambda puzzle: puzzle.explain(),
    "hint": lambda puzzle: puzzle.hint("? ?"),
    "render": lambda puzzle: puzzle.render(show="solution"),
    "export": lambda puzzle: puzzle.export("penpa", force=True),
}


@pytest.mark.parametrize("text", [SWAPPED, *ONE_TOO_MANY], ids=["swapped", "one too many", "mirrored"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_a_false_solution_is_caught_whether_it_comes_first_or_second(slip, question, text):
    with pytest.raises(InternalError, match="disagree"):
        QUESTIONS[question](gridwright.load(text))


def test_no_puzzle_is_generated_round_a_false_solution(slip):
    with pytest.raises(InternalError, match="disagree"):
        gridwright.load(SWAPPED).generate()


@pytest.mark.parametrize(
    ("attempt", "hidden"),
    [("1 2", ""), ("2 1", ""), ("1 2", " and unknown([1, 2]) == digit[r1c1]")],
    ids=["wrongly solved", "wrongly broken", "wrongly solved with an unknown"],
)
def test_a_full_attempt_gets_no_verdict(slip, attempt, hidden):
    with pytest.raises(InternalError, match="disagree"):
        gridwright.load(puzzle(f"digit[r1c1] == max(digit[grid]){hidden}")).check(attempt)


def test_a_hidden_value_is_not_called_open_on_the_strength_of_a_false_solution(slip):
    for digits in ("1 2", "2 1"):
        for claim in ("unknown([1, 2]) >= max(digit[grid])", "3 - unknown([1, 2]) >= max(digit[grid])"):
            with pytest.raises(InternalError, match="disagree"):
                gridwright.load(puzzle(claim, f"rules: [latin, mine]\ngivens: {digits}")).solve()


def test_every_solution_of_a_small_count_or_from_cadical_is_verified(monkeypatch):
    verified, verify = [], Filling._verify
    monkeypatch.setattr(Filling, "_verify", lambda *given: verified.append(verify(*given)))
    assert gridwright.load("size: 4x4\nrules: [sudoku]").count().count == len(verified) == 288
    verified.clear()
    with switched_off([Shortcut.KERNEL]):
        assert gridwright.load("size: 4x4\nrules: [latin]").count().count == len(verified) == 576


def test_a_count_that_stops_at_its_limit_has_verified_that_there_are_more(slip):
    for text in ONE_TOO_MANY:
        with pytest.raises(InternalError, match="disagree"):
            gridwright.load(text).count(limit=1)


@pytest.mark.parametrize("command", ["solve", "count", "candidates", "audit", "explain", "generate"])
def test_a_command_says_so_and_gives_nothing_else(slip, command, tmp_path, capsys):
    (path := tmp_path / "puzzle.yaml").write_text(SWAPPED)
    assert run([command, str(path), "--json"]) == Exit.FAULT
    printed = json.loads(capsys.readouterr().out)
    assert printed["status"] == "error" and "Internal error" in printed["message"]


MARKS = {"marks": {"digit:r1c1": "1", "digit:r1c2": "2"}}
JOBS = {
    **{name: {} for name in ("verdict", "candidates", "audit", "path", "finish")},
    "check": MARKS,
    "hint": MARKS,
    "export": {"to": "sudokupad"},
    "render": {"kind": "svg", "show": "solution"},
}


@pytest.mark.parametrize("job", JOBS)
def test_a_job_of_the_workbench_says_so_and_gives_nothing_else(slip, job):
    answer = perform(Job(job, {"text": f"title: {job}\n{SWAPPED}", **JOBS[job]}, None, 60))
    assert list(answer) == ["error"] and "Internal error" in answer["error"]["message"]


def test_a_line_of_a_batch_says_so(slip):
    result = solve_line(Line(1, 1, Settings(), SWAPPED))
    assert result["status"] == "error" and "Internal error" in result["message"]


def test_a_clue_that_the_fog_hides_is_no_disagreement():
    text = "size: 3x3\nfog: r1c1\nrules: [latin, single-loop, {odd: r3c3}, {even: r3c2}, {thermo: r2c3 r2c2}]"
    for marks in ({}, {"digit:r3c3": "2"}):
        answer = perform(Job("check", {"text": text, "marks": marks}, None, 60))
        assert answer == {"solved": False, "broken": []}


def test_a_clash_that_no_further_clue_would_mend_is_no_disagreement():
    answer = perform(Job("clash", {"text": "size: 4x4\nrules: [shikaku, group-size: {r1c1: 7}]"}, None, 60))
    assert "group-size 7" in [clue["name"] for clue in answer["clues"]]
