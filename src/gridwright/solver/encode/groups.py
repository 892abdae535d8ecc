"""Which terms of a sum are known to differ, so that it can be added digit by digit instead of term by term.

The cells of a row that lie on a path, or in an area, differ just as the whole row's do. So do any terms that are each
one cell's digit or else add nothing, as long as no two of them show the same cell.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gridwright.ir.nodes import Distinct, Node, Sum, Table, is_wide
from gridwright.ir.scalars import only, unguarded
from gridwright.ir.tables import over, truths_over
from gridwright.solver.encode import ladders
from gridwright.solver.encode.encoding import Encoding
from gridwright.solver.encode.facts import Houses
from gridwright.solver.encode.ladders import Ladder

_FEW = 2  # terms that may be blank, up to which adding them one by one is less work
_DIGITS_EACH = 2  # with more digits than this for each such term, it is less work too


def _copied(term: object) -> Node | None:
    """The operand whose value a table has, wherever it is neither blank nor 0."""
    if type(term) is not Table or term.kind is not int or not (term.blankable or 0 in term.domain):
        return None
    if _copied not in term.memo:
        numbers = [operand for operand in term.operands if operand.kind is int and not is_wide(operand)]
        copies = (x for x in numbers if truths_over(term.operands, lambda a, b: not a or a == b, (term, x)) is True)
        term.memo[_copied] = next(copies, None)
    found: Node | None = term.memo[_copied]
    return found


def shown(term: Node) -> Node:
    """The unknown whose value the term has wherever it is not blank. That may be the term itself."""
    inner = unguarded(term)[1]
    if not isinstance(inner, Node):
        return term
    copied = _copied(inner) if type(inner) is Table and 0 not in inner.domain else None
    return inner if copied is None else copied


def weighted(total: Sum, houses: Houses) -> dict[Node, int]:
    """The weight of each term. One that is a house's digit or else 0 becomes that digit or else blank."""
    weights: dict[Node, int] = {}
    for term, weight in zip(total.operands, total.weights, strict=True):
        guard, inner = unguarded(term)
        if (copied := _copied(inner)) is not None and houses.of(copied) and not houses.of(term):
            assert isinstance(inner, Table)
            blanked = only(guard, over(inner.operands, lambda value: value or None, (inner,)))
            if isinstance(blanked, Node) and blanked not in weights and blanked not in total.operands:
                term = blanked
        weights[term] = weight
    return weights


def in_houses(weights: Mapping[Node, int], houses: Houses) -> list[list[Node]]:
    """Terms of one weight that differ because of one house, the largest groups first."""
    inside: dict[tuple[Distinct, int], dict[Node, Node]] = {}
    for term, weight in weights.items():
        if not is_wide(term):
            for member in dict.fromkeys((term, shown(term))):
                for house in houses.of(member):
                    inside.setdefault((house, weight), {}).setdefault(member, term)
    groups, left = [], [list(dict.fromkeys(terms.values())) for terms in inside.values()]
    while left and len(best := max(left, key=len)) > 1:
        groups.append(best)
        left = [[term for term in group if term not in best] for group in left]
    return groups


def by_digit(encoder: Encoding, group: Sequence[Node]) -> list[Ladder] | None:
    """Ladders that add up to the sum of terms that differ: each digit counts once if it is in use.

    It is None unless many of the terms may be blank, since it does not show how many digits must be in use.
    """
    literals = [encoder.terms.literals(term) for term in group]
    digits = sorted({value for found in literals for value in found if isinstance(value, int) and value})
    optional = sum(None in found for found in literals)
    if optional <= _FEW or optional * _DIGITS_EACH < len(digits):
        return None
    return [ladders.bit(encoder.terms.used(group, digit)).scaled(digit) for digit in digits]
