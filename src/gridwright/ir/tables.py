"""Any function of a few small unknowns, worked out in advance as a table.

Steps are folded as they come, so `abs(a - b) >= 5` is one table over two digits, and the solver never meets the
subtraction.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from math import prod

from gridwright.ir.logic import truth_table
from gridwright.ir.nodes import Node, Sum, Table, TruthTable, Value, serial_of
from gridwright.meter import TooMuch, spend
from gridwright.shortcuts import OFF, Shortcut

SMALL = 700  # entries: two digits of a 25x25
_LARGE = 600_000

Leaves = tuple[Node, ...]


def tabulate(function: Callable[..., Value], *values: Value, test: bool = False) -> Value:
    """`function` of values of which at most two are unknown. It is given None for a blank."""
    leaves = small_leaves(values) or _distinct([v for v in values if isinstance(v, Node)])
    if not leaves:
        return function(*values)
    return over(leaves, function, values, test)


def over(leaves: Leaves, function: Callable[..., Value], values: Sequence[Value], test: bool) -> Value:
    """The table of `function` over leaves that decide all its values."""
    size = prod([len(leaf.domain) for leaf in leaves])
    if size > _LARGE:
        raise TooMuch(f"These two unknowns have more than {_LARGE:,} combinations, too many to work with.")
    spend(size >> 3)
    outputs = tuple(map(function, *[_column(value, leaves, size) for value in values]))
    if test:
        return truth_table(leaves, outputs)
    if outputs.count(outputs[0]) == size:
        return outputs[0]
    if len(leaves) == 1 and outputs == leaves[0].domain:
        return leaves[0]
    memo, key = leaves[-1].memo, (Table, leaves, outputs)
    if key not in memo:
        memo[key] = Table(leaves, outputs)
    return memo[key]


def small_leaves(values: Sequence[Value]) -> Leaves:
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


def _column(value: Value, leaves: Leaves, size: int) -> Sequence[Value]:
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
            totals = [so_far + weight * (v or 0) for so_far, v in zip(totals, column, strict=True)]
        return totals
    assert isinstance(value, Table | TruthTable)
    outputs = dict(zip(product(*[operand.domain for operand in value.operands]), value.outputs, strict=True))
    return [outputs[key] for key in zip(*columns, strict=True)]
