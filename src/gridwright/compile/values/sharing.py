"""A layer's values in one unknown part, and what is special about claims on them.

A loop over unknown parts runs once for each cell, on the part that holds it. To claim there that the part's digits all
differ would say the same thing once for each cell. It is enough that each cell differs from the later ones.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gridwright.compile.values.lists import Items
from gridwright.compile.values.partitions import Part
from gridwright.compile.values.value import Value, as_present, as_term
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of, both, conjuncts, defined, negate
from gridwright.ir.nodes import Distinct, Node, Sum, Test, bounds, interned
from gridwright.ir.scalars import compare, possible, within
from gridwright.shortcuts import OFF, Shortcut


class PartValues(Items):
    """`layer[part]`."""

    def __init__(self, values: Items, part: Part, value_at: Callable[[Cell], Value]) -> None:
        super().__init__(values.entries, values.exists)
        self._part, self._value_at = part, value_at

    def _are_all_there(self) -> bool:
        values = [self._value_at(cell) for _, cell in self._part.entries]
        return Shortcut.PART_BOUNDS not in OFF and all(defined(value) is True for value in values)

    def total(self, plain: Node | int) -> Node | int:
        """Their sum. If each cell adds something, it notes that a bound on the sum bounds the part."""
        if type(plain) is not Sum or plain.constant or not self._are_all_there():
            return plain
        least = min(bounds(as_present(value))[0] for _, value in self.entries)
        return (
            interned(plain.operands, Sum, plain.operands, plain.weights, 0, (self._part.size, least))
            if least > 0
            else plain
        )

    def all_differ(self, test: Distinct) -> Test:
        """A part with no blank has at most a cell for each value. Saying so lets the encoder look no further."""
        part, most = self._part, len(possible(test.values))
        part.partition.derived[test, part.anchor] = self
        bounds_it = (part.partition.most or most + 1) > most and self._are_all_there()
        return both(test, within(part.size, None, most)) if bounds_it else test

    def anchor_differs(self) -> Test:
        anchor = self._part.anchor
        own = as_term(self._value_at(anchor))
        later = [(inside, self._value_at(cell)) for inside, cell in self._part.entries if cell > anchor]
        return all_of([negate(both(inside, compare("==", own, as_term(value)))) for inside, value in later])


def shared_out(test: Test, parts: Sequence[Part]) -> Test:
    """A test that, taken over all the turns of the loops that are now at these parts, says what this one does."""
    whole = conjuncts(test)
    found = [_own_share(one, parts) if type(one) is Distinct else one for one in whole]
    return test if all(a is b for a, b in zip(found, whole, strict=True)) else all_of(found)


def _own_share(test: Distinct, parts: Sequence[Part]) -> Test:
    for part in parts:
        values: PartValues | None = part.partition.derived.get((test, part.anchor))
        if values:
            return values.anchor_differs()
    return test
