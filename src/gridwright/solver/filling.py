"""One solution of the solver's, and its check by the reference evaluator."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import Any

from gridwright.budget import Budget
from gridwright.errors import InternalError
from gridwright.ir.evaluation import Checker
from gridwright.ir.nodes import Scalar, Term, Var
from gridwright.language.clue import Clue
from gridwright.meter import bulk_work, metered
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import Values
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.puzzle.witness import by_address
from gridwright.reference.evaluator import Evaluator, IllFormed
from gridwright.reference.identity import identity, up_to_renaming
from gridwright.reference.witnesses import Impossible, Request
from gridwright.solver.encode.clauses import Truth


class Filling:
    """A value for every unknown, as the solver found them. Everything else about it is worked out from those."""

    def __init__(
        self, model: Model, budget: Budget, choose: Callable[[Var], Scalar], truth: Truth | None = None
    ) -> None:
        self._model, self._budget, self._truth = model, budget, truth
        self.checker = Checker(choose=choose)

    def value(self, value: Term) -> Scalar:
        return self.checker.value(value)

    def has(self, switch: int) -> bool:
        """Whether a switch from `Session.holds` is true here, as the solver sees it. It must predate this filling."""
        assert self._truth, "only a session has switches"
        return self._truth(switch)

    def solution(self) -> Solution:
        layers = self._model.layers
        with bulk_work():
            tokens = {
                name: layer.filled(self.value) for name, layer in layers.items() if not isinstance(layer, Listing)
            }
            solution = Solution.of(layers, tokens)
            solution.update({name: x.rows(self.value) for name, x in layers.items() if isinstance(x, Listing)})
        return solution

    def sameness(self, layer: str) -> Iterable[tuple[Term, Scalar]]:
        """Unknowns with values. Another filling has the same answer in that layer just when it has them all."""
        found = self._model.layers[layer]
        if layer in self._model.renamed and isinstance(found, Values):
            return [(test, True) for test in found.pattern(self.value).values()]
        return found.sameness(self.value)

    def renamed(self, layer: str) -> Hashable:
        """A value that is equal for two fillings, of any two models, just when the layer is so up to renaming."""
        values = self._model.layers[layer].identity(self.value)
        assert isinstance(values, tuple)
        return up_to_renaming(values)

    def differs_in(self, other: Filling) -> tuple[str, ...]:
        """The layers of the answer in which two fillings differ."""
        with bulk_work():
            names = (*self._model.answer, *self._model.renamed)
            return tuple(name for name in names if any(other.value(t) != v for t, v in self.sameness(name)))

    def verify(self, claims: Iterable[Claim]) -> None:
        """Raise InternalError unless the reference evaluator finds the claims kept, and the layers as shown."""
        asked = set(claims)
        self._verify({c.clue for c in self._model.claims if c not in asked and not c.structural}, asked)

    def verify_without(self, clues: Collection[Clue]) -> None:
        """As `verify`, for the claims of all other clues."""
        self._verify(clues, [p for p in self._model.parts if isinstance(p, Claim) and p.clue not in clues])

    def _verify(self, left_out: Iterable[Clue | None], claims: Iterable[Claim]) -> None:
        if fault := self._first_fault(left_out, claims):
            raise InternalError(f"The compiler and the reference evaluator disagree about a solution: {fault}.")

    def verify_broken(self) -> None:
        """Raise InternalError unless the reference evaluator, too, finds that this is no solution."""
        if not self._first_fault((), self._model.claims):
            raise InternalError("The compiler and the reference evaluator disagree about a grid: it keeps every rule.")

    def _first_fault(self, left_out: Iterable[Clue | None], asked: Iterable[Claim]) -> str | None:
        model = self._model
        kept = set(model.clues).difference(left_out)
        whole = [clue for clue in model.checked.program.clues if clue in kept]
        with metered(self._budget, "checking the solution", limited=False):
            try:
                return next(self._faults(whole, asked), None)
            except IllFormed as error:
                return str(error)

    def evaluator(self) -> Evaluator:
        """The reference evaluator, on this filling."""
        witnesses = by_address(self._model.witnesses, self.value)

        def witness(request: Request) -> Any:
            if request.address not in witnesses:
                raise Impossible(f"the compiler made the '{request.word}'")
            return witnesses[request.address].read(self.value)

        return Evaluator(self._model.checked, witness)

    def _faults(self, clues: Collection[Clue], claims: Iterable[Claim]) -> Iterator[str]:
        model, evaluator = self._model, self.evaluator()
        if fault := evaluator.fault(clues):
            yield fault
        for name, source in model.sources.items():
            if model.layers[name].identity(self.value) != identity(evaluator, source, name):
                yield f"they read '{name}' differently"
        # Trial entries have no rule to evaluate, and a rule cannot be evaluated in part.
        truth, covered = self.checker.truth, set(clues)
        for claim in claims:
            if claim.clue not in covered and not claim.structural and truth(claim.guard) and not truth(claim.test):
                yield f"it breaks the claim that {claim.words}"
