"""What the encoding of one kind of node may ask of the encoder, since a node's operands can be of any kind."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeAlias

from gridwright.ir.nodes import Node, PartSize, Scalar, Term, Test, Within
from gridwright.solver.encode.clauses import Clauses, Truth, Unless
from gridwright.solver.encode.facts import Facts, Houses
from gridwright.solver.encode.ladders import Ladder

Literals: TypeAlias = Mapping[Scalar, int]
"""The direct encoding of a value: a literal for each thing that it can be."""


class Lazy(Protocol):
    """A constraint whose clauses are added only once a model breaks it."""

    def refine(self, truth: Truth) -> None: ...


class TermEncoding(Protocol):
    """See `terms.Terms`."""

    def literals(self, term: Term) -> Literals: ...
    def ladder(self, term: Term, low: int | None = None, high: int | None = None) -> Ladder: ...
    def used(self, terms: Sequence[Term], value: Scalar) -> int: ...
    def spread(self, term: Node, told_apart: int) -> list[int]: ...


class SizeEncoding(Protocol):
    """See `graphs.Graphs`."""

    def size(self, term: PartSize, low: int, high: int) -> Ladder: ...
    def sized(self, test: Within) -> int | None: ...
    def force_sized(self, test: Within, holds: bool, unless: Unless) -> bool: ...


class Encoding(Protocol):
    """See `encoder.Encoder`."""

    clauses: Clauses
    facts: Facts
    houses: Houses
    lazy: list[Lazy]
    shares: dict[frozenset[Node], Ladder]

    @property
    def terms(self) -> TermEncoding: ...
    @property
    def graphs(self) -> SizeEncoding: ...
    def literal(self, test: Test) -> int: ...
    def half_reify(self, test: Test, holds: bool = True) -> int: ...
    def force(self, test: Test, holds: bool = True, unless: Unless = ()) -> None: ...
