"""Checking a solve path with fresh solvers, from nothing but its steps' clues and facts."""

from gridwright.budget import Budget
from gridwright.ir.logic import all_of, negate
from gridwright.questions.explain.slots import Slots
from gridwright.solver.session import Session


def unfounded(model, steps, entered=()):
    """The steps whose facts do not follow from the clues that they cite and the facts before them."""
    slots = Slots(model)
    hidden = {}
    for slot in slots.all:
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
    wrong = []
    for step in steps:
        found = session.holds(all_of(map(test_of, (*step.facts, *step.routine, *step.hidden))))
        if step.technique == "naming":
            assert session.solve([found, *switches.values()])
        elif session.solve([-found, *[switches[clue] for clue in step.uses]]):
            wrong.append(step)
        session.require_one([found])
    return wrong
