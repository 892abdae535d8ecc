"""A minimal set of clues that has no solution."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from gridwright.budget import Budget, OutOfTime
from gridwright.language.clue import Clue
from gridwright.puzzle.model import Model
from gridwright.questions.deletion import claims_by_clue, reread
from gridwright.questions.removal import Member, is_its_member, members
from gridwright.solver.neighbours import solve_near
from gridwright.solver.session import Session, Switch

_FIRST_EFFORT = 2000  # conflicts


def _signature(clue: Clue) -> object:
    return clue.rule, frozenset(clue.cells), repr(clue.as_json().get("args"))


class Clash:
    """Narrows down the clues of a puzzle with no solution. At every moment, `clues` has no solution.

    A clue that is left out says nothing, even where deleting it would: the other clues keep their claims as they are.
    `looser` is a model in which the same clues allow more, yet still have no solution. The clash then holds there too.
    """

    def __init__(self, model: Model, budget: Budget, looser: Model | None = None) -> None:
        self._twins = {_signature(clue): clue for clue in model.clues} if looser else {}
        if looser and any(_signature(clue) not in self._twins for clue in looser.clues):
            looser = None
        self._own, self._model, self._budget = model, looser or model, budget
        self._claims = claims_by_clue(self._model)
        self.clues = [clue for clue, claims in self._claims.items() if claims]
        self.needed: set[Clue] = set()  # without any one of these, the rest have a solution
        self._nearly: Sequence[Switch] = ()  # the facts of the latest grid, which breaks only one clue

    def find(self) -> tuple[tuple[Clue, ...], tuple[Clue, ...]]:
        """The clash, and those of its clues that there was no time to judge."""
        try:
            self._narrow()
        except OutOfTime:
            return self._in_own(self.clues), self._in_own([clue for clue in self.clues if clue not in self.needed])
        clash = self._in_own(self.clues)
        with suppress(OutOfTime):
            clash = self._down_to_members(clash)
        return clash, ()

    def _in_own(self, clues: list[Clue]) -> tuple[Clue, ...]:
        return tuple(clue if self._model is self._own else self._twins[_signature(clue)] for clue in clues)

    def _down_to_members(self, clash: tuple[Clue, ...]) -> tuple[Clue, ...]:
        """Of a clue that lists many signs, only those that the clash needs."""
        found: list[Clue] = []
        gone: list[Member] = []
        for clue in clash:
            listed = members(clue, self._own.document)
            if not listed or is_its_member(clue, listed) or self._still_clashes(clash, [*gone, *listed]):
                found.append(clue)  # its signs are not to blame
                continue
            for member in listed:
                if self._still_clashes(clash, [*gone, member]):
                    gone.append(member)
            found += [member for member in listed if member not in gone]
        return tuple(found)

    def _still_clashes(self, clash: tuple[Clue, ...], gone: list[Member]) -> bool:
        model = reread(self._own, gone, self._budget)
        if model is None or len(model.clues) != len(self._own.clues):
            return False
        kept = {new for old, new in zip(self._own.clues, model.clues, strict=True) if old in clash}
        return not Session(model, self._budget, [claim for claim in model.claims if claim.clue in kept]).solve()

    def _narrow(self) -> None:
        """Go on until every clue is needed. Raises OutOfTime."""
        session = Session(self._model, self._budget, [c for c in self._model.claims if c.clue not in self._claims])
        switches = {clue: session.switch(self._claims[clue]) for clue in self.clues}
        effort = _FIRST_EFFORT
        self._try(session, switches, None, effort)
        while doubted := [clue for clue in self.clues if clue not in self.needed]:
            # Whole rules are tried last, so that the clash has as few marks on the grid as they allow.
            for clue in sorted(doubted, key=lambda clue: not clue.cells):
                if clue in self.clues:
                    self._budget.check(f"narrowing a clash of {len(self.clues)} clues")
                    self._try(session, switches, clue, effort)
            effort *= 4
        if not self.clues:  # the unknowns cannot even be formed
            owners = (claim.clue for claim in self._model.claims if claim.structural and claim.clue)
            self.clues = list(dict.fromkeys(owners))
            self.needed.update(self.clues)

    def _try(self, session: Session, switches: dict[Clue, int], left_out: Clue | None, effort: int) -> None:
        rest = [clue for clue in self.clues if clue is not left_out]
        found = solve_near(session, [switches[clue] for clue in rest], self._nearly, effort)
        if found and left_out:
            # A looser model has marks that no file states, so the reference evaluator cannot judge its solutions.
            if self._model is self._own:
                session.filling().verify(claim for clue in rest for claim in self._claims[clue])
            self._nearly = session.facts(session.filling())
            self.needed.add(left_out)
            session.require_one([switches[left_out]])
        elif found is False:
            core = set(session.core())
            self.clues = [clue for clue in rest if switches[clue] in core or clue in self.needed]
