"""Counting arguments refute what has no solution, and nothing else."""

import random
from itertools import product

import pytest

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.ir.evaluation import Checker
from gridwright.ir.logic import agree, any_of, conjuncts, implies, negate
from gridwright.ir.nodes import Var, nodes_in
from gridwright.ir.scalars import compare, equals, linear, within
from gridwright.solver.equations import contradict
from gridwright.solver.session import Session


def two_loops(head, moves="ORTHOGONAL"):
    define = f"""
  loops = [path({moves}, closed=True) for n in range(2)]
  def cover():
      assert all(sum(c in one for one in loops) == 1 for c in grid)"""
    return build(read(f"{head}\nrules: [cover]\ndefine: |{define}"))


@pytest.mark.parametrize(
    ("head", "moves", "refuted"),
    [
        ("size: 5x5", "ORTHOGONAL", True),
        ("size: 4x4\nholes: r1c1 r4c4", "ORTHOGONAL", True),
        ("size: 4x4", "ORTHOGONAL", False),
        ("size: 3x3", "KING", False),
        ("size: 3x3\nwrap: both", "ORTHOGONAL", False),
        ("size: 4x4\ntiling: hex", "ORTHOGONAL", False),
    ],
)
def test_loops_cover_as_many_light_cells_as_dark_ones(head, moves, refuted):
    model = two_loops(head, moves)
    assert contradict(nodes_in(part for claim in model.claims for part in conjuncts(claim.whole))) == refuted
    assert refuted or Session(model, Budget()).solve()


def test_a_hard_search_gets_the_argument():
    assert Session(two_loops("size: 11x11"), Budget()).solve(conflicts=3000) is False


def test_only_equations_without_a_solution_are_refuted():
    chance, refuted = random.Random(1), 0
    for _ in range(300):
        bits = [Var((0, 1)) for _ in range(4)]
        unknowns = [*bits, Var((1, 3, None))]
        tests = [equals(bit, 1) for bit in bits]
        tests += map(negate, tests[:2])

        def claims(tests=tests, unknowns=unknowns):
            a, b, c, d = chance.sample(tests, 4)
            total, count = chance.randrange(4), chance.randrange(4)
            terms = [(chance.choice((-2, -1, 1, 2, 3)), term) for term in (a, b, c, unknowns[-1])]
            counted = within(linear([(1, a), (1, b), (1, c)]), count, count)
            yield from ([a], [compare("==", a, b)], [compare("!=", a, b)], [agree(a, b)], [implies(d, counted)])
            yield from [[within(linear(terms), total, total)]] * 3
            yield from [[implies(d, counted), implies(any_of((a, b, c)), d)]] * 3

        stated = nodes_in(part for _ in range(3) for test in chance.choice([*claims()]) for part in conjuncts(test))
        if contradict(stated):
            refuted += 1
            for values in product(*[unknown.domain for unknown in unknowns]):
                assert not all(map(Checker(choose=dict(zip(unknowns, values, strict=True)).get).truth, stated))
    assert refuted > 20
