"""Single values that may be unknown or blank: choosing between them, and comparing them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import cast

from gridwright.ir.logic import all_of, any_of, both, defined, implies, negate, truth_table
from gridwright.ir.nodes import (
    Case,
    Known,
    Node,
    Number,
    PartSize,
    Scalar,
    Sum,
    Term,
    Test,
    TruthTable,
    Var,
    Within,
    bounds,
    interned,
    is_wide,
    serial_of,
)
from gridwright.ir.tables import SMALL, over, small_leaves, tabulate_test, truths_over

COMPARISONS: dict[str, Callable[..., bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_DIFFERENCES = {"==": (0, 0), "!=": (0, 0), "<": (None, -1), "<=": (None, 0), ">": (1, None), ">=": (0, None)}


def only(guard: Test, value: Node | Known) -> Node | Known | None:
    """The value where the guard holds, and blank elsewhere."""
    if guard is False or value is None:
        return None
    if guard is True or guard is defined(value):
        return value
    if type(value) is Case and len(value.branches) == 1:
        inner, bare = unguarded(value)
        return only(both(guard, inner), bare)
    assert isinstance(guard, Node)
    if type(guard) is TruthTable and guard.operands == (value,):
        return over(guard.operands, lambda holds, v: v if holds else None, (guard, value))
    return _case(((guard, value),), False)


def unguarded(value: Node | Known) -> tuple[Test, Node | Known]:
    """The guard and the value that `only` was given."""
    if type(value) is Case and len(value.branches) == 1:
        return cast("tuple[Test, Node | Known]", value.branches[0])
    return True, value


def select(branches: Iterable[tuple[Test, Node | Known]], complete: bool = False) -> Node | Known | None:
    """The value whose guard holds, or blank. At most one guard may hold; with `complete`, one always does."""
    guards: dict[Node | Known, list[Test]] = {}
    for guard, value in branches:
        if guard is True:
            return value
        if guard is not False:
            if value is None:
                complete = False
            else:
                guards.setdefault(value, []).append(guard)
    merged = [(guard, value) for value, some in guards.items() if (guard := any_of(some)) is not False]
    if len(merged) == 1:
        return merged[0][1] if complete else only(*merged[0])
    open_branches: list[tuple[Node, Term]] = []
    for guard, value in merged:
        if isinstance(guard, bool):
            return value
        open_branches.append((guard, value))
    return _case(tuple(open_branches), complete) if merged else None


def _case(branches: tuple[tuple[Node, Term], ...], complete: bool) -> Case:
    return interned([guard for guard, _ in branches], Case, branches, complete)


def choose_between(test: Test, yes: Node | Known, no: Node | Known) -> Node | Known:
    if not (is_wide(yes) or is_wide(no)) and (leaves := small_leaves((test, yes, no))):
        return over(leaves, lambda holds, a, b: a if holds else b, (test, yes, no))
    return cast("Node | Known", select(((test, yes), (negate(test), no)), complete=True))


def possible(values: Iterable[Node | Known | None]) -> list[Known]:
    """Every known value that one of these can take, other than blank."""
    found = dict.fromkeys(v for value in values for v in (value.domain if isinstance(value, Node) else (value,)))
    return cast("list[Known]", [value for value in found if value is not None])


def options(value: Node | Known | None) -> Sequence[tuple[Test, Known]]:
    """Each known value that this one can be, other than blank, after the test that it is."""
    if not isinstance(value, Node):
        return [] if value is None else [(True, value)]
    if type(value) is Case and value.constant:
        return cast("Sequence[tuple[Test, Known]]", value.branches)
    domain = cast("Sequence[Known]", value.domain)
    return [(test, v) for v in domain if v is not None and (test := equals(value, v)) is not False]


def equals(value: Term, known: Scalar) -> Test:
    """Whether a value is this known one, which is not blank."""
    if not isinstance(value, Node):
        return bool(value == known)
    found: Test | None = value.memo.get((equals, known))
    if found is None:
        if type(value) is Case or is_wide(value) or value.operands:
            found = _compare_unknown("==", value, known)
        else:
            found = truth_table((value,), tuple([v == known for v in value.domain]))
        value.memo[equals, known] = found
    return found


def compare(how: str, one: Term, other: Term) -> Test:
    """A comparison of two values of one kind. It is false when either is blank."""
    if one is None or other is None:
        return False
    if not isinstance(one, Node):
        if not isinstance(other, Node):
            return COMPARISONS[how](one, other)
        how, one, other = MIRRORED[how], other, one
    if one is other:
        return how in ("==", "<=", ">=") and defined(one)
    if how == "==" and not isinstance(other, Node):
        return equals(one, other)
    return _compare_unknown(how, one, other)


@lru_cache(maxsize=256)
def _comparison(how: str, ones: Sequence[Scalar], others: Sequence[Scalar]) -> tuple[bool, ...]:
    return tuple([a is not None and b is not None and COMPARISONS[how](a, b) for a in ones for b in others])


def _compare_unknown(how: str, one: Node, other: Term) -> Test:
    if type(one) is Var and type(other) is Var and one.span * other.span <= SMALL:
        if one.serial > other.serial:
            how, one, other = MIRRORED[how], other, one
        return truth_table((one, other), _comparison(how, one.domain, other.domain))
    known = not isinstance(other, Node)
    if type(other) is int and type(one) is Sum and len(one.operands) > 2:
        least, most = [None if end is None else end + other for end in _DIFFERENCES[how]]
        return negate(within(one, least, most)) if how == "!=" else within(one, least, most)
    if type(one) is Case and (len(one.branches) == 1 or (known and one.constant)):
        return any_of([both(guard, compare(how, value, other)) for guard, value in one.branches])
    if type(one) is Case and one.wide:
        return both(defined(one), all_of([implies(guard, compare(how, x, other)) for guard, x in one.branches]))
    if type(other) is Case and (len(other.branches) == 1 or other.wide):
        return _compare_unknown(MIRRORED[how], other, one)
    holds = COMPARISONS[how]

    def function(a: Scalar, b: Scalar) -> bool:
        return a is not None and b is not None and holds(a, b)

    if one.kind not in (int, bool) or not isinstance(other, Node | int):
        return tabulate_test(function, one, other)
    leaves = small_leaves((one, other))
    kinds = set(map(type, leaves))
    if leaves and Sum not in kinds and kinds != {PartSize}:
        blanks = one.blankable or (isinstance(other, Node) and other.blankable)
        return truths_over(leaves, function if blanks else holds, (one, other))
    inside = within(linear(((1, one), (-1, other))), *_DIFFERENCES[how])
    return all_of((defined(one), defined(other), negate(inside) if how == "!=" else inside))


def linear(terms: Iterable[tuple[int, Number]]) -> Node | int:
    """The sum of each value times its weight. A blank adds nothing."""
    weights: dict[Node, int] = {}
    constant = 0
    for weight, value in terms:
        if type(value) is Sum:
            constant += weight * value.constant
            for node, inner in zip(value.operands, value.weights, strict=True):
                weights[node] = weights.get(node, 0) + weight * inner
        elif isinstance(value, Node):
            if type(value) is Case and value.constant and len(value.branches) == 1:
                value, weight = value.branches[0][0], weight * value.low
            weights[value] = weights.get(value, 0) + weight
        elif value:
            constant += weight * value
    operands = tuple(sorted([node for node, weight in weights.items() if weight], key=serial_of))
    if not operands:
        return constant
    first = operands[0]
    if len(operands) == 1 and not constant and weights[first] == 1 and not first.blankable:
        return first
    return interned(operands[-1:], Sum, operands, tuple([weights[node] for node in operands]), constant)


def within(number: Node | int, least: int | None, most: int | None) -> Test:
    """Whether a number that is never blank lies in a range, which may be open at either end."""
    low, high = bounds(number)
    least, most = low if least is None else max(least, low), high if most is None else min(most, high)
    if least > most or (least, most) == (low, high):
        return least <= most
    assert isinstance(number, Node)
    operands, weights, constant = (
        (number.operands, number.weights, number.constant) if type(number) is Sum else ((number,), (1,), 0)
    )
    if (least == low or most == high) and all(node.kind is bool for node in operands):
        raising = [node if weight > 0 else negate(node) for node, weight in zip(operands, weights, strict=True)]
        step = min(map(abs, weights))
        if most == high and least <= low + step:
            return any_of(raising)
        if least == low and most < low + step:
            return negate(any_of(raising))
        if most == high and least > high - step:
            return all_of(raising)
        if least == low and most >= high - step:
            return negate(all_of(raising))
    total = number if type(number) is Sum and not constant else interned(operands[-1:], Sum, operands, weights, 0)
    return interned((total,), Within, total, least - constant, most - constant)
