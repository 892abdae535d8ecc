"""Positions of known cells on a drawn path, compared without counting the steps from its start.

That one cell lies three steps after another is a question about the few cells between them.
"""

from __future__ import annotations

from functools import cached_property

from gridwright.compile.values.lists import Route
from gridwright.compile.values.value import Value
from gridwright.grid.cells import Cell
from gridwright.ir.arithmetic import add, subtract
from gridwright.ir.logic import any_of, both, negate
from gridwright.ir.nodes import Deferred, Number, Test
from gridwright.ir.scalars import MIRRORED


class Distance(Deferred):
    """The position of `cell`, less that of `origin` if there is one, plus `offset`. It is blank off the path."""

    def __init__(self, route: Route, cell: Cell, origin: Cell | None = None, offset: int = 0) -> None:
        self.route, self.cell, self.origin, self.offset = route, cell, origin, offset
        self.exists = both(route.members[cell], origin is None or route.members[origin])

    @cached_property
    def whole(self) -> Number:
        before = 0 if self.origin is None else self.route.position(self.origin)
        return add(subtract(self.route.position(self.cell), before), self.offset)

    def compared(self, how: str, number: int) -> Test:
        steps = number - self.offset
        least = steps + 1 if how in (">", "<=") else steps
        test = self._exactly(steps) if how in ("==", "!=") else self._at_least(least)
        return both(self.exists, test if how in ("==", ">", ">=") else negate(test))

    def _exactly(self, steps: int) -> Test:
        if steps >= 0 or self.origin is None:
            return steps >= 0 and self.route.at(steps, self.origin).get(self.cell, False)
        return self.route.at(-steps, self.cell).get(self.origin, False)

    def _at_least(self, steps: int) -> Test:
        """Right wherever both cells are on the path."""
        route, cell, origin = self.route, self.cell, self.origin
        if origin is not None and steps <= 0:
            return negate(Distance(route, origin, cell)._at_least(1 - steps))
        if steps >= len(route.cells):
            return False
        nearer = any_of([self._exactly(fewer) for fewer in range(origin is not None, steps)])
        return both(origin is None or route.precedes(origin, cell), negate(nearer))


def shifted(one: Value, sign: int, other: Value) -> Distance | None:
    """`one + sign * other`, if that is a distance."""
    if type(one) is int and type(other) is Distance and sign > 0:
        one, other = other, one
    if type(one) is not Distance:
        return None
    if type(other) is int:
        return Distance(one.route, one.cell, one.origin, one.offset + sign * other)
    if type(other) is Distance and sign < 0 and other.route is one.route and one.origin is other.origin is None:
        return Distance(one.route, one.cell, other.cell, one.offset - other.offset)
    return None


def compared(how: str, one: Value, other: Value) -> Test | None:
    """The comparison of a distance with a known number or of two positions. It is None for any other."""
    if type(one) is not Distance:
        how, one, other = MIRRORED[how], other, one
    difference = shifted(one, -1, other)
    return None if difference is None else difference.compared(how, 0)
