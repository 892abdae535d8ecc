"""Values that all differ, that are all alike, or of which one is wanted."""

from __future__ import annotations

from gridwright.ir.logic import defined
from gridwright.ir.nodes import AllEqual, Case, Contains, Distinct, Scalar, Term, is_wide
from gridwright.solver.encode import ladders
from gridwright.solver.encode.clauses import FALSE, Unless
from gridwright.solver.encode.encoding import Encoding


def _by_value(encoder: Encoding, terms: tuple[Term, ...]) -> tuple[dict[Scalar, list[int]], list[int]]:
    """The literals that a term has each value, and those that one is blank."""
    found: dict[Scalar, list[int]] = {}
    for term in terms:
        for value, literal in encoder.terms.literals(term).items():
            found.setdefault(value, []).append(literal)
    return found, found.pop(None, [])


def force_distinct(encoder: Encoding, test: Distinct, holds: bool, unless: Unless) -> None:
    """Each value is taken at most once. When as many terms as there are values are not blank, each is also taken."""
    clauses = encoder.clauses
    places, blanks = _by_value(encoder, test.values)
    if not holds:
        counts = [ladders.summed(clauses, [ladders.bit(one) for one in some], 1, 2) for some in places.values()]
        clauses.add(FALSE, *unless, *[count.at_least(2) for count in counts])
        return
    certain = len(test.values) - len(blanks)
    if certain > len(places):
        clauses.add(FALSE, *unless)
    for literals in places.values():
        clauses.at_most_one(literals, unless)
        if len(places) in (certain, len(test.values)):
            clauses.add(*unless, *literals, *(() if certain == len(places) else blanks))
    if not unless and 2 < len(places) < len(test.values) <= 2 * len(places) and certain < len(places):
        spare = len(test.values) - len(places)
        full = -ladders.summed(clauses, [ladders.bit(blank) for blank in blanks], spare, spare + 1).at_least(spare + 1)
        for literals in places.values():
            clauses.add(-full, *literals)
    clauses.flush_if_due()


def force_all_equal(encoder: Encoding, test: AllEqual, holds: bool, unless: Unless) -> None:
    """They are alike when all agree with one common value, and unlike when something is true of one but not another."""
    clauses = encoder.clauses
    if not any(map(is_wide, test.values)):
        places, _ = _by_value(encoder, test.values)
        used = [clauses.any_of(literals) for literals in places.values()]
        if holds:
            clauses.at_most_one(used, unless)
        else:
            clauses.add(*unless, ladders.summed(clauses, [ladders.bit(one) for one in used], 1, 2).at_least(2))
        return
    present = [encoder.literal(defined(term)) for term in test.values]
    bare = [term.branches[0][1] if type(term) is Case and len(term.branches) == 1 else term for term in test.values]
    numbers = [(here, encoder.terms.ladder(term)) for here, term in zip(present, bare, strict=True) if here != FALSE]
    values = sorted({value for _, number in numbers for value in number.values}) or [0]
    if holds:
        common = ladders.fresh(clauses, values)
        for here, number in numbers:
            for value, rung in zip(values[1:], common.rungs[1:], strict=False):
                clauses.add(*unless, -here, -number.at_least(value), rung)
                clauses.add(*unless, -here, number.at_least(value), -rung)
        return
    gaps = []
    for value in values[1:]:
        sides = [
            clauses.any_of([clauses.all_of((h, sign * n.at_least(value))) for h, n in numbers]) for sign in (1, -1)
        ]
        gaps.append(clauses.all_of(sides))
    clauses.add(FALSE, *unless, *gaps)


def force_contains(encoder: Encoding, test: Contains, holds: bool, unless: Unless) -> None:
    clauses = encoder.clauses
    literals = [encoder.terms.literals(term).get(test.wanted, FALSE) for term in test.operands]
    if holds:
        clauses.add(FALSE, *unless, *literals)
    else:
        for literal in literals:
            clauses.add(*unless, -literal)
