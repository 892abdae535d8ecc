"""Claims about every part of a partition, shared out among the part's cells.

A loop over unknown parts runs once for each cell, on the part that holds it. To claim there that the part's digits all
differ would say the same thing once for each cell. It is enough that each cell differs from the later ones.
"""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.compile.values.partitions import Part
from gridwright.ir.logic import all_of, both, conjuncts, negate
from gridwright.ir.nodes import Distinct, Test
from gridwright.ir.scalars import compare


def shared_out(test: Test, parts: Sequence[Part]) -> Test:
    """A test that, taken over all the turns of the loops that are now at these parts, says what this one does."""
    whole = conjuncts(test)
    found = [_own_share(one, parts) if type(one) is Distinct else one for one in whole]
    return test if all(a is b for a, b in zip(found, whole, strict=True)) else all_of(found)


def _own_share(test: Distinct, parts: Sequence[Part]) -> Test:
    if not test.across:
        return test
    part, layer = test.across
    if not any(part.partition is one.partition and part.anchor == one.anchor for one in parts):
        return test
    own = layer[part.anchor]
    others = [(inside, layer[cell]) for inside, cell in part.entries if cell > part.anchor]
    return all_of([negate(both(inside, compare("==", own, value))) for inside, value in others])
