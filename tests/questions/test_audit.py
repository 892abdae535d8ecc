import json
import random
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

import pytest
from every_solution import Countdown, every_solution

from gridwright import load
from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.doors.cli.running import run
from gridwright.questions import narrowing
from gridwright.questions.audit import audit, audits
from gridwright.questions.deletion import Deletions
from gridwright.questions.solve import solve
from gridwright.solver.session import Session

GIVENS = "size: 4x4\ngivens: |\n  123.\n  3...\n  ..4.\n  4..1\nrules:\n  - sudoku\n"
MINIMAL = "size: 4x4\ngivens: |\n  1...\n  ..2.\n  .3..\n  ....\nrules:\n  - sudoku\n"


def names(clues):
    return [" ".join([clue.rule, *map(str, clue.cells)]) for clue in clues]


def solvable(model, clues):
    return Session(model, Budget(), [claim for claim in model.claims if claim.clue in clues]).solve()


@pytest.mark.parametrize("seed", range(4))
def test_a_given_is_redundant_just_when_the_file_without_it_has_the_same_answer(seed):
    document = load("1234 3412 2143 4321").document
    for cell in random.Random(seed).sample(sorted(document.givens), 11):
        fewer = replace(document, givens={c: d for c, d in document.givens.items() if c != cell})
        document = fewer if solve(build(fewer)).status == "unique" else document
    spare = [
        cell
        for cell in sorted(document.givens)
        if solve(build(replace(document, givens={c: d for c, d in document.givens.items() if c != cell}))).status
        == "unique"
    ]
    found = audit(build(document))
    assert [clue.cells[0] for clue in found.redundant] == spare
    assert found.complete and not found.undecided
    gone = {clue.cells[0] for clue in found.removable}
    rest = {cell: digit for cell, digit in document.givens.items() if cell not in gone}
    assert solve(build(replace(document, givens=rest))).status == "unique"


def test_two_duplicates_are_each_spare_but_not_both():
    text = "size: 1x2\nrules:\n  - latin\n  - thermo: r1c1 r1c2\n  - thermo: r1c1 r1c2\n"
    found = audit(load(text.replace("  - latin\n", "")).model())
    assert names(found.redundant) == ["thermo r1c1 r1c2"] * 2
    assert (found.together, len(found.removable), found.spare_rules) == (False, 1, ())
    assert names(audit(load(text).model()).redundant)[0] == "latin"


def test_a_rule_whose_clues_could_all_go_is_named():
    assert "odd" in audit(load(GIVENS + "  - odd: [r1c1, r2c1]").model()).spare_rules


def test_deleting_a_clue_is_not_switching_it_off():
    text = "size: 1x3\ngivens: '123'\nrules:\n  - white-dot: [r1c1 r1c2, r1c2 r1c3]\n"
    assert sum(clue.rule == "white-dot" for clue in audit(load(text).model()).redundant) == 2
    # Without a dot, all-given would forbid the two digits. Only the promise itself could go.
    dots = [c for c in audit(load(text + "    all-given: true").model()).redundant if c.rule == "white-dot"]
    assert [clue.absent for clue in dots] == [True]


def test_a_rule_that_others_need_is_not_spare():
    text = "size: 1x2\nrules:\n  - shading\n  - area-size: {r1c1: 1}\n"
    found = audit(load(text).trying("r1c1=shaded").model())
    assert found.status == "unique"
    assert "shading" not in names(found.redundant)


def assert_minimal(model):
    found = audit(model)
    assert (found.status, found.complete) == ("none", True)
    assert not solvable(model, found.conflict)
    for clue in found.conflict:
        assert solvable(model, set(found.conflict) - {clue})
    return found


def test_a_clash_is_minimal_and_may_hold_a_trial():
    found = assert_minimal(load(GIVENS).trying("r2c2=1").model())
    assert "trial r2c2" in names(found.conflict)


@pytest.mark.parametrize("name", ["cave-5-1", "cave-5-2", "whispers-6-1", "whispers-9-1", "trichroma-6-1"])
def test_the_clashes_of_broken_cases_are_minimal(shared, name):
    assert_minimal(load(shared / "cases" / f"{name}-broken.yaml").model())


@pytest.mark.parametrize(
    "text",
    [
        MINIMAL,
        "12.. 3... .... ...1",
        "size: 3x3\nrules: [cave, {no-2x2: unshaded}, {area-size: {r1c1: 2, r3c3: 1}}]",
        "size: 2x3\nregions: |\n  AAA\n  AAA\nrules: [{split-regions: 3}, different-sizes, {group-size: {r1c1: 1}}]",
    ],
)
def test_with_several_solutions_it_finds_every_entry_that_would_settle_it(text):
    model = load(text).model()
    solutions, found = every_solution(model), audit(model)
    counts = Counter(fact for solution in solutions for fact in solution)
    assert found.status == "multiple"
    assert set(found.settling) == {fact for fact, count in counts.items() if count == 1}
    assert set(found.differing) == {f.cell for f, n in counts.items() if n < len(solutions) and f.layer != "sizes"}


@pytest.mark.parametrize("looks", range(0, 30, 3))
def test_cut_off_it_marks_the_rest_undecided(looks):
    model = load(GIVENS).model()
    whole, found = set(audit(model).redundant), audit(model, Countdown(looks))
    assert set(found.redundant) <= whole <= {*found.redundant, *found.undecided}
    broken = load(GIVENS).trying("r2c2=1").model()
    found = audit(broken, Countdown(looks))
    assert found.status == "unknown" or not solvable(broken, found.conflict)
    assert found.complete == (not found.undecided)


def test_clues_that_other_processes_judge_get_the_same_verdicts(monkeypatch, capsys):
    wanted = load(GIVENS).audit().as_json()
    assert wanted["redundant"]
    monkeypatch.setattr("gridwright.questions.others._ALONE_SECONDS", 0)
    alone, spare = [], Deletions.spare
    monkeypatch.setattr(Deletions, "spare", lambda self, c, effort: alone.append(effort) or spare(self, c, effort))
    run(["audit", GIVENS, "--json", "--workers", "2"])
    assert json.loads(capsys.readouterr().out).items() >= wanted.items()
    assert not any(alone), "no first look at a clue was taken here"


BROKEN = GIVENS + "  - cage: {r2c3 r2c4: 3, r3c1 r3c2: 5, r4c2 r4c3: 7}\n"


def all_at_once(rng, ahead):
    """Stands for other processes: verdicts come late and out of order, and the help may end at any time."""

    def others(judge, inquiries):
        for _ in range(rng.randrange(1, 8)):
            verdicts = [(inquiry, judge(inquiry)) for inquiry in islice(inquiries, ahead)]
            yield from rng.sample(verdicts, len(verdicts))

    return others


@pytest.mark.parametrize("seed", range(12))
def test_a_clash_is_minimal_in_whatever_order_the_verdicts_come(monkeypatch, seed):
    monkeypatch.setattr("gridwright.questions.others._ALONE_SECONDS", 0)
    monkeypatch.setattr(narrowing._Judge, "latest", None)
    monkeypatch.setattr(Session, "core", lambda self: list(self._assumed))  # so that many clues have to be left out
    model = load(BROKEN).model()
    *earlier, found = audits(model, Budget(), all_at_once(random.Random(seed), ahead=1 + seed % 4))
    assert found.complete
    assert all(solvable(model, set(found.conflict) - {clue}) for clue in found.conflict)
    stages = [set(stage.conflict) for stage in (*earlier, found) if stage.conflict]
    assert len(stages) > 2
    assert all(later <= before for before, later in pairwise(stages))
    assert not any(solvable(model, stage) for stage in stages)


def test_a_long_clash_is_shared_among_processes_and_told_as_it_comes(monkeypatch, capsys):
    monkeypatch.setattr("gridwright.questions.others._ALONE_SECONDS", 0)
    monkeypatch.setattr("gridwright.doors.cli.audit._QUIET_SECONDS", 0)
    alone, finding = [], narrowing._Judge.finding
    monkeypatch.setattr(narrowing._Judge, "finding", lambda self, d: alone.append(d.left_out) or finding(self, d))
    run(["audit", "1..1 .2.. .... ....", "--workers", "2"])
    shown = capsys.readouterr()
    assert alone == [None]
    assert "Found so far: the clash needs the given 1 in r1c" in shown.err
    assert "Without any one of them" in shown.out
