"""What some values hold among them: a wanted one, their largest and their smallest."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.ir import unbounded
from gridwright.ir.logic import any_of, both, defined, negate
from gridwright.ir.nodes import Contains, Node, Number, Scalar, Term, Test, bounds, interned, is_wide, nodes_in
from gridwright.ir.scalars import equals, possible, select
from gridwright.ir.tables import tabulate
from gridwright.ir.unbounded import is_unbounded


def contains(values: Sequence[Term], wanted: Scalar) -> Test:
    """Whether one of the values is `wanted`."""
    nodes = nodes_in(values)
    if len(nodes) < len(values) and any(v == wanted for v in values if not isinstance(v, Node)):
        return True
    if len(nodes) < 3 or any(map(is_wide, nodes)):
        return any_of([equals(node, wanted) for node in nodes])
    return any(wanted in node.domain for node in nodes) and interned(nodes, Contains, nodes, wanted)


def extreme(numbers: Sequence[Number], largest: bool) -> Number:
    """The largest or smallest of the numbers that are not blank."""
    pick = max if largest else min
    known = [number for number in numbers if isinstance(number, int)]
    values: list[Node | int] = [*nodes_in(numbers), *([pick(known)] if known else [])]
    if any(map(is_unbounded, values)):
        return _unbounded_extreme(values, largest)
    if len(values) < 3:

        def function(a: int | None = None, b: int | None = None) -> int | None:
            return b if a is None else a if b is None else pick(a, b)

        return tabulate(function, *values)
    branches = []
    none_yet: Test = True
    for number in sorted(possible(values), reverse=largest):
        present = contains(values, number)
        branches.append((both(none_yet, present), number))
        none_yet = both(none_yet, negate(present))
    return select(branches, complete=any(defined(value) is True for value in values))


def _unbounded_extreme(values: Sequence[Node | int], largest: bool) -> Number:
    """Those that a certain value always beats are left out, which may leave nothing unbounded."""
    certain = [bounds(value) for value in values if defined(value) is True]
    lows, highs = zip(*map(bounds, values), strict=True)
    low = max([min(lows), *[least for least, _ in certain]]) if largest else min(lows)
    high = max(highs) if largest else min([max(highs), *[most for _, most in certain]])
    left = [value for value in values if bounds(value)[1] >= low and bounds(value)[0] <= high]
    if len(left) == 1:
        return left[0]
    if not any(map(is_unbounded, left)):
        return extreme(left, largest)
    return unbounded.between(left, any_of(map(defined, left)), low, high)
