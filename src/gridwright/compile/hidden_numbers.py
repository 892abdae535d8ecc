"""How large a number typed `?` or `>3` can usefully be."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import lcm

from gridwright import limits
from gridwright.compile.run import Impossible
from gridwright.compile.values.lists import entries
from gridwright.compile.values.partitions import Partition
from gridwright.compile.values.unknowns import Layer, hidden
from gridwright.compile.values.value import Value
from gridwright.errors import PuzzleError
from gridwright.grid.board import Grid
from gridwright.ir.nodes import Periodic, Unbounded, beneath, check_span, kind_of
from gridwright.language.clue import Clue, Hidden
from gridwright.meter import TooMuch

Trial = Callable[[Clue, Callable[[Hidden], Value]], Sequence[Value]]
"""Runs a clue with stand-ins for its hidden numbers, and gives all that they could bear on."""


def useful_bound(clue: Clue, number: Hidden, trial: Trial) -> int:
    """A value past which the number adds nothing: it is then impossible, or the claims only repeat themselves."""
    room = 16
    while room <= limits.VALUES:
        unbounded = Unbounded(number.low + room)

        def stand_in(other: Hidden, unbounded: Unbounded = unbounded) -> Value:
            if other is number or other.high is None:
                return unbounded if other is number else Unbounded(other.low)
            check_span(other.high - other.low)
            return hidden(range(other.low, max(other.high, other.low) + 1))

        try:
            nodes = set(beneath(trial(clue, stand_in)))
            if unbounded not in nodes:
                period = lcm(
                    *[node.period for node in nodes if isinstance(node, Periodic) and unbounded in node.hidden]
                )
                # Twice round, so that a value which has endless equals is never shown as determined.
                check_span(room + 2 * period)
                return unbounded.low + 2 * period - 1
        except Impossible:
            return unbounded.low
        except TooMuch:
            pass  # a larger number may fail a claim before it gets that far
        room *= 2
    cause = f"'{clue.rule}' does not show how large the hidden number '{number.text}' can be."
    raise PuzzleError(cause, clue.place, "Give it a range, such as '1-45' or '<46'.")


def terms_within(value: Value, grid: Grid) -> list[Value]:
    """The unknown numbers and tests that a layer or a list is made of."""
    if isinstance(value, Layer):
        return [term for cell in grid.cells for term in terms_within(value[cell], grid)]
    if isinstance(value, Partition):
        return list(value.members.values())
    if kind_of(value) is tuple:
        return [term for guard, member in entries(value) for term in (guard, *terms_within(member, grid))]
    return [value]
