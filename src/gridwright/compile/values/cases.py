"""Working out, case by case, a word that needs a known value of an unknown one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from gridwright.compile.values.choices import Either, merge
from gridwright.compile.values.lists import Entry, Items, Pair, Senseless, check_length, entries, order_of
from gridwright.compile.values.positions import arranged
from gridwright.compile.values.value import Value, as_term
from gridwright.ir.logic import both, defined, negate
from gridwright.ir.nodes import Node, Test
from gridwright.ir.scalars import options


def cases(value: Value) -> Sequence[Entry]:
    """Each known value or tuple that this can be, after the test that it is. Within a pair, None is a blank."""
    if isinstance(value, Either):
        return [(both(guard, test), known) for guard, xs in value.branches for test, known in cases(xs)]
    if type(value) is not tuple and not isinstance(value, Items):
        return options(as_term(value))
    found: list[tuple[Test, tuple[Value, ...]]] = [(defined(value), ())]
    for guard, member in _places(value):
        there = [(both(guard, test), (known,)) for test, known in cases(member)]
        ways = [*there, (negate(guard), (None,) if isinstance(value, Pair) else ())]
        check_length(len(found) * len(ways) * 4)
        found = [(t, xs + more) for one, xs in found for other, more in ways if (t := both(one, other)) is not False]
    return found


def _places(xs: Value) -> Sequence[Entry]:
    if isinstance(xs, Pair):
        return [(defined(value), value) for value in xs.places]
    return arranged(xs) if order_of(xs) else entries(xs)


def by_cases(value: Value, function: Callable[[Value], Value]) -> Value:
    """The function of whichever value this is. It is blank in a case that makes no sense."""
    found = cases(value)
    if len(found) == 1 and found[0][0] is True:
        return function(found[0][1])
    results: list[Entry] = []
    for test, known in found:
        with suppress(Senseless):
            results.append((test, function(known)))
    return merge(results, isinstance(value, Node) and defined(value) is True and len(results) == len(found))
