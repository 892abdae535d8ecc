"""CaDiCaL 1.9.5, through python-sat's compiled module.

That module is private to python-sat, so only this file uses it. Its wrapper, `pysat.solvers`, takes 28 ms more to
import and two thirds longer to load a clause, and installs a signal handler that leaves the solver unusable after
Ctrl-C.

CaDiCaL cannot be interrupted and holds the GIL, so it runs in short slices, between which Python takes over.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import repeat

import pysolvers

from gridwright.budget import Budget

_SLICE = 2000  # conflicts
_SLICE_WORK = 500_000_000  # conflicts times clauses: in a large formula each conflict takes longer
# Always jumping back saves a quarter of the conflicts on puzzles. Lucky guesses never hit, and each slice would retry.
_OPTIONS = {"chrono": 0, "lucky": 0}
_OWN_SIGNALS = 0  # python-sat's `main_thread` argument


class Cadical:
    def __init__(self) -> None:
        self._solver = pysolvers.cadical195_new()
        self._delete = pysolvers.cadical195_del  # the module may be gone by the time that this is collected
        self._clauses = 0
        for name, value in _OPTIONS.items():
            pysolvers.cadical195_set(self._solver, name, value)

    def __del__(self) -> None:
        self._delete(self._solver, None)

    def add(self, clauses: Sequence[Sequence[int]]) -> None:
        self._clauses += len(clauses)
        deque(map(pysolvers.cadical195_add_cl, repeat(self._solver), clauses), maxlen=0)

    def solve(self, assumptions: Sequence[int], budget: Budget, conflicts: int | None = None) -> bool | None:
        """Whether there is a model, or None once `conflicts` are spent. Raises OutOfTime."""
        step = max(50, min(_SLICE, _SLICE_WORK // (self._clauses + 1)))
        while conflicts is None or conflicts > 0:
            budget.check()
            pysolvers.cadical195_cbudget(self._solver, step if conflicts is None else min(conflicts, step))
            if status := pysolvers.cadical195_solve_lim(self._solver, assumptions, _OWN_SIGNALS):
                return bool(status > 0)
            if conflicts is not None:
                conflicts -= step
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
