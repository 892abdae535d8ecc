"""Finding answers with whichever solver gets there first: the kernel where it applies, and CaDiCaL.

They take turns that are measured in work, not in time, so the answers are the same on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from gridwright.budget import Budget
from gridwright.ir.nodes import Node, Scalar
from gridwright.language.clue import Clue
from gridwright.puzzle.model import Model
from gridwright.solver.filling import Filling
from gridwright.solver.kernel.library import Kernel, Outcome
from gridwright.solver.kernel.search import Search

if TYPE_CHECKING:
    from gridwright.solver.session import Session, Switch

Found: TypeAlias = Filling | Literal[False] | None
"""A solution, False if there is none, or None if the effort ran out."""
Wanted: TypeAlias = tuple[Node, Scalar] | None
"""A term of the answer, and the value that it must have."""

CONFLICT = 5000  # the kernel's work in about the time of one of CaDiCaL's conflicts
TURN = 600  # conflicts, or about 20 ms
_GLANCE = 60  # the kernel's first turn, after which it gets derived sums
_HEAD_START = 3  # turns, in which CaDiCaL would only have got ready
_HARD_WON = 2000  # conflicts
_SUMS_HEAD_START = 8
_FAVOURED = 6  # CaDiCaL's turns for each of the kernel's after that, since it wins on the hardest puzzles


class Portfolio:
    """The answers of a model without the claims of some clues. Each is found once, and checked by the reference."""

    def __init__(self, model: Model, budget: Budget, left_out: Collection[Clue] = ()) -> None:
        self.model, self.budget, self._left_out = model, budget, left_out
        self.search = Search.of(model, budget, left_out)
        self._known: set[tuple[Scalar, ...]] = set()
        self._unexcluded: list[Filling] = []  # known, but not yet to the session

    @cached_property
    def session(self) -> Session:
        from gridwright.solver.session import Session  # the encoder takes longer to import than most proofs take

        return Session(self.model, self.budget, [c for c in self.model.claims if c.clue not in self._left_out])

    @cached_property
    def _new_answer(self) -> Switch:
        return self.session.new_switch()

    def another_answer(self) -> list[Switch]:
        """What to assume in the session, for an answer that is not yet known."""
        while self._unexcluded:
            self.session.exclude(self._unexcluded.pop(), self._new_answer)
        return [self._new_answer] if "_new_answer" in vars(self) else []

    def exclude(self, filling: Filling) -> None:
        """Take an answer as known."""
        self._unexcluded.append(filling)
        if self.search:
            self._known.add(tuple(map(filling.value, self.search.terms)))

    def find(self, wanted: Wanted = None, conflicts: int | None = None) -> Found:
        """A solution with a new answer. `conflicts` caps the effort. Raises OutOfTime."""
        if not self.search:
            return self.find_in_session([self.session.equals(*wanted)] if wanted else [], conflicts)
        for solver, effort in self._turns(self.search, wanted):
            self.budget.check()
            if (found := solver(effort)) is not None:
                return found
            if conflicts is not None and (conflicts := conflicts - effort) <= 0:
                break
        return None

    def find_beside(self, known: Filling) -> Filling | None:
        """A new answer that differs from this one in its first layer alone, if a short search finds one.

        Where paths or areas were hard to find, other digits for the same ones come much sooner than a fresh solution.
        """
        if "session" not in vars(self) or self.session.effort < _HARD_WON or len(self.model.answer) < 2:
            return None
        kept = [self.session.equals(*pair) for name in self.model.answer[1:] for pair in known.sameness(name)]
        return self.find_in_session(kept, _HARD_WON) or None

    def find_in_session(self, assumed: Sequence[Switch], conflicts: int | None) -> Found:
        """As `find`, by CaDiCaL alone and under assumptions."""
        found = self.session.solve([*self.another_answer(), *assumed], conflicts)
        if not found:
            return found
        self.exclude(filling := self.session.verified())
        return filling

    def _turns(self, search: Search, wanted: Wanted) -> Iterator[tuple[Callable[[int], Found], int]]:
        """Learning wins on most puzzles. Where sums abound, it learns little, and a plain search is faster."""
        variable, values = search.literal(*wanted) if wanted else (0, -1)

        def learning(effort: int) -> Found:
            return self._by_kernel(search, search.kernel, partial(search.kernel.find, variable, values), effort)

        def plain(effort: int) -> Found:
            kernel = search.plain_kernel
            return self._by_kernel(search, kernel, lambda work: kernel.count(kernel.state.solutions + 1, work), effort)

        def cadical(effort: int) -> Found:
            return self.find_in_session([self.session.equals(*wanted)] if wanted else [], effort)

        yield learning, _GLANCE
        search.add_derived_sums()
        yield learning, TURN
        kernel = plain if search.is_mostly_sums and not wanted else learning
        yield from [(kernel, TURN)] * (_SUMS_HEAD_START if search.is_mostly_sums else _HEAD_START)
        while True:
            yield kernel, TURN
            yield cadical, TURN * _FAVOURED

    def _by_kernel(self, search: Search, kernel: Kernel, step: Callable[[int], Outcome], effort: int) -> Found:
        while (outcome := step(effort * CONFLICT)) is Outcome.FOUND:
            if (answer := search.answer(kernel)) not in self._known:
                filling = search.verified(kernel)
                self._known.add(answer)
                self._unexcluded.append(filling)
                return filling
        return False if outcome is Outcome.EXHAUSTED else None
