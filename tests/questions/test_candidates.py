import random
from dataclasses import replace
from itertools import permutations, product

import pytest
from every_solution import Countdown, every_solution

from gridwright import load
from gridwright.compile.build import build
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Fact, Unread
from gridwright.questions.candidates import candidates

BANDS = [(a, b) for a, b in product(permutations("1234"), repeat=2) if len({*a[:2], *b[:2]}) == 4]
GRIDS = [top + low for top in BANDS for low in BANDS if all(len({*c}) == 4 for c in zip(*top, *low, strict=True))]
SPLIT = "size: 3x3\nregions: |\n  AAA\n  AAA\n  AAA\nrules:\n  - split-regions: 3\n  - different-sizes\n"


def marks(found, layer):
    return {(cell, token) for cell, tokens in found.candidates[layer].items() for token in tokens}


@pytest.mark.parametrize("seed", range(8))
def test_candidates_are_those_of_plain_brute_force(seed):
    chance = random.Random(seed)
    givens = {(chance.randrange(4), chance.randrange(4)): chance.choice("1234") for _ in range(seed)}
    text = " ".join("".join(givens.get((r, k), ".") for k in range(4)) for r in range(4))
    fitting = [grid for grid in GRIDS if all(grid[r][k] == digit for (r, k), digit in givens.items())]
    found = candidates(load(f"size: 4x4\nrules: [sudoku]\ngivens: |\n  {text.replace(' ', chr(10) + '  ')}").model())
    assert found.complete
    assert found.status == ("none", "unique", "multiple")[min(len(fitting), 2)]
    assert marks(found, "digits") == {
        (Cell(r + 1, k + 1), g[r][k]) for g in fitting for r in range(4) for k in range(4)
    }


def assert_is_the_union(model):
    solutions, found = every_solution(model), candidates(model)
    layers = {fact.layer for fact in solutions[0]}
    for layer in layers:
        wanted = {(f.cell, f.token) for s in solutions for f in s if f.layer == layer and f.holds}
        if layer == "loop":  # a cell's exits make one token, as in a solution
            exits = [
                (c, [way for way in "nsew." if Fact(layer, c, way) in s]) for s in solutions for c in model.grid.cells
            ]
            wanted = {(cell, "".join(ways)) for cell, ways in exits}
        assert marks(found, layer) == wanted
    assert {fact for fact in found.certain if fact.layer in layers} == set.intersection(*solutions)


@pytest.mark.parametrize(
    "text",
    [
        SPLIT + "  - group-size: {r1c1: 1, r3c3: 5}",
        "size: 3x4\nrules: [single-loop, loop-never-touches]",
        "size: 3x3\nrules: [cave, {no-2x2: unshaded}, {area-size: {r1c1: 2}}]",
        "size: 2x4\ndefine: |\n  groups = split(grid, size=2)\nanswer: [groups]\nrules: [{group-size: {r1c1: 2}}]",
    ],
)
def test_candidates_are_the_union_of_all_solutions_in_every_kind_of_layer(text):
    assert_is_the_union(load(text).model())


@pytest.mark.parametrize("name", ["cave-5-1", "cave-5-2", "whispers-6-1", "whispers-6-2", "trichroma-6-1"])
def test_candidates_are_the_union_on_loose_cases(shared, name):
    assert_is_the_union(load(shared / "cases" / f"{name}-loose.yaml").model())


def test_a_layer_outside_the_answer_has_its_own_candidates():
    text = SPLIT + "  - one-of-each-colour\n  - group-colour: {r1c1: red}\n  - group-size: {r1c1: 1}"
    found = candidates(load(text).model()).candidates["colours"]
    assert found[Cell(1, 1)] == ("red",)
    assert found[Cell(3, 3)] == ("blue", "green")


def test_trial_entries_count():
    found = candidates(load("12.. .... .... ....").trying("r1c3!=3").model())
    assert found.settled()["digits"][0] == "1 2 4 3"
    assert Cell(1, 3) not in found.pencil()["digits"]
    assert found.pencil()["digits"][Cell(2, 1)] == ("3", "4")


@pytest.mark.parametrize("looks", [0, 2, 5, 70, 80])
def test_cut_off_it_claims_only_what_it_has_proved(looks):
    model = load("12.. .... .... ....").model()
    whole, found = marks(candidates(model), "digits"), candidates(model, Countdown(looks))
    undecided = {(cell, token) for cell, tokens in found.undecided.get("digits", {}).items() for token in tokens}
    assert marks(found, "digits") <= whole <= marks(found, "digits") | undecided
    assert found.complete == (not undecided)
    assert found.complete or not found.certain


def test_nothing_is_proved_of_a_puzzle_that_was_not_all_read():
    document = load("123. 3... ..4. 4..1").document
    found = candidates(build(replace(document, unread=(Unread("a line", "unknown"),))))
    assert (found.status, found.as_json()["partial"]) == ("unknown", "unique")
    assert candidates(build(replace(document, stored={"digits": ["2 ? ? ?"]}))).status == "unknown"
