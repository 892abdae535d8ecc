"""Random tests in the rule language mean the same to plain Python, to the checker and to the solver.

GRIDWRIGHT_SEEDS=0:5000 tries more than the usual few.
"""

import itertools
import os
import random
import re

import pytest
from plain_language import Ring, Spot, evaluate, words
from random_programs import Programs

from gridwright.analysis.count import count
from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.engine.session import Session
from gridwright.formats import read
from gridwright.ir.evaluation import Checker
from gridwright.ir.logic import all_of, negate
from gridwright.ir.nodes import Var, beneath
from gridwright.ir.scalars import equals
from gridwright.puzzle.claim import plain_claim

SEEDS = range(*map(int, os.environ.get("GRIDWRIGHT_SEEDS", "0:240").split(":")))
# What else each puzzle has: its lists of cells, its partitions, and their definitions.
LAYERS = [
    ((), (), ""),
    ((), ("groups",), "groups = split(grid)"),
    ((), ("groups",), "groups = split(grid, most=3)"),
    ((), ("groups",), "groups = split([grid[:2] + grid[3:4], grid[2:3] + grid[4:]], KING, parts=2)"),
    ((), ("groups",), "groups = choose(blocks(1, 2) + blocks(2, 1))"),
    ((), ("groups",), "groups = split(grid, size=3)"),
    (("trail",), (), "trail = path()"),
    (("trail",), (), "trail = path(KING, closed=True)"),
]


def model_of(test, size, extra="", empty=False):
    return build(
        read(f"""
size: {size}
define: |
  digit = unknown([1, 2, 3], per=grid, empty={empty})
  {extra}
  def tried():
      assert {test}
rules: [shading, tried]
answer: [digits, shading]
""")
    )


def names_of(height, width, digits, shades):
    grid = [Spot(r, k) for r in range(1, height + 1) for k in range(1, width + 1)]
    shaded = [c for c, shade in zip(grid, shades, strict=True) if shade]
    own = {"digit": dict(zip(grid, digits, strict=True)), "shaded": shaded}
    return words(grid) | own | {"unshaded": [c for c in grid if c not in shaded]}


def names_in(model, filling):
    rows = {name: " ".join(layer).split() for name, layer in filling.solution().items()}
    digits = [None if token == "." else int(token) for token in rows["digits"]]
    names = names_of(model.grid.height, model.grid.width, digits, [token == "#" for token in rows["shading"]])
    if "groups" in rows:
        labelled = list(zip(names["grid"], rows["groups"], strict=True))
        names["groups"] = [[c for c, x in labelled if x == label] for label in sorted(set(rows["groups"]) - {"."})]
    if path := model.reading.run.scope.top.get("trail"):
        cells = [Spot(*c) for k in range(len(path.cells)) for c, here in path.at(k).items() if filling.value(here)]
        names["trail"] = Ring(cells) if path.closed else cells
    return names


@pytest.mark.parametrize("seed", SEEDS)
def test_asserted_negated_and_switched_off(seed):
    lists, partitions, extra = LAYERS[seed % len(LAYERS)]
    height, width = (3, 3) if seed % 5 == 0 and not lists else (2, 3)
    text = Programs(seed, height, width, lists, partitions).make(depth=2 + seed % 2)
    if "closed" in extra and "steps" in text:
        text = text.replace("steps", "pairs")  # which lists of a ring are rings themselves is tested apart
    model = model_of(text, f"{height}x{width}", extra, empty=seed % 3 == 0)
    if lists:
        model.reading.run.scope.top["trail"].at(1)  # give it a start and a direction
    test = all_of(claim.whole for claim in model.claims if not claim.structural)
    on, off = (plain_claim(model.clues[0], t, "") for t in (test, negate(test)))
    sampler, switched = (Session(model, Budget(), fixed=()) for _ in range(2))
    asserted, negated = (Session(model, Budget(), fixed=[claim]) for claim in (on, off))
    switches = switched.switch([on]), switched.switch([off]), switched.holds(test)
    terms = [t for layer in model.layers.values() for t in layer.terms]
    unknowns = [n for n in beneath([test, *terms, *[c.whole for c in sampler.fixed]]) if isinstance(n, Var)]
    chance = random.Random(seed)
    for _ in range(6):
        wishes = [sampler.equals(u, chance.choice(u.domain)) for u in chance.sample(unknowns, len(unknowns))]
        while not sampler.solve(wishes):
            wishes.remove(chance.choice(sampler.core()))
        filling = sampler.filling()
        filling.verify(sampler.fixed)
        expected = bool(evaluate(text, names_in(model, filling)))
        assert filling.checker.truth(test) == expected, text
        some = Checker({u: (filling.value(u),) for u in unknowns if chance.random() < 0.7})
        assert some.truth(test) in (None, expected), text

        def allows(session, *more, filling=filling):
            return session.solve([*more, *[session.equals(u, filling.value(u)) for u in unknowns]])

        assert (allows(asserted), allows(negated)) == (expected, not expected), text
        assert [allows(switched, s) for s in switches] == [expected, not expected, expected], text
        assert allows(switched, -switches[0], -switches[1], switches[2] if expected else -switches[2]), text
        assert allows(switched, -switches[2]) != expected, text
        # The encoder draws on fixed claims, so it must agree too when some values are given.
        share = chance.random()
        given = [u for u in unknowns if chance.random() < share and filling.value(u) is not None]
        givens = [plain_claim(model.clues[0], equals(u, filling.value(u)), "") for u in given]
        for claim, wanted in ((on, expected), (off, not expected)):
            assert allows(Session(model, Budget(), fixed=[claim, *givens])) == wanted, text


@pytest.mark.parametrize("seed", SEEDS[::10])
def test_whole_solution_sets(seed):
    text = Programs(-seed, 2, 2).make()
    grids = itertools.product(itertools.product([1, 2, 3], repeat=4), itertools.product([0, 1], repeat=4))
    model = model_of(f"digit[r1c1] < 3 and digit[r2c2] > 1 and r1c2 in shaded and ({text})", "2x2")
    wanted = sum(bool(evaluate(text, names_of(2, 2, d, s))) for d, s in grids if d[0] < 3 and d[3] > 1 and s[1])
    assert count(model).count == wanted, text


# Claims of the kinds that the encoder draws facts from, when they are fixed.
TELLING = [
    "distinct(digit[{cells}])", "sum(digit[{cells}]) == {medium}", "len({parts}[{cell}]) == {small}",
    "len({parts}[{cell}]) <= {small}", "sum(digit[{parts}[{cell}]]) <= {medium}", "distinct(digit[{parts}[{cell}]])",
    "rectangle({parts}[{cell}])", "connected({cells})", "len(sight({cell}, {cells})) == {small}",
    "len({parts}[{cell}]) == len({parts}[{cell}])", "len({parts}[{cell}]) == digit[{cell}]", "{test}", "{test}",
]  # fmt: skip
OF_EACH = ["distinct(digit[p])", "rectangle(p)", "len(p & {cells}) == 1", "len(p) <= {small}", "p & {cells}"]


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_fixed_claims_together_allow_just_what_each_allows(seed):
    _, partitions, extra = LAYERS[seed // 4 % 6]
    programs, chance = Programs(seed, 3, 3, (), partitions), random.Random(seed)

    def filled(form):
        return re.sub(r"\{(\w+)\}", lambda slot: programs.make(slot[1], depth=slot[1] == "test"), form)

    lines = [f"assert {filled(form)}" for form in chance.choices(TELLING, k=16)]
    lines += [f"for p in {programs.make('parts', 0)}: assert {filled(form)}" for form in OF_EACH]
    define = "".join(f"  def claim{n}():\n      {line}\n" for n, line in enumerate(lines))
    head = f"size: 3x3\ndefine: |\n  digit = unknown([1, 2, 3, 4], per=grid)\n  {extra}\n{define}"
    model = build(read(f"{head}rules: [shading, {', '.join(f'claim{n}' for n in range(len(lines)))}]"))
    tests = [re.sub(r"for (.*): assert (.*)", r"all(\2 for \1)", line).removeprefix("assert ") for line in lines]
    claims = [[claim for claim in model.claims if claim.clue is clue] for clue in model.clues[1:]]
    sampler = Session(model, Budget(), fixed=())
    switches = [sampler.switch(some) for some in claims]
    terms = [term for layer in model.layers.values() for term in layer.terms]
    for _ in range(3):
        wishes = chance.sample(switches, len(switches))
        while not sampler.solve(wishes):
            wishes.remove(chance.choice(sampler.core()))
        filling = sampler.filling()
        names = names_in(model, filling)
        holding = [bool(evaluate(test, names)) for test in tests]
        assert all(holding[switches.index(wish)] for wish in wishes), lines
        kept = [claim for some, holds in zip(claims, holding, strict=True) if holds for claim in some]
        for broken in ([], *[some for some, holds in zip(claims, holding, strict=True) if not holds][:3]):
            session = Session(model, Budget(), fixed=[*kept, *broken])
            assert session.solve([session.equals(t, filling.value(t)) for t in terms]) == (not broken), lines
            if session.solve():
                session.filling().verify(session.fixed)
