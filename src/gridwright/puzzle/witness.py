"""How a filling answers the reference evaluator's requests for the unknowns that rules make."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from gridwright.ir.nodes import Reader, Test


class Turn(NamedTuple):
    """One turn of a loop over an unknown list: the test that it is taken, and its position in a filling."""

    taken: Test
    position: Callable[[Reader], int]


class Witness(NamedTuple):
    """One unknown. Its address holds its clue or definition, then the calls and turns on the way to it.

    A loop that leads to no unknown adds None.
    """

    address: tuple[Hashable, ...]
    read: Callable[[Reader], object]


def by_address(witnesses: Iterable[Witness], reader: Reader) -> dict[tuple[Hashable, ...], Witness]:
    """The witnesses of the turns that a filling takes, by the addresses that the reference evaluator knows."""
    found = {}
    for witness in witnesses:
        steps = [step for step in witness.address if step is not None]
        if all(reader(step.taken) for step in steps if isinstance(step, Turn)):
            found[tuple(step.position(reader) if isinstance(step, Turn) else step for step in steps)] = witness
    return found
