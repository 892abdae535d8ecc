"""One incremental solver for one puzzle. Questions are asked under assumptions, so asking one changes no other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from gridwright.budget import Budget
from gridwright.ir.logic import conjuncts
from gridwright.ir.nodes import Graph, Scalar, Term, Test
from gridwright.meter import bulk_work
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.model import Model
from gridwright.solver.cadical import Cadical
from gridwright.solver.encode import sums
from gridwright.solver.encode.clauses import FALSE, TRUE, Clauses, Truth, Unless
from gridwright.solver.encode.encoder import Encoder
from gridwright.solver.encode.facts import Facts
from gridwright.solver.filling import Filling

Switch: TypeAlias = int
"""Something to assume: that some claims are on, or that a test holds. Its negative assumes the opposite."""

_HARD = 1000  # conflicts
_DEAR_ROUND = 2000  # conflicts, which are too many to spend again after every round of cuts
_PLAUSIBLE_ROUNDS = 2  # of cuts


class Session:
    """The puzzle's unknowns under the `fixed` claims, by default all of them. Structural claims are always fixed.

    The encoder draws on the fixed claims, so a session with all of them fixed is the fastest. A `bare` session
    holds only the claims that it is given, structural or not, so it is small, and what it refutes is refuted.
    """

    def __init__(self, model: Model, budget: Budget, fixed: Iterable[Claim] | None = None, bare: bool = False) -> None:
        self.model, self.budget, self._bare = model, budget, bare
        self._solver = Cadical()
        self._clauses = Clauses(self._solver.add, budget)
        structure = [] if bare else [claim for claim in model.claims if claim.structural]
        self.fixed = list(dict.fromkeys([*structure, *(model.claims if fixed is None else fixed)]))
        self._structure = {claim for claim in self.fixed if claim.structural}
        self._assumed: Sequence[Switch] = ()
        self._truth: Truth | None = None  # of a solution
        self._latest: Truth | None = None  # of a solution, or of a plausible grid
        with bulk_work():
            self._encoder = Encoder(self._clauses, Facts([claim.whole for claim in self.fixed], self._compares))
            terms = [] if bare else [term for name in model.answer for term in model.layers[name].terms]
            self._clauses.expect(3 * sum([len(self._encoder.facts.allowed.get(t, t.domain)) for t in terms]))
            self._clauses.look_ahead(partial(_forecast, terms, self.fixed, self._encoder.facts))
            for term in terms:
                self._encoder.terms.literals(term)
                self._clauses.flush_if_due()
            self._impose(self.fixed, ())
        self._may_derive = bool(self._encoder.facts.tests)

    def _impose(self, claims: Iterable[Claim], unless: Unless) -> None:
        by_guard: dict[Test, list[Test]] = {}
        for claim in claims:
            by_guard.setdefault(claim.guard, []).extend(conjuncts(claim.test))
        for guard, tests in by_guard.items():
            parts = conjuncts(guard)
            failing = [self._encoder.half_reify(part, False) for part in (parts if len(parts) < 4 else [guard])]
            self._encoder.force_all(tests, (*unless, *[literal for literal in failing if literal != FALSE]))

    def _compares(self, graph: Graph) -> bool:
        return graph in self.model.sizes_compared

    def switch(self, claims: Iterable[Claim]) -> Switch:
        """A switch that turns the claims on. Claims under one switch help each other, as a cage's two do."""
        claims = list(claims)
        late = [] if self._bare else [claim for claim in claims if claim.structural and claim not in self._structure]
        self._structure.update(late)
        self.fixed += late
        with bulk_work():
            self._impose(late, ())
            switch = self._clauses.new()
            self._impose([claim for claim in claims if self._bare or not claim.structural], (-switch,))
        return switch

    def holds(self, test: Test) -> Switch:
        """The switch that is on exactly when the test holds."""
        with bulk_work():
            return self._encoder.literal(test)

    def equals(self, term: Term, value: Scalar) -> Switch:
        with bulk_work():
            return self._encoder.terms.literals(term).get(value, FALSE)

    def new_switch(self) -> Switch:
        """A switch that means nothing yet."""
        return self._clauses.new()

    def require_one(self, switches: Iterable[Switch]) -> None:
        """From now on, one of the switches is on."""
        self._clauses.add(FALSE, *switches)

    def differences(self, filling: Filling) -> list[Switch]:
        """The switches of which one is on in any other answer."""
        literals = self._encoder.terms.literals
        with bulk_work():
            same = [pair for name in (*self.model.answer, *self.model.renamed) for pair in filling.sameness(name)]
            return [one for term, value in same if (one := -literals(term).get(value, FALSE)) != FALSE]

    def facts(self, filling: Filling) -> list[Switch]:
        """For each term of the answer, the switch that it has the filling's value."""
        layers = [self.model.layers[name] for name in self.model.answer]
        with bulk_work():
            terms = [term for layer in layers if layer.is_its_terms for term in layer.terms]
            return [self._encoder.terms.literals(term)[filling.value(term)] for term in terms]

    def exclude(self, filling: Filling, switch: Switch | None = None) -> Switch:
        """A switch that rules out the filling's answer, and whatever else `switch` ruled out."""
        switch = switch or self._clauses.new()
        self._clauses.add(-switch, *self.differences(filling))
        return switch

    def solve(self, assumed: Sequence[Switch] = (), conflicts: int | None = None) -> bool | None:
        """Whether there is a solution. None means that `conflicts`, a measure of effort, ran out. Raises OutOfTime."""
        return self._solve(assumed, conflicts, None)

    def is_plausible(self, assumed: Sequence[Switch], conflicts: int | None) -> bool | None:
        """As `solve`, but True proves nothing: the grid found may still break a claim about areas.

        Mending one cut after another can take a hundred times as long as a refutation. `are_on` reads that grid.
        """
        found = self._solve(assumed, conflicts, _PLAUSIBLE_ROUNDS)
        self._truth = None
        return found

    def _solve(self, assumed: Sequence[Switch], conflicts: int | None, rounds: int | None) -> bool | None:
        self._assumed, self._truth, self._latest = [switch for switch in assumed if switch != TRUE], None, None
        limit = None if conflicts is None else self._solver.conflicts() + conflicts
        while True:
            self._hand_over()
            if not (found := self._search(limit)):
                return found
            truth = _truth_of(self._solver.model())
            with bulk_work():
                for lazy in list(self._encoder.lazy):
                    lazy.refine(truth)
            if rounds is not None:
                rounds -= 1
            if not self._clauses.pending or rounds == 0:
                self._truth = self._latest = truth
                return True
            if limit:
                limit -= 5  # a round of cuts counts as effort too

    def _search(self, limit: int | None) -> bool | None:
        """Search up to a total number of conflicts. A hard puzzle gets derived sums, and connectivity in full."""
        if self._may_derive and (limit is None or limit > _HARD):
            found = self._solver.solve(self._assumed, self.budget, _HARD - self._solver.conflicts())
            if found is not None:
                return found
            self._may_derive = False
            with bulk_work():
                sums.add_derived(self._encoder)
            self._hand_over()
        if self._encoder.graphs.may_unroll and (limit is None or limit - self.effort > _DEAR_ROUND):
            found = self._solver.solve(self._assumed, self.budget, _DEAR_ROUND)
            if found is not None:
                return found
            with bulk_work():
                self._encoder.graphs.unroll_connectivity()
            self._hand_over()
        left = None if limit is None else limit - self._solver.conflicts()
        return self._solver.solve(self._assumed, self.budget, left)

    def _hand_over(self) -> None:
        top = self._clauses.variables
        self._clauses.pending.append((top, -top))  # so that every variable is in the model
        self._clauses.flush()

    def filling(self) -> Filling:
        """The solution that `solve` has just found."""
        assert self._truth, "there is no solution to read"
        truth, chosen = self._truth, self._encoder.terms.chosen
        return Filling(self.model, self.budget, lambda unknown: chosen(unknown, truth), truth)

    def verified(self, switched_on: Iterable[Claim] = ()) -> Filling:
        """As `filling`, once the reference evaluator has found that it keeps the fixed claims, and those."""
        filling = self.filling()
        filling.verify([*self.fixed, *switched_on])
        return filling

    def are_on(self, switches: Iterable[Switch]) -> Iterator[bool]:
        """Whether each switch is on in the grid that `solve` or `is_plausible` has just found."""
        assert self._latest, "there is no grid to read"
        return map(self._latest, switches)

    def core(self) -> list[Switch]:
        """Some of the assumed switches that together were enough for `solve` to find no solution."""
        return self._solver.core(self._assumed)

    def implied(self, assumed: Sequence[Switch]) -> list[Switch] | None:
        """Switches that follow without search, or None for a contradiction. It leaves out what needs no assumption."""
        self._hand_over()
        return self._solver.propagate(assumed)

    def prefer(self, switches: Sequence[Switch]) -> None:
        """Have the solver try these first."""
        self._hand_over()
        self._solver.prefer(switches)

    @property
    def effort(self) -> int:
        """The conflicts met so far, which does not depend on the machine."""
        return self._solver.conflicts()

    @property
    def size(self) -> int:
        """How many clauses the solver has been given."""
        return self._clauses.count + len(self._clauses.pending)


def _forecast(terms: Sequence[Term], claims: Sequence[Claim], facts: Facts) -> Iterator[int]:
    from gridwright.solver.encode.forecast import forecast

    return forecast([*terms, *(test for claim in claims for test in (claim.guard, claim.test))], facts)


def _truth_of(model: list[int]) -> Truth:
    size = len(model)

    def truth(literal: int) -> bool:
        if literal > 0:
            return literal <= size and model[literal - 1] > 0
        return -literal > size or model[-literal - 1] < 0

    return truth
