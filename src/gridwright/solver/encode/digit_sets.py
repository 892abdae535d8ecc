"""The sum of terms that all differ, as a choice among the sets of digits that they could hold.

Where the terms differ, their sum is that of the digits in use. So one of the sets that leave the whole sum a chance is
exactly the set in use, and it gives the terms' share.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from gridwright.ir.nodes import Distinct, Node, Within, is_wide
from gridwright.solver.encode import ladders
from gridwright.solver.encode.clauses import FALSE, TRUE, Unless
from gridwright.solver.encode.encoding import Encoding
from gridwright.solver.encode.groups import by_digit, in_houses, shown, weighted
from gridwright.solver.encode.ladders import Ladder

_SETS_ALONE = 400  # when the terms are the whole sum
_SETS_SHARED = 60


def added(encoder: Encoding, test: Within, unless: Unless) -> tuple[list[Ladder], list[tuple[int, Node]]]:
    """The shares of a sum that sets can give, each valid wherever the sum must hold, and the terms left over."""
    weights = weighted(test.total, encoder.houses)
    groups = in_houses(weights, encoder.houses)
    if not groups:
        return [], []
    ranges = _ranges(encoder, groups, weights)
    low, high = sum(least for least, _ in ranges), sum(most for _, most in ranges)
    if low > test.most or high < test.least:
        return [ladders.constant(low if low > test.most else high)], []
    shares = []
    for group, (least, most) in zip(groups, ranges, strict=False):
        weight = weights[group[0]]
        ends = max(test.least - (high - most), least), min(test.most - (low - least), most)
        bottom, top = ends if weight > 0 else (-ends[1], -ends[0])
        window = -(-bottom // abs(weight)), top // abs(weight)
        if len(ranges) == 1:
            share = _share(encoder, group, *window, _SETS_ALONE, unless) or _added_up(encoder, group, *window, unless)
        elif least == most:
            share = ladders.constant(least // weight)
        else:
            share = encoder.shares.get(frozenset(group)) or _new_share(encoder, group, *window, unless)
        shares.append(share.scaled(weight))
        for term in group:
            del weights[term]
    return shares, [(weight, term) for term, weight in weights.items()]


def _house_total(encoder: Encoding, house: Distinct) -> int | None:
    """The sum of a house's terms, if they must hold each of their digits once."""
    if any(is_wide(term) or term.kind is not int for term in house.operands):
        return None
    digits, certain = _digits(encoder, house.operands)
    return sum(digits) if certain == len(digits) == len(house.operands) else None


def _ranges(encoder: Encoding, groups: list[list[Node]], weights: dict[Node, int]) -> list[tuple[int, int]]:
    """The range of each group's share, and then of each term that is in none."""
    grouped = {term for group in groups for term in group}
    ungrouped = [[term] for term in weights if term not in grouped]
    return [_range(encoder, group, weights[group[0]]) for group in (*groups, *ungrouped)]


def _new_share(encoder: Encoding, group: list[Node], low: int, high: int, unless: Unless) -> Ladder:
    share = _share(encoder, group, low, high, _SETS_SHARED, unless) or _added_up(encoder, group, low, high, unless)
    if not unless:  # it always holds, so it is the group's sum in every model, and other sums can use it
        encoder.shares[frozenset(group)] = share
    return share


def _parts(encoder: Encoding, group: Sequence[Node]) -> list[Ladder]:
    """Ladders that add up to the group's sum: those of known shares within it, and of its other terms."""
    left, parts = set(group), []
    for terms in sorted((terms for terms in encoder.shares if terms < left), key=len, reverse=True):
        if terms <= left:
            parts.append(encoder.shares[terms])
            left -= terms
    rest = [term for term in group if term in left]
    return parts + (by_digit(encoder, rest) or [encoder.terms.ladder(term) for term in rest])


def _added_up(encoder: Encoding, group: list[Node], low: int, high: int, unless: Unless) -> Ladder:
    """A share with too many sets is added term by term, or taken from its house's total if that is less work."""
    clauses = encoder.clauses
    for house in encoder.houses.of(group[0]):
        rest = [term for term in house.operands if term not in group]
        fewer = len(rest) == len(house.operands) - len(group) < len(group)
        if fewer and (total := _house_total(encoder, house)) is not None:
            share = ladders.summed(clauses, _parts(encoder, rest), total - high - 1, total - low + 1).scaled(-1, total)
            break
    else:
        share = ladders.summed(clauses, _parts(encoder, group), low - 1, high + 1)
    clauses.add(*unless, share.at_least(low))
    clauses.add(*unless, -share.at_least(high + 1))
    return share.clipped(low, max(low, high))


def _digits(encoder: Encoding, group: Sequence[Node]) -> tuple[tuple[int, ...], int]:
    """The digits that the terms can hold, and how many of the terms must hold one."""
    literals = [encoder.terms.literals(term) for term in group]
    digits = sorted({value for found in literals for value in found if isinstance(value, int)})
    return tuple(digits), sum(None not in found for found in literals)


def _range(encoder: Encoding, group: Sequence[Node], weight: int) -> tuple[int, int]:
    if len(group) == 1 and (is_wide(group[0]) or group[0].kind is bool):
        low, high = min(group[0].low, 0), max(group[0].high, 0)
    else:
        digits, certain = _digits(encoder, group)
        sizes = range(certain, len(group) + 1)
        low, high = min(sum(digits[:size]) for size in sizes), max(sum(digits[::-1][:size]) for size in sizes)
    return (weight * low, weight * high) if weight > 0 else (weight * high, weight * low)


@lru_cache(maxsize=2048)
def _sets(digits: tuple[int, ...], sizes: range, low: int, high: int, limit: int) -> list[tuple[int, ...]] | None:
    """The sets of digits of those sizes whose sum is in range, or None if there are too many."""
    found: list[tuple[int, ...]] = []
    stack: list[tuple[int, int, int, tuple[int, ...]]] = [(0, size, 0, ()) for size in sizes if size <= len(digits)]
    tries = 0
    while stack:
        start, left, so_far, chosen = stack.pop()
        if len(found) > limit or (tries := tries + 1) > 60 * limit:
            return None
        if so_far + sum(digits[start : start + left]) <= high and so_far + sum(digits[len(digits) - left :]) >= low:
            if not left:
                found.append(chosen)
            for i in range(start, len(digits) - left + 1) if left else ():
                stack.append((i + 1, left - 1, so_far + digits[i], (*chosen, digits[i])))
    return found


def _share(encoder: Encoding, group: list[Node], low: int, high: int, limit: int, unless: Unless) -> Ladder | None:
    clauses = encoder.clauses
    digits, certain = _digits(encoder, group)
    sets = _sets(digits, range(certain, len(group) + 1), low, high, limit) if len(digits) <= 36 else None
    if sets is None:
        return None
    used = {digit: encoder.terms.used(group, digit) for digit in digits}
    settled = {digit for digit in digits if used[digit] == TRUE}
    sets = [one for one in sets if settled.issubset(one)]
    choices = clauses.several(len(sets))
    clauses.add(FALSE, *unless, *choices)
    for digit, literal in used.items():
        holding = [choice for choice, one in zip(choices, sets, strict=True) if digit in one]
        lacking = [choice for choice, one in zip(choices, sets, strict=True) if digit not in one]
        clauses.pending += [(-choice, literal) for choice in holding]
        clauses.pending += [(-choice, -literal) for choice in lacking]
        clauses.add(*unless, -literal, *holding)
        clauses.add(*unless, literal, *lacking)
    _add_pointing(encoder, group, used)
    if certain < len(group) and sets:  # a set has a digit for each term that is not blank
        sizes = [len(one) for one in sets]
        filled = [ladders.bit(-encoder.terms.literals(term).get(None, FALSE)) for term in group]
        count = ladders.summed(clauses, filled, min(sizes) - 1, max(sizes) + 1)
        for choice, size in zip(choices, sizes, strict=True):
            clauses.add(-choice, count.at_least(size))
            clauses.add(-choice, -count.at_least(size + 1))
    by_sum: dict[int, list[int]] = {}
    for choice, one in zip(choices, sets, strict=True):
        by_sum.setdefault(sum(one), []).append(choice)
    share = ladders.fresh(clauses, sorted(by_sum) or [low])
    for value, rung, higher in zip(sorted(by_sum), share.rungs, share.rungs[1:], strict=False):
        clauses.add(*unless, -rung, higher, *by_sum[value])
        for choice in by_sum[value]:
            clauses.add(-choice, rung)
            clauses.add(-choice, -higher)
    return share


def _add_pointing(encoder: Encoding, group: list[Node], used: dict[int, int]) -> None:
    """A digit that the group uses leaves the rest of each house that holds the whole group."""
    members = [term if encoder.facts.houses.of(term) else shown(term) for term in group]
    for house in encoder.facts.houses.of(members[0]):
        others = [term for term in house.operands if term not in members]
        if len(others) + len(group) == len(house.operands):
            for term in others:
                literals = encoder.terms.literals(term)
                encoder.clauses.pending += [(-used[d], -literal) for d, literal in literals.items() if d in used]
