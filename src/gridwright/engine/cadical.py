"""CaDiCaL 1.9.5, through python-sat's compiled module.

Its wrapper, `pysat.solvers`, takes 30 ms to import and installs a signal handler that leaves the solver unusable after
Ctrl-C. CaDiCaL cannot be interrupted and holds the GIL, so it runs in short slices, between which Python takes over.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import repeat

import pysolvers

from gridwright.budget import Budget

_SLICE = 2000  # conflicts
_OWN_SIGNALS = 0  # python-sat's `main_thread` argument


class Cadical:
    def __init__(self) -> None:
        self._solver = pysolvers.cadical195_new()
        self._delete = pysolvers.cadical195_del  # the module may be gone by the time that this is collected
        self.slices = 0

    def __del__(self) -> None:
        self._delete(self._solver, None)

    def configure(self, **options: int) -> None:
        """Only before the first clause."""
        for name, value in options.items():
            pysolvers.cadical195_set(self._solver, name, value)

    def add(self, clauses: Sequence[Sequence[int]]) -> None:
        deque(map(pysolvers.cadical195_add_cl, repeat(self._solver), clauses), maxlen=0)

    def solve(self, assumptions: Sequence[int], budget: Budget, conflicts: int | None = None) -> bool | None:
        """Whether there is a model, or None once `conflicts` are spent. Raises OutOfTime."""
        while conflicts is None or conflicts > 0:
            budget.check()
            pysolvers.cadical195_cbudget(self._solver, _SLICE if conflicts is None else min(conflicts, _SLICE))
            self.slices += 1
            if status := pysolvers.cadical195_solve_lim(self._solver, assumptions, _OWN_SIGNALS):
                return bool(status > 0)
            conflicts = conflicts and conflicts - _SLICE
        return None

    def model(self) -> list[int]:
        """Each variable, negated if it is false."""
        return pysolvers.cadical195_model(self._solver) or []

    def core(self, assumptions: Sequence[int]) -> list[int]:
        return pysolvers.cadical195_core(self._solver, assumptions) or []

    def propagate(self, assumptions: Sequence[int]) -> list[int] | None:
        fine, implied = pysolvers.cadical195_propagate(self._solver, assumptions, 0, _OWN_SIGNALS)
        return list(implied) if fine else None

    def prefer(self, literals: Sequence[int]) -> None:
        pysolvers.cadical195_setphases(self._solver, literals)

    def conflicts(self) -> int:
        return int(pysolvers.cadical195_acc_stats(self._solver)["conflicts"])
