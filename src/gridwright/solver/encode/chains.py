"""Tests of which each implies the one before, as cells in a line of sight do. Their count is a ladder already."""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.ir.nodes import And, Node


def chains_of(tests: Iterable[Node]) -> list[list[Node]]:
    """The tests, oldest first, in chains. A test follows another when it is that one and one more thing."""
    chains: list[list[Node]] = []
    ends: dict[frozenset[Node], list[Node]] = {}
    for test in tests:
        parts = frozenset(test.operands if type(test) is And else ())
        shorter = [parts - {part} for part in parts] if len(parts) <= 4 else []
        chain = next((ends[key] for key in shorter if key in ends and _is(ends[key][-1], key)), None)
        if chain is None:
            chains.append(chain := [])
        chain.append(test)
        ends[parts] = ends[frozenset((test,))] = chain
    return chains


def _is(test: Node, parts: frozenset[Node]) -> bool:
    return parts == {test} or (type(test) is And and parts == set(test.operands))
