"""Each idea is found, and told so that it can be checked. Most of these puzzles stop after a few steps."""

import pytest
from path_checks import unfounded

from gridwright import load
from gridwright.budget import Budget
from gridwright.questions.explain.ideas.equal_cells import EqualCells
from gridwright.questions.explain.repertoire import Level, Repertoire
from gridwright.questions.explain.run import Run


def steps_of(text, deepest=Level.PATTERNS):
    model = load(text).model()
    run = Run(model, Budget())
    run.judge()
    run.work(deepest=deepest)
    _, steps = run.told(run.slots.everything)
    assert not unfounded(model, steps)
    return steps


def pencilled(size, rules, **cells):
    marks = (f"{{c: {cell}, allowed: {list(map(int, str(digits)))}}}" for cell, digits in cells.items())
    return f"size: {size}\nrules: [{rules}, {{pencil-marks: [{', '.join(marks)}]}}]"


IDEAS = [
    (
        "one claim",
        "size: 9x9\nrules: [sudoku, cage: {r8c4 r8c5: 4}]",
        "r8c4 and r8c5 are {1,3}: the cage sums to 4.",
    ),
    (
        "must hold",
        "size: 9x9\nrules: [sudoku, cage: {r5c1 r5c2 r5c3: 8}]",
        "hold {1,2,5} or {1,3,4}. That puts 1 in r5c1, r5c2 or r5c3.",
    ),
    (
        "least and most",
        "size: 9x9\nrules: [sudoku, little-killer: {down-right r1c1: 20}]",
        "come to at least 6 + 6 + 6 = 18, which leaves 2 to spare.",
    ),
    (
        "total",
        "size: 6x6\nrules: [sudoku, cage: {r1c1 r1c2: 7, r1c3 r2c3 r2c2: 9}]",
        "r2c1 is 5: add up box 1 (21); take away the cages at r1c1-r1c2 and r1c3 (16).",
    ),
    (
        "several claims",
        pencilled("6x6", "sudoku, white-dot: r1c1 r1c2", r1c1=1234, r1c2=1234, r1c6=12),
        "hold {1,2}, {2,3} or {3,4}. But {1,2} would leave nothing for r1c6.",
    ),
    (
        "naked pair",
        pencilled("1x4", "latin", r1c1=12, r1c2=12),
        "r1c3 and r1c4 are {3,4}: r1c1 and r1c2 take the 1 and 2 of row 1 between them (naked pair).",
    ),
    (
        "x-wing",
        pencilled("5x5", "latin", r1c3=2345, r1c4=2345, r1c5=2345, r3c3=2345, r3c4=2345, r3c5=2345),
        "the 1s of rows 1 and 3 all lie in columns 1 and 2",
    ),
    (
        "xy-wing",
        pencilled("6x6", "sudoku", r1c1=12, r1c5=13, r4c1=23),
        "r4c5 is not 3: r1c1 is 1 or 2. If r1c1 is 1 then r1c5 is 3; if r1c1 is 2 then r4c1 is 3.",
    ),
    (
        "sees every place",
        pencilled("6x6", "sudoku, anti-king", r2c1=23456, r2c2=23456),
        "r1c4 is not 1: the 1 of row 2 is in r2c3, r2c4, r2c5 or r2c6, and each of those sees it",
    ),
    (
        "one claim",
        "size: 4x4\nrules: [yin-yang, shaded-cell: [r2c2, r3c3], unshaded-cell: r2c3]",
        "r3c2 is shaded: no 2x2 block is a checkerboard",
    ),
    (
        "edge",
        "size: 5x5\nrules: [yin-yang, shaded-cell: [r1c1, r1c5], unshaded-cell: r5c3]",
        "so each has one stretch of the edge",
    ),
    (
        "only way out",
        "size: 3x3\nrules: [shading, connected-cells: shaded, shaded-cell: [r1c1, r3c3], unshaded-cell: r1c2]",
        "r2c1 is shaded: the shaded cells are connected, and that is the only way out for r1c1.",
    ),
    (
        "would cut off",
        "size: 3x5\nrules: [shading, connected-cells: shaded, shaded-cell: [r1c1, r3c5], unshaded-cell: [r1c3, r3c3]]",
        "r2c3 is shaded: the shaded cells are connected, and otherwise",
    ),
    (
        "out of reach",
        "size: 4x4\nrules: [shading, numbered-islands, island: {r1c1: 2}]",
        "none of those can reach them.",
    ),
    (
        "every placing",
        "size: 4x4\nrules: [shading, island: {r1c1: 2}]",
        "r2c2 is shaded: the area of 2 at r1c1 can only lie on",
    ),
    (
        "closes too soon",
        "size: 2x4\nrules: [single-loop, loop-everywhere]",
        "The loop does not take r1c2-r2c2: it would close a loop",
    ),
    (
        "one claim",
        "size: 5x5\nrules: [slitherlink, loop-sides: {r3c3: 0, r3c4: 3}]",
        "The loop takes the sides r2c4|r3c4, r3c4|r3c5 and r3c4|r4c4: the loop runs along 3 sides of r3c4",
    ),
    (
        "must hold",
        "size: 4x4\nregions: |\n  AABB\n  CBBB\n  CCBB\n  CDDB\nrules: [star-battle: 1]",
        "have no star: row 1 holds",
    ),
]


@pytest.mark.parametrize(("technique", "puzzle", "said"), IDEAS, ids=[idea[0] for idea in IDEAS])
def test_an_idea_is_found_and_told(technique, puzzle, said):
    texts = [step.text for step in steps_of(puzzle) if step.technique == technique]
    assert any(said in text for text in texts), texts


def test_a_checkerboard_is_allowed_where_areas_may_cross():
    text = """
size: 4x4
define: |
  def crossing():
      assert connected(shaded, KING) and connected(unshaded, KING)
rules: [shading, crossing, shaded-cell: [r2c2, r3c3], unshaded-cell: r2c3]
"""
    assert [step.technique for step in steps_of(text)] == ["givens"]


def test_cells_are_found_equal_before_their_digit_is_known():
    cages = "all-different: [r1c1 r1c2 r1c3 r3c4, r2c1 r2c2 r3c4]"
    context = Run(load(f"size: 6x6\nrules: [sudoku, {cages}]").model(), Budget()).context
    repertoire = Repertoire(context)
    repertoire.add(context.premises.stated)
    (clash,) = EqualCells(context.words).clashes(repertoire.conflicts, [], context.slots.everything)
    lemma = clash.premise.behind[0].lemma
    assert (lemma.claim, lemma.working) == ("r3c4 = r2c3", ["r3c4 sees every other cell of box 1"])


def test_an_equality_is_used_before_its_digit_is_known():
    region = "all-different: r1c1 r1c2 r1c3 r2c1 r2c2 r3c4"
    steps = steps_of(f"size: 6x6\nrules: [sudoku, {region}, product-cage: {{r2c3 r3c4 r5c5: 24}}]", Level.SUMS)
    assert any(step.text.startswith("r2c3 and r3c4 are 2: r2c3 = r3c4") for step in steps)


def test_classes_are_followed_along_a_line():
    text = pencilled("9x9", "sudoku, parity-line: r1c1 r1c2 r1c3 r1c4 r1c5 r2c5, odd: [r1c9, r1c8, r1c7]", r9c9=12)
    steps = steps_of(text, Level.CHAINS)
    odd = {(str(fact.cell), fact.token) for step in steps for fact in step.facts if not fact.holds}
    assert {("r1c1", digit) for digit in "13579"} <= odd
    assert not any(step.trial for step in steps)


def test_a_total_of_houses_that_do_not_adjoin_is_found():
    """The four corner blocks of a sudoku hold the same digits as the ring round its middle box."""
    corners = "r1c1 r1c2 r2c1 r2c2: 19, r1c8 r1c9 r2c8 r2c9: 20, r8c1 r8c2 r9c1 r9c2: 20, r8c8 r8c9 r9c8 r9c9: 19"
    ring = "r3c4 r3c5 r3c6: 18, r7c4 r7c5 r7c6: 18, r4c3 r5c3 r6c3: 18, r4c7 r5c7 r6c7: 18"
    run = Run(load(f"size: 9x9\nrules: [sudoku, cage: {{{corners}, {ring}}}]").model(), Budget())
    run.work(deepest=Level.SUMS)
    lemmas = [step.text for step in run.told(run.slots.everything)[1] if step.technique == "total"]
    assert any(text.startswith("r3c3 + r3c7 + r7c3 + r7c7 = 6") for text in lemmas), lemmas
