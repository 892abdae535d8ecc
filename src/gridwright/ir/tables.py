"""Any function of a few small unknowns, worked out in advance as a table.

Steps are folded as they come, so `abs(a - b) >= 5` is one table over two digits, and the solver never meets the
subtraction.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import cast

from gridwright.ir.logic import truth_table
from gridwright.ir.nodes import Known, Node, Scalar, Sum, Table, Term, Test, TruthTable, interned, serial_of
from gridwright.meter import TooMuch, spend
from gridwright.shortcuts import OFF, Shortcut

SMALL = 700  # entries: two digits of a 25x25
_LARGE = 600_000

Leaves = tuple[Node, ...]


def tabulate(function: Callable[..., Known], *values: Term) -> Node | Known:
    """`function` of values of which at most two are unknown. It is given None for a blank."""
    leaves = _leaves(values)
    return over(leaves, function, values) if leaves else function(*values)


def tabulate_test(function: Callable[..., bool], *values: Term) -> Test:
    leaves = _leaves(values)
    return truths_over(leaves, function, values) if leaves else function(*values)


def _leaves(values: Sequence[Term]) -> Leaves:
    return small_leaves(values) or _distinct([v for v in values if isinstance(v, Node)])


def _outputs(leaves: Leaves, function: Callable[..., Known], values: Sequence[Term]) -> tuple[Known, ...]:
    size = prod([len(leaf.domain) for leaf in leaves])
    if size > _LARGE:
        raise TooMuch(f"These two unknowns have more than {_LARGE:,} combinations, too many to work with.")
    spend(size // 3)
    return tuple(map(function, *[_column(value, leaves, size) for value in values]))


def truths_over(leaves: Leaves, function: Callable[..., bool], values: Sequence[Term]) -> Test:
    return truth_table(leaves, _outputs(leaves, function, values))


def over(leaves: Leaves, function: Callable[..., Known], values: Sequence[Term]) -> Node | Known:
    """The table of `function` over leaves that decide all its values."""
    outputs = _outputs(leaves, function, values)
    if outputs.count(outputs[0]) == len(outputs):
        return outputs[0]
    if len(leaves) == 1 and outputs == leaves[0].domain:
        return leaves[0]
    return interned(leaves, Table, leaves, outputs)


def small_leaves(values: Sequence[Term]) -> Leaves:
    """The fewest unknowns that decide the values, if they are one or two and make a small table."""
    unknown = [value for value in values if isinstance(value, Node)]
    room = max([SMALL, *[len(node.outputs) for node in unknown if isinstance(node, Table | TruthTable)]])
    best: Leaves = ()
    for views in product(*map(_views, unknown)):
        leaves = views[0] if len(views) == 1 else _distinct([leaf for view in views for leaf in view])
        if len(leaves) < (len(best) or 3) and prod([leaf.span for leaf in leaves]) <= room:
            best = leaves
        if len(unknown) == 1 and best:
            break
    return best


def _views(node: Node) -> list[Leaves]:
    """The sets of unknowns that decide a node, the preferred first."""
    if Shortcut.TABLES in OFF:
        return [(node,)]
    if type(node) is Table:
        return [node.operands, (node,)]
    if type(node) is TruthTable:
        return [(node,), node.operands]
    if type(node) is Sum and len(node.operands) <= 2:
        deep = _distinct([x for term in node.operands for x in (term.operands if type(term) is Table else (term,))])
        return [deep, node.operands, (node,)]
    return [(node,)]


def _distinct(nodes: list[Node]) -> Leaves:
    return tuple(sorted(set(nodes), key=serial_of))


def _column(value: Term, leaves: Leaves, size: int) -> Sequence[Scalar]:
    """The value in each combination of the leaves."""
    if not isinstance(value, Node):
        return [value] * size
    if value is leaves[-1]:
        return list(value.domain) * (size // len(value.domain))
    if value is leaves[0]:
        return [v for v in value.domain for _ in leaves[1].domain]
    if isinstance(value, Table | TruthTable) and value.operands == leaves:
        return value.outputs
    columns = [_column(operand, leaves, size) for operand in value.operands]
    if isinstance(value, Sum):
        totals = [value.constant] * size
        for weight, column in zip(value.weights, columns, strict=True):
            totals = [
                so_far + weight * (v or 0)
                for so_far, v in zip(totals, cast("Sequence[int | None]", column), strict=True)
            ]
        return totals
    assert isinstance(value, Table | TruthTable)
    outputs = dict(zip(product(*[operand.domain for operand in value.operands]), value.outputs, strict=True))
    return [outputs[key] for key in zip(*columns, strict=True)]
