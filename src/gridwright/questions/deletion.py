"""Whether a puzzle keeps its one answer without some of its clues."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.language.clue import Clue
from gridwright.language.program import shared_by
from gridwright.meter import bulk_work
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.entries import own_definitions
from gridwright.puzzle.model import Model
from gridwright.questions.removal import without
from gridwright.solver.filling import Filling
from gridwright.solver.neighbours import solve_near
from gridwright.solver.portfolio import Portfolio
from gridwright.solver.session import Session, Switch


def claims_by_clue(model: Model) -> Mapping[Clue, list[Claim]]:
    """The claims that go off with each clue."""
    found: dict[Clue, list[Claim]] = {clue: [] for clue in model.clues}
    for claim in model.claims:
        if claim.clue in found and not claim.structural:
            found[claim.clue].append(claim)
    return found


def reread(model: Model, clues: Collection[Clue], budget: Budget | None = None) -> Model | None:
    """The puzzle read afresh with those clues deleted, or None if what is left cannot be read without them.

    >>> from gridwright import load
    >>> model = load("12.. .... .... ....").model()
    >>> reread(model, model.clues[1:])
    <Model 4x4: 1 clues, 12 claims>
    """
    try:
        return build(without(model, clues), budget)
    except PuzzleError:
        return None


class Deletions:
    """Questions about a puzzle whose one answer is `filling`'s. Each gives None once `effort` conflicts are spent."""

    def __init__(self, model: Model, budget: Budget, filling: Filling) -> None:
        self.model, self._budget, self._filling = model, budget, filling
        self._claims = claims_by_clue(model)
        own = own_definitions(model.document)
        rules = {clue.definition for clue in model.clues if clue.definition}
        read_by_others = {rule for rule in rules if shared_by(rule, own)} | model.reads_clues
        # Deleting one of these does more than switch its claims off: it takes unknowns away, or changes other claims.
        self._needs_rebuild = {clue for clue in model.clues if clue.definition in read_by_others and not clue.absent}
        self._needs_rebuild.update(claim.clue for claim in model.claims if claim.structural and claim.clue)
        self._needed: list[set[Clue]] = []  # without all of one of these sets, there is another answer
        self._enough: list[set[Clue]] = []  # with all of one of these, there is none

    def spare(self, clues: Collection[Clue], effort: int | None) -> bool | None:
        """Whether all these clues could go."""
        if any(clue in self._needs_rebuild or clue not in self._claims for clue in clues):
            return self._reread(clues, effort)
        if any(needed.issubset(clues) for needed in self._needed):
            return False
        if any(enough.isdisjoint(clues) for enough in self._enough):
            return True
        portfolio = Portfolio(self.model, self._budget, clues)
        found: object
        if portfolio.search:
            portfolio.exclude(self._filling)
            found = portfolio.find(None, effort)
        elif all(clue.cells for clue in clues):
            found = self._in_shared_session(clues, effort)
        else:
            session = portfolio.session
            if found := solve_near(session, [session.exclude(self._filling)], session.facts(self._filling), effort):
                session.verified()
        if found:
            self._needed.append(set(clues))
        return None if found is None else not found

    def _in_shared_session(self, clues: Collection[Clue], effort: int | None) -> bool | None:
        """Whether there is another answer. One solver takes all such questions, and keeps what it learns."""
        session, other, switches = self._shared_session
        assumed = [other, *[switch for clue, switch in switches.items() if clue not in clues]]
        found = solve_near(session, assumed, session.facts(self._filling), effort)
        if found:
            filling = session.filling()
            filling.verify_without(clues)
            with bulk_work():
                broken = {clue for clue in clues if not all(filling.value(c.whole) for c in self._claims[clue])}
            self._needed.append(broken)
        elif found is False:
            core = set(session.core())
            self._enough.append({clue for clue in self._claims if clue not in switches or switches[clue] in core})
        return found

    @cached_property
    def _shared_session(self) -> tuple[Session, Switch, dict[Clue, Switch]]:
        placed = [clue for clue in self.model.clues if clue.cells and clue not in self._needs_rebuild]
        rest = set(self.model.clues).difference(placed)
        session = Session(self.model, self._budget, [c for c in self.model.claims if c.clue in rest])
        return session, session.exclude(self._filling), {clue: session.switch(self._claims[clue]) for clue in placed}

    def _old_answer(self, session: Session) -> list[Switch]:
        """Switches that hold in the old answer, in a session of another model."""
        switches = []
        for name in self.model.answer:
            atoms = session.model.layers[name].atoms
            for cell, tests in self.model.layers[name].atoms.items():
                held = [token for token, test in tests.items() if self._filling.checker.truth(test)]
                switches += [session.holds(atoms[cell][token]) for token in held if token in atoms.get(cell, ())]
        return switches

    def _reread(self, clues: Collection[Clue], effort: int | None) -> bool | None:
        model = reread(self.model, clues, self._budget)
        if model is None or (set(model.answer), model.renamed) != (set(self.model.answer), self.model.renamed):
            return False
        portfolio = Portfolio(model, self._budget)
        if portfolio.search:
            first = portfolio.find(None, effort)
        else:  # the old answer is quick to find again, while proving that a puzzle has none may not be
            first = portfolio.find_in_session(self._old_answer(portfolio.session), effort)
        if not first:
            return None if first is None else False
        before, after = self._filling.solution(), first.solution()
        if any(before[name] != after[name] for name in model.answer):
            return False
        if any(self._filling.renamed(name) != first.renamed(name) for name in model.renamed):
            return False
        found = portfolio.find(None, effort)
        return None if found is None else not found
