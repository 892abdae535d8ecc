"""A minimal set of clues that has no solution."""

from __future__ import annotations

from gridwright.analysis.deletion import claims_by_clue
from gridwright.budget import Budget
from gridwright.engine.session import Session
from gridwright.language.clue import Clue
from gridwright.puzzle.model import Model

_FIRST_EFFORT = 2000  # conflicts


class Clash:
    """Narrows down the clues of a puzzle with no solution. At every moment, `clues` has no solution.

    A clue that is left out says nothing, even where deleting it would: the other clues keep their claims as they are.
    """

    def __init__(self, model: Model, budget: Budget) -> None:
        self._model, self._budget = model, budget
        self._claims = claims_by_clue(model)
        self.clues = [clue for clue, claims in self._claims.items() if claims]
        self.needed: set[Clue] = set()  # without any one of these, the rest have a solution

    def narrow(self) -> None:
        """Go on until every clue is needed. Raises OutOfTime."""
        session = Session(self._model, self._budget, fixed=())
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
        found = session.solve([switches[clue] for clue in rest], effort)
        if found and left_out:
            session.filling().verify(claim for clue in rest for claim in self._claims[clue])
            self.needed.add(left_out)
            session.require_one([switches[left_out]])
        elif found is False:
            core = set(session.core())
            self.clues = [clue for clue in rest if switches[clue] in core or clue in self.needed]
