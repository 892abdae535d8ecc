"""Finding the clues which say that several sums are equal. People take notes on what those sums can be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gridwright.grid.parts import components
from gridwright.ir.logic import conjuncts
from gridwright.ir.nodes import AllEqual, Node, Sum, Test, TruthTable, Var, Within
from gridwright.ir.scalars import compare, linear
from gridwright.language.clue import Clue
from gridwright.puzzle.claim import Claim

_FEW = 5  # terms, which can be taken in together


class EqualSums(NamedTuple):
    """Sums that the `claims` of a clue make equal. That is all that those claims say."""

    clue: Clue
    claims: tuple[Claim, ...]
    totals: tuple[Node, ...]


def equal_sums(claims: Iterable[Claim]) -> Iterator[EqualSums]:
    by_clue: dict[Clue, dict[Claim, list[Sequence[Node]]]] = {}
    for claim in claims:
        if claim.clue and claim.clue.cells and claim.guard is True:
            equalities = [_equal(test) for test in conjuncts(claim.test)]
            if all(equalities):
                by_clue.setdefault(claim.clue, {})[claim] = equalities
    for clue, stated in by_clue.items():
        equals: dict[Node, list[Node]] = {}
        for totals in (totals for some in stated.values() for totals in some):
            for total in totals:
                equals.setdefault(total, []).extend(totals)
        (totals, *others) = components(equals, equals.__getitem__)
        sizes = [len(total.operands) if type(total) is Sum else 1 for total in totals]
        if not others and sum(sizes) > _FEW and (len(totals) > 2 or min(sizes) > 1):
            yield EqualSums(clue, tuple(stated), tuple(sorted(totals, key=lambda total: total.serial)))


def _equal(test: Test) -> Sequence[Node]:
    """The plain sums that a test makes equal, if it is such a test."""
    totals: Sequence[object] = ()
    if type(test) is AllEqual:
        totals = test.values
    elif type(test) is Within and test.least == test.most == 0 and set(test.total.weights) == {1, -1}:
        terms = list(zip(test.total.weights, test.total.operands, strict=True))
        totals = [linear((1, term) for weight, term in terms if weight == sign) for sign in (1, -1)]
    elif type(test) is TruthTable and len(test.operands) == 2 and all(map(_is_plain, test.operands)):
        totals = test.operands if test is compare("==", *test.operands) else ()
    plain = [total for total in totals if isinstance(total, Node) and _is_plain(total)]
    return plain if len(plain) == len(totals) else ()


def _is_plain(total: Node) -> bool:
    if type(total) is Sum:
        return set(total.weights) == {1} and all(term.kind is int for term in total.operands)
    return type(total) is Var and total.kind is int and not total.blankable
