"""Checking a solve path with a fresh solver, from nothing but its steps' clues and facts."""

from gridwright.budget import Budget
from gridwright.ir.logic import all_of, negate
from gridwright.questions.explain.slots import Slots
from gridwright.solver.session import Session


def unfounded(model, steps, entered=()):
    """The steps whose facts do not follow from the clues that they cite and the facts before them.

    The steps inside a case are checked too, under its supposition, and so is the contradiction that ends it.
    """
    hidden = {}
    for slot in Slots(model).all:
        for at, test in enumerate(slot.tests):
            hidden |= dict.fromkeys(slot.facts(1 << slot.first + at, True), test)

    def test_of(fact):
        if fact.layer in model.layers and "+" not in fact.token:
            return model.layers[fact.layer].test(fact)
        return hidden[fact] if fact in hidden else negate(hidden[fact._replace(holds=not fact.holds)])

    session = Session(model, Budget(), fixed=())
    switches = {clue: session.switch([c for c in model.claims if c.clue is clue]) for clue in model.clues}
    for fact in entered:
        session.require_one([session.holds(test_of(fact))])

    def holds(*facts):
        return session.holds(all_of(map(test_of, facts)))

    def check(step, supposed):
        found, clues = holds(*step.facts, *step.routine, *step.hidden), [switches[clue] for clue in step.uses]
        if step.technique == "naming":
            assert session.solve([found, *switches.values()])
        elif step.technique == "supposition":
            for inner in step.cases:
                yield from check(inner, [*supposed, found])
                supposed = [*supposed, holds(*inner.facts, *inner.routine, *inner.hidden)]
            if not step.cases or step.cases[-1].technique not in ("contradiction", "cases"):
                yield step
        else:
            if session.solve([*supposed, *clues] + [-found] * (step.technique != "contradiction")):
                yield step
            yield from (wrong for case in step.cases for wrong in check(case, supposed))

    wrong = []
    for step in steps:
        wrong += check(step, [])
        session.require_one([holds(*step.facts, *step.routine, *step.hidden)])
    return wrong
