"""A puzzle in the kernel: its unknowns as variables, and its solutions as fillings."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from gridwright.budget import Budget
from gridwright.ir.bitsets import Unsupported, coding_of
from gridwright.ir.flat import Fragment, Kind, flatten, flatten_sums
from gridwright.ir.nodes import Graph, Node, Scalar, Var, beneath
from gridwright.language.clue import Clue
from gridwright.meter import metered
from gridwright.puzzle.claim import Claim, Stamped
from gridwright.puzzle.layers import Shading, Values
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.model import Model
from gridwright.shortcuts import OFF, Shortcut
from gridwright.solver.derived_sums import derived_sums
from gridwright.solver.filling import Filling
from gridwright.solver.kernel.library import BITS, Kernel, library


class Search:
    """The model without the claims of some clues. `terms` make up the answer, and are the first variables."""

    def __init__(self, model: Model, budget: Budget, left_out: Collection[Clue]) -> None:
        self._model, self._budget, self._left_out = model, budget, left_out
        self.terms = list(dict.fromkeys([term for name in model.answer for term in model.layers[name].terms]))
        parts = [p for p in model.parts if p.clue not in left_out or (isinstance(p, Claim) and p.structural)]
        claims = [(part.guard, part.test) for part in parts if isinstance(part, Claim)]
        if not self.terms or Graph in map(type, beneath([test for claim in claims for test in claim])):
            raise Unsupported
        with metered(budget, "encoding", limited=False):
            fragment, inputs = flatten(claims, self.terms)
        stamped = [part for part in parts if isinstance(part, Stamped)]
        unknowns = dict.fromkeys([*inputs, *[unknown for part in stamped for unknown in part.unknowns]])
        self._numbers = numbers = {node: number for number, node in enumerate(unknowns)}
        self.codings = list(map(coding_of, unknowns))
        self._fragments: list[tuple[Fragment, Sequence[int]]] = [(fragment, range(len(inputs)))]
        self._fragments += [(part.fragment, [numbers[unknown] for unknown in part.unknowns]) for part in stamped]
        self.kernel = self.new_kernel()
        self._has_derived = False

    @staticmethod
    def of(model: Model, budget: Budget, left_out: Collection[Clue] = ()) -> Search | None:
        """None if the kernel is not there, or cannot take this model."""
        layers = [model.layers[name] for name in model.answer]
        if model.renamed or not all(isinstance(layer, Values | Shading | Listing) for layer in layers):
            return None
        try:
            return Search(model, budget, left_out) if Shortcut.KERNEL not in OFF and library() else None
        except Unsupported:
            return None

    def new_kernel(self) -> Kernel:
        """One with the model, laid out as load.c reads it, that has not searched yet."""
        fragments = [fragment for fragment, _ in self._fragments]
        variables = len(self.codings) + sum([fragment.variables for fragment in fragments])
        counts = (
            len(self.terms),
            len(self.codings),
            variables,
            sum([f.kinds.total() for f in fragments]),
            len(fragments),
        )
        words = array("q", [*counts, *[coding.domain for coding in self.codings]])
        for fragment, inputs in self._fragments:
            words.extend((len(inputs), *inputs))
            words.frombytes(fragment.code)
        return Kernel(words.tobytes())

    @cached_property
    def plain_kernel(self) -> Kernel:
        return self.new_kernel()

    @cached_property
    def is_mostly_sums(self) -> bool:
        """Whether most constraints, other than houses and givens, add numbers."""
        fragments = [fragment for fragment, _ in self._fragments]
        return 2 * sum([f.kinds[Kind.SUM] for f in fragments]) > sum(
            [f.kinds.total() - f.kinds[Kind.DISTINCT] - f.units for f in fragments]
        )

    def add_derived_sums(self) -> None:
        """Start `kernel` again with the sums that follow from the stated ones, if there are any and it lacks them."""
        if self._has_derived:
            return
        self._has_derived = True
        houses = [[inputs[i] for i in house] for fragment, inputs in self._fragments for house in fragment.houses]
        sums = [([inputs[i] for i in some], n) for fragment, inputs in self._fragments for some, n in fragment.sums]
        digits = {n: c.by_bit.keys() for n, c in enumerate(self.codings) if c.offset == 0 and None not in c.values}
        derived = derived_sums(digits, houses, sums, self._budget) if sums and Shortcut.FACTS not in OFF else []
        if derived:
            self._fragments.append((flatten_sums(derived), range(len(self.codings))))
            self.kernel = self.new_kernel()

    def literal(self, term: Node, value: Scalar) -> tuple[int, int]:
        """The variable of one of the `terms`, and the bit of a value."""
        return self._numbers[term], self.codings[self._numbers[term]].mask([value])

    def answer(self, kernel: Kernel) -> tuple[Scalar, ...]:
        """The values of the terms in the solution that has just been found."""
        domains = kernel.solution(len(self.terms))
        return tuple([c.by_bit[domain.bit_length() - 1] for c, domain in zip(self.codings, domains, strict=False)])

    def filling(self, kernel: Kernel) -> Filling:
        """The solution that has just been found."""
        domains, numbers, codings = kernel.solution(len(self.codings)), self._numbers, self.codings

        def chosen(unknown: Var) -> Scalar:
            number = numbers.get(unknown)
            return unknown.domain[0] if number is None else codings[number].by_bit[domains[number].bit_length() - 1]

        return Filling(self._model, self._budget, chosen)

    def verified(self, kernel: Kernel) -> Filling:
        """As `filling`, once the reference evaluator has checked it."""
        filling = self.filling(kernel)
        filling.verify_without(self._left_out)
        return filling

    def tallies(self, kernel: Kernel) -> Iterable[tuple[Node, dict[Scalar, float]]]:
        """For each term and value, how many of the solutions so far have it, or the weight of the samples that do."""
        tallies = kernel.state.tallies
        for number, term in enumerate(self.terms):
            yield term, {value: tallies[number * BITS + bit] for value, bit in self.codings[number].bits.items()}
