"""Every rule of the catalogue means the same to the reference and to the compiler, whatever it is given or put beside.

GRIDWRIGHT_PAIRS=all tries every pair of rules about the whole grid, and not a sample.
"""

import os
import random
import re
from itertools import combinations

import pytest
from meaning.brute_force import TooMany, by_reference, by_solver

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read
from gridwright.language import catalogue

RING = ["r1c1", "r1c2", "r2c2", "r2c1"]
# Each kind of list, after the rules that it needs.
LISTS = {
    "a typed line": ("", "[r1c2, r1c1, r2c1]"),
    "a typed ring": ("", f"[{', '.join([*RING, RING[0]])}]"),
    "the solver's loop": ("single-loop, ", "loop"),
    "an unknown list": ("", "[c for c in grid if digit[c] > 1]"),
}
VALUES = {
    "Cell": "r2c2",
    "Cells": "[r2c2, r1c2]",
    "Line": "[r2c2, r1c2]",
    "int": "2",
    "list[int]": "[1, 2]",
    "list[list[int]]": "[[1], [2], [3]]",
}
ON_LISTS = [
    rule for rule in catalogue.listed() if rule.parameters and re.search("Line|Cells", str(rule.parameters[0].type))
]
WHOLE_GRID = [rule.name for rule in catalogue.listed() if all(parameter.default for parameter in rule.parameters)]
PAIRS = list(combinations(WHOLE_GRID, 2))
HEAD = "size: 2x2\nregions: |\n  A A\n  B B\n"


def on_list(rule, needs, xs):
    first = f"[{xs}, [r2c2, r2c1]]" if rule.parameters[0].type.kind == "list" else xs
    rest = [VALUES[str(parameter.type)] for parameter in rule.parameters[1:] if not parameter.default]
    call = f"{rule.name.replace('-', '_')}({', '.join([first, *rest])})"
    return build(
        read(f"{HEAD}digits: 1-3\ndefine: |\n  def mine():\n      {call}\nrules: [{needs}mine]\nanswer: [digits]")
    )


@pytest.mark.parametrize("rule", ON_LISTS, ids=lambda rule: rule.name)
def test_a_rule_on_each_kind_of_list(rule):
    for kind, (needs, xs) in LISTS.items():
        try:
            model = on_list(rule, needs, xs)
            wanted = by_reference(model, most=700)
        except TooMany:
            continue
        except PuzzleError as error:
            assert kind != "a typed line" or "needs" in error.cause
            continue
        assert by_solver(model) == wanted, kind


@pytest.mark.parametrize(
    "rule", [rule for rule in ON_LISTS if str(rule.parameters[0].type) == "Line"], ids=lambda rule: rule.name
)
def test_a_rule_that_goes_round_a_typed_ring_goes_round_the_solvers_loop(rule):
    rings = [[*way[start:], *way[: start + 1]] for way in (RING, RING[::-1]) for start in range(4)]
    first, *others = [by_solver(on_list(rule, "", f"[{', '.join(ring)}]")) for ring in rings]
    if first and all(other == first for other in others):
        assert by_solver(on_list(rule, "single-loop, ", "loop")) == first


def test_a_rule_reads_the_digits_before_another_declares_their_range():
    model = whole_grid("distinct-columns", "ripple-effect")
    assert by_reference(model) == {((1, 2, 2, 1),), ((2, 1, 1, 2),)}


def whole_grid(*names):
    try:
        return build(read(f"{HEAD}rules: [{', '.join(names)}]"))
    except PuzzleError as error:
        assert re.search("declare|needs", error.cause), error
        return None


@pytest.mark.parametrize(
    "pair", PAIRS if os.environ.get("GRIDWRIGHT_PAIRS") else random.Random(0).sample(PAIRS, 120), ids=str
)
def test_two_rules_about_the_whole_grid(pair):
    if model := whole_grid(*pair):
        alone = [one for name in pair if (one := whole_grid(name)) and one.checked.notes_on(one.clues[0]).reads]
        assert {name for one in alone for name in one.answer} <= {*model.answer, *model.renamed, "digits"}
        try:
            wanted = by_reference(model, most=1500 if os.environ.get("GRIDWRIGHT_PAIRS") else 300)
        except TooMany:
            return
        assert by_solver(model) == wanted
