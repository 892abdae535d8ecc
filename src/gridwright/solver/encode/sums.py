"""Sums, as ladders added in a tree. Terms that are known to differ are added as a set of digits instead."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb

from gridwright.ir.nodes import And, Node, Sum, Within, is_wide, serial_of
from gridwright.ir.scalars import linear, within
from gridwright.solver.derived_sums import derived_sums
from gridwright.solver.encode import digit_sets, groups, ladders
from gridwright.solver.encode.chains import chains_of
from gridwright.solver.encode.clauses import FALSE, TRUE, Unless
from gridwright.solver.encode.encoding import Encoding
from gridwright.solver.encode.ladders import Ladder
from gridwright.solver.equations import contradict

Weighted = Sequence[tuple[int, Node]]
_FEW_CLAUSES = 40
_LONG = 6  # terms


def _range(weight: int, term: Node) -> tuple[int, int]:
    low, high = (min(term.low, 0), max(term.high, 0)) if term.blankable else (term.low, term.high)
    return (weight * low, weight * high) if weight > 0 else (weight * high, weight * low)


def _parts(encoder: Encoding, terms: Weighted, total: Sum, low: int, high: int) -> list[Ladder]:
    """The ladder of each term. A wide one is worked out only as far as the sum's window can tell."""
    parts = []
    for weight, term in sorted(terms, key=lambda pair: pair[0] < 0):
        window: Sequence[int | None] = (None, None)
        if is_wide(term):
            least, most = _range(weight, term)
            ends = low - (total.high - most), high - (total.low - least)
            bottom, top = ends if weight > 0 else (-ends[1], -ends[0])
            window = bottom // abs(weight), -(-top // abs(weight))
        parts.append(encoder.terms.ladder(term, *window).scaled(weight))
    return parts


def _added(encoder: Encoding, parts: Sequence[Ladder], constant: int, low: int, high: int) -> Ladder:
    constant += sum([part.values[0] for part in parts if len(part.values) == 1])
    open_parts = [part for part in parts if len(part.values) > 1]
    return ladders.summed(encoder.clauses, open_parts, low - constant, high - constant).scaled(1, constant)


def _chains(total: Sum) -> list[tuple[int, list[Node]]]:
    """The tests of a sum in chains, each after its weight, if any chain is longer than one test."""
    if And not in map(type, total.operands):
        return []
    tests: dict[int, list[Node]] = {}
    for weight, term in zip(total.weights, total.operands, strict=True):
        if term.kind is bool:
            tests.setdefault(weight, []).append(term)
    chains = [(weight, chain) for weight in sorted(tests, reverse=True) for chain in chains_of(tests[weight])]
    return chains if any(len(chain) > 1 for _, chain in chains) else []


def ladder(encoder: Encoding, total: Sum, low: int, high: int) -> Ladder:
    chains, parts = _chains(total), []
    for weight, chain in chains:
        # The further tests of a chain can only take the sum past the window.
        room = max(high - total.low if weight > 0 else total.high - low, 0)
        ones = [one for test in chain[:room] if (one := encoder.literal(test)) != FALSE]
        sure = ones.count(TRUE)
        parts.append(Ladder(range(sure, len(ones) + 1), [TRUE, *ones[sure:], FALSE]).scaled(weight))
    houses = encoder.facts.houses  # a ladder is shared, so it rests on nothing local
    weights = {term: n for term, n in groups.weighted(total, houses).items() if not chains or term.kind is not bool}
    for group in groups.in_houses(weights, houses) if any(term.blankable for term in weights) else ():
        if (digits := groups.by_digit(encoder, group)) is not None:
            parts += [digit.scaled(weights[group[0]]) for digit in digits]
            weights = {term: weight for term, weight in weights.items() if term not in group}
    rest = [(weight, term) for term, weight in weights.items()]
    return _added(encoder, [*parts, *_parts(encoder, rest, total, low, high)], total.constant, low, high)


def _window(test: Within) -> tuple[int, int]:
    """The sums that must be told apart: those that fit, and the nearest that does not on each side."""
    total = test.total
    if test.most == total.high:
        return test.least - 1, test.least
    return (test.most if test.least == total.low else test.least - 1), test.most + 1


def _ends(test: Within, found: Ladder) -> tuple[int, int]:
    """The literals that the sum is large enough, and small enough."""
    total = test.total
    return (
        TRUE if test.least == total.low else found.at_least(test.least),
        TRUE if test.most == total.high else -found.at_least(test.most + 1),
    )


def literal(encoder: Encoding, test: Within) -> int | None:
    if (sized := encoder.graphs.sized(test)) is not None:
        return sized
    operands = test.total.operands
    if len(operands) > _LONG and test.least == test.most and all(map(encoder.facts.houses.of, operands)):
        return None  # forcing it can use the houses, and often only one direction is needed
    return encoder.clauses.all_of(_ends(test, encoder.terms.ladder(test.total, *_window(test))))


def force(encoder: Encoding, test: Within, holds: bool, unless: Unless) -> None:
    total, clauses = test.total, encoder.clauses
    if encoder.graphs.force_sized(test, holds, unless):
        return
    if not holds:
        clauses.add(*unless, *[-end for end in _ends(test, encoder.terms.ladder(total, *_window(test)))])
        return
    if not _chains(total) and _force_count(encoder, test, unless):
        return
    sets, rest = digit_sets.added(encoder, test, unless)
    if sets:
        low, high = _window(test)
        found = _added(encoder, [*sets, *_parts(encoder, rest, total, low, high)], 0, low, high)
    else:
        found = encoder.terms.ladder(total, *_window(test))
    for end in _ends(test, found):
        clauses.add(*unless, end)


def _force_count(encoder: Encoding, test: Within, unless: Unless) -> bool:
    """A count of a few tests needs no ladder: no set that is too large may all hold, or all fail."""
    total = test.total
    if any(
        abs(weight) != 1 or term.kind is not bool for weight, term in zip(total.weights, total.operands, strict=True)
    ):
        return False
    every = [weight * encoder.literal(term) for weight, term in zip(total.weights, total.operands, strict=True)]
    literals = [one for one in every if one not in (TRUE, FALSE)]
    settled = total.low + every.count(TRUE)
    # At most so many hold, and at most so many fail.
    sides = [(literals, test.most - settled), ([-one for one in literals], len(literals) - (test.least - settled))]
    if any(most > 1 and comb(len(literals), most + 1) > _FEW_CLAUSES for _, most in sides):
        return False
    for ones, most in sides:
        if most == 1:
            encoder.clauses.at_most_one(ones, unless)
        else:
            for some in combinations(ones, max(most + 1, 0)):
                encoder.clauses.add(FALSE, *unless, *[-one for one in some])
    return True


def add_derived(encoder: Encoding) -> None:
    """Add the sums that follow from the fixed ones. They cost time to find and encode, so only a hard search does."""
    if contradict(encoder.facts.tests):
        encoder.clauses.add(FALSE)
        return
    stated = [test for test in encoder.facts.sums if test.least == test.most and set(test.total.weights) == {1}]
    houses = dict.fromkeys(h for test in stated for term in test.total.operands for h in encoder.facts.houses.of(term))
    members = {term for house in houses for term in house.operands}
    terms = sorted((t for t in members if t.kind is int and not is_wide(t) and not t.blankable), key=serial_of)
    numbers = {term: number for number, term in enumerate(terms)}

    def numbered(some: Sequence[Node]) -> list[int]:
        return [numbers.get(term, -1) for term in some]

    digits = {numbers[term]: [d for d in encoder.terms.literals(term) if isinstance(d, int)] for term in terms}
    equations = [(numbered(test.total.operands), test.least) for test in stated]
    found = derived_sums(digits, [numbered(house.operands) for house in houses], equations, encoder.clauses.budget)
    for added, taken, total in found:
        encoder.force(within(linear([(1, terms[n]) for n in added] + [(-1, terms[n]) for n in taken]), total, total))
