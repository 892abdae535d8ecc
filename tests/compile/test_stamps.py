"""A stamp that one puzzle left behind must never say the wrong thing in the next."""

import pytest
from meaning.brute_force import by_kernel, by_solver

from gridwright import load
from gridwright.compile.compiler import Compiler
from gridwright.puzzle.claim import Stamped
from gridwright.shortcuts import Shortcut, switched_off
from gridwright.solver.kernel.library import library

LINES = ["r1c1 r1c2 r2c3", "r2c3 r1c2 r1c1", "r3c3 r2c1 r1c3", "r1c1 r2c2 r1c1", "r2c2 r1c1 r1c1"]
# Each tells two lines of the same length apart in another way.
BODIES = [
    "assert digit[line[0]] < digit[line[-1]] + 1 and sum(digit[set(line)]) > 3",
    "assert digit[min(line)] == 1",
    "assert digit[sorted(line)[-1]] == 1",
    "assert (digit[line[0]] == 1) == (line[0] < line[1])",
    "assert (digit[line[0]] == 1) == (line[:2] >= line[1:])",
    "for first in [min]: assert digit[first(line)] == 2",
    "assert digit[line[0]] == row(line[1])",
    "assert (digit[line[0]] == 1) == (r1c1 in line)",
    "assert (digit[line[0]] == 1) == (line[0] in corner)",
    "assert digit[line[0]] == level(line[0])",
    "assert value[line[0]] > 2",
]
OWN = "corner = [r1c1]\n  def level(c):\n      return col(c)\n  def value(c):\n      return digit[c] + row(c)\n"


def agrees(text):
    model = load(text).model()
    assert any(isinstance(part, Stamped) for part in model.parts)
    with switched_off([Shortcut.STAMPS]):
        wanted = by_solver(load(text).model())
    return by_solver(model) == wanted and (not library() or by_kernel(model) == wanted)


@pytest.mark.parametrize("body", BODIES)
def test_a_rule_that_sees_where_its_cells_are(body):
    own = OWN if "value" in body else OWN.partition("  def value")[0]
    for line in LINES:
        assert agrees(
            f"size: 3x3\nrules: [latin, mine: {line}]\ndefine: |\n  {own}  def mine(line: Line):\n      {body}"
        )


@pytest.mark.parametrize(
    "settings",
    [
        [
            f"size: 2x2\ndigits: {digits}\nrules: [latin, sum-cage: {{r1c1 r2c2: 4}}]"
            for digits in ("1-3", "0-2", "2-4")
        ],
        [f"size: 2x3\nrules: [latin, nonconsecutive, white-dot: {edges}]" for edges in ("r1c1 r1c2", "r1c2 r2c2")],
        [
            f"size: 2x2\ndigits: 1-4\nrules: [latin, {{white-dot: {e}, all-given: true}}]"
            for e in ("r1c1 r1c2", "r1c1 r2c1")
        ],
        [f"size: 2x3\n{board}\nrules: [latin, anti-king]" for board in ("", "holes: r1c2", "digits: 1-4")],
        [
            f"size: 4x4\nregions: |\n  {rows}\nrules: [sudoku, region-sum: r1c1 r1c2 r1c3 r2c3]"
            for rows in ("AABB\n  AABB\n  CCDD\n  CCDD", "AAAB\n  ABBB\n  CCDD\n  CCDD")
        ],
    ],
)
def test_the_same_clue_in_another_puzzle(settings):
    assert all(map(agrees, settings))


def test_after_an_edit_only_the_new_clue_is_compiled(monkeypatch):
    text = "size: 9x9\nrules: [sudoku, anti-knight, thermo: r1c1 r2c2 r3c3, cage: {r5c5 r5c6 r6c6: %d}]"
    load(text % 11).model()
    read, original = [], Compiler._read
    monkeypatch.setattr(Compiler, "_read", lambda self, clue: read.append(clue.rule) or original(self, clue))
    load(text.replace("r1c1 r2c2 r3c3", "r9c1 r8c1 r7c2") % 99).model()
    assert set(read) - {"sudoku"} == {"cage"}


def test_rule_text_names_each_clues_own_cells():
    define = 'def mine(line: Line):\n      "{head} is odd."\n      head = line[0]\n      assert digit[head] % 2'
    model = load(f"size: 3x3\nrules: [latin, mine: [r1c1 r1c2, r2c2 r2c3]]\ndefine: |\n  {define}").model()
    assert [clue.shown["head"] for clue in model.clues[1:]] == ["r1c1", "r2c2"]


TWINS = "size: 2x5\ngrids: {a: r1c1 r2c2, b: r1c3 r2c5}\n"
FIRST = "define: |\n  def mine():\n      assert digit[grid[0]] == 1"
TOP = "define: |\n  def mine(c: Cell):\n      assert digit[c] == max(digits)"


@pytest.mark.parametrize(
    "settings",
    [
        [f"{TWINS}rules: [latin, {{mine: null, in: {name}}}]\n{FIRST}" for name in "ab"],
        [f"{TWINS}rules: [latin, {{mine: r1c1, in: a}}, {{mine: r1c3, in: b}}]\n{TOP}"],
        [f"{TWINS}rules: [latin, thermo: {line}]" for line in ("r1c1 r1c2", "r1c3 r1c4", "r1c2 r1c3")],
        [
            f"size: 3x2\ngrids: {{a: r2c1 r3c2}}\noutside: {{r1c1: {d}}}\nrules: [latin, thermo: r2c1 r1c1]"
            for d in ("1-2", "1-4")
        ],
        [f"{TWINS}rules: [{{latin: null, in: {name}}}, thermo: r1c3 r1c4]" for name in "ab"],
    ],
)
def test_grids_with_their_own_digits_and_rules(settings):
    assert all(map(agrees, settings))
