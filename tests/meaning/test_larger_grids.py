"""On grids with too many fillings to try them all, single fillings mean the same to the reference and to the solver."""

import random
import re
from contextlib import suppress
from functools import wraps

import pytest
from meaning.agreement import kept_small
from meaning.programs import Board, Writer, completed

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read
from gridwright.ir.evaluation import Checker
from gridwright.ir.logic import all_of, negate
from gridwright.ir.nodes import Var, beneath
from gridwright.ir.scalars import equals
from gridwright.puzzle.claim import Claim
from gridwright.solver.session import Session

# What else each puzzle has: its lists of cells, its partitions, and their definitions.
LAYERS = [
    ((), (), ""),
    ((), ("groups",), "groups = split(grid)"),
    ((), ("groups",), "groups = split(grid, most=3)"),
    ((), ("groups",), "groups = split([grid[:2] + grid[3:4], grid[2:3] + grid[4:]], KING, parts=2)"),
    ((), ("groups",), "groups = choose(blocks(1, 2) + blocks(2, 1))"),
    ((), ("groups",), "groups = split(grid, size=3)"),
    ((), ("groups",), "groups = areas(grid, pipes)\npipes = links()"),
    (("trail",), (), "trail = path()"),
    (("trail",), (), "trail = path(KING, closed=True)"),
]


def redrawn(test):
    """Draw other claims where those of a seed are refused or very large, as any new form may make them."""

    @wraps(test)
    def tried(seed):
        for attempt in range(8):
            with suppress(PuzzleError), kept_small():
                return test(seed + 63_000 * attempt)
        pytest.fail("no claims could be tried")

    return tried


def writer_for(seed, size, cells, parts):
    return Writer(
        random.Random(seed).randrange, Board(f"size: {size}", cells=("shaded", *cells, "unshaded"), parts=parts)
    )


def model_of(writer, digit, extra, bodies):
    rules = "".join(f"def claim{n}():\n    {body}\n" for n, body in enumerate(bodies))
    define = completed(f"digit = {digit}\n{extra}\n{''.join(writer.definitions)}{rules}")
    listed = ", ".join(f"claim{n}" for n in range(len(bodies)))
    return build(read(f"{writer.board.head}\ndefine: |\n{define}rules: [shading, {listed}]"))


def sampled(sampler, wishes, chance):
    while not sampler.solve(wishes):
        wishes.remove(chance.choice(sampler.core()))
    return sampler.filling()


@pytest.mark.parametrize("seed", range(96))
@redrawn
def test_asserted_negated_and_switched_off(seed):
    cells, parts, extra = LAYERS[seed % len(LAYERS)]
    writer = writer_for(seed, "3x3" if seed % 5 == 0 and not cells else "2x3", cells, parts)
    text = writer.make("test", 2, ())
    model = model_of(writer, f"unknown([1, 2, 3], per=grid, empty={seed % 3 == 0})", extra, [f"assert {text}"])
    test = all_of(claim.whole for claim in model.claims if not claim.structural)
    on, off = (Claim(model.clues[1], True, t, "") for t in (test, negate(test)))
    sampler, switched = (Session(model, Budget(), fixed=()) for _ in range(2))
    asserted, negated = (Session(model, Budget(), fixed=[claim]) for claim in (on, off))
    switches = switched.switch([on]), switched.switch([off]), switched.holds(test)
    terms = [t for layer in model.layers.values() for t in layer.terms]
    unknowns = [n for n in beneath([test, *terms, *[c.whole for c in sampler.fixed]]) if isinstance(n, Var)]
    chance = random.Random(seed)
    for _ in range(5):
        wishes = [sampler.equals(u, chance.choice(u.domain)) for u in chance.sample(unknowns, len(unknowns))]
        filling = sampled(sampler, wishes, chance)
        filling.verify(sampler.fixed)
        expected = filling.evaluator().fault() is None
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
        givens = [Claim(model.clues[0], True, equals(u, filling.value(u)), "") for u in given]
        for claim, wanted in ((on, expected), (off, not expected)):
            assert allows(Session(model, Budget(), fixed=[claim, *givens])) == wanted, text


# Claims of the kinds that the encoder draws facts from, when they are fixed.
TELLING = [
    "distinct(digit[{cells}])", "sum(digit[{cells}]) == {medium}", "len({parts}[{cell}]) == {small}",
    "len({parts}[{cell}]) <= {small}", "sum(digit[{parts}[{cell}]]) <= {medium}", "distinct(digit[{parts}[{cell}]])",
    "rectangle({parts}[{cell}])", "connected({cells})", "len(sight({cell}, {cells})) == {small}",
    "len({parts}[{cell}]) == len({parts}[{cell}])", "len({parts}[{cell}]) == digit[{cell}]", "{test}", "{test}",
]  # fmt: skip
OF_EACH = ["distinct(digit[p])", "rectangle(p)", "len(p & {cells}) == 1", "len(p) <= {small}", "p & {cells}"]


@pytest.mark.parametrize("seed", range(48))
@redrawn
def test_fixed_claims_together_allow_just_what_each_allows(seed):
    _, parts, extra = LAYERS[seed % 7]
    writer, chance = writer_for(seed, "3x3", (), parts), random.Random(seed)
    writer.leaves["medium"] = [str(n) for n in range(1, 10)]

    def filled(form):
        return re.sub(r"\{(\w+)\}", lambda slot: writer.make(slot[1], int(slot[1] == "test"), ()), form)

    lines = [f"assert {filled(form)}" for form in chance.choices(TELLING, k=16)]
    lines += [f"for p in {filled('{parts}')}: assert {filled(form)}" for form in OF_EACH]
    model = model_of(writer, "unknown([1, 2, 3, 4], per=grid)", extra, lines)
    clues = model.clues[1:]
    claims = [[claim for claim in model.claims if claim.clue is clue] for clue in clues]
    sampler = Session(model, Budget(), fixed=())
    switches = [sampler.switch(some) for some in claims]
    terms = [term for layer in model.layers.values() for term in layer.terms]
    for _ in range(3):
        wishes = chance.sample(switches, len(switches))
        filling = sampled(sampler, wishes, chance)
        evaluator = filling.evaluator()
        holding = [not evaluator.broken(clue) for clue in clues]
        assert all(holding[switches.index(wish)] for wish in wishes), lines
        kept = [claim for some, holds in zip(claims, holding, strict=True) if holds for claim in some]
        for broken in ([], *[some for some, holds in zip(claims, holding, strict=True) if not holds][:3]):
            session = Session(model, Budget(), fixed=[*kept, *broken])
            assert session.solve([session.equals(t, filling.value(t)) for t in terms]) == (not broken), lines
            if session.solve():
                session.filling().verify(session.fixed)
