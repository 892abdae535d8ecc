"""The rule language's expressions over a finished grid, in plain Python, sharing nothing with the package.

Cells are (row, column) named tuples, lists are lists, and blank is None.
"""

import ast
import itertools
import math
import operator
from collections import namedtuple

Spot = namedtuple("Spot", "r k")
MOVES = {
    "ORTHOGONAL": [(-1, 0), (0, -1), (0, 1), (1, 0)],
    "DIAGONAL": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "KING": [(r, k) for r in (-1, 0, 1) for k in (-1, 0, 1) if r or k],
}
SIDES = MOVES["ORTHOGONAL"]
TESTS = {"all", "any", "distinct", "same", "connected", "rectangle", "accepts"}
COMPARE = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.In: lambda x, xs: x in xs, ast.NotIn: lambda x, xs: x not in xs,
}  # fmt: skip


class Ring(list):
    """A closed path."""


def present(values):
    return [value for value in values if value is not None]


def moved(c, move):
    return Spot(c.r + move[0], c.k + move[1])


def areas(cells, moves=SIDES, key=None):
    left, found = sorted(c for c in set(cells) if key is None or look(key, c) is not None), []
    while left:
        part = [left.pop(0)]
        for c in part:
            close = [d for m in moves if (d := moved(c, m)) in left and (key is None or look(key, c) == look(key, d))]
            part += close
            left = [d for d in left if d not in close]
        found.append(sorted(part))
    return found


def look(key, c):
    if isinstance(key, dict):
        return key.get(c)
    return next((part for part in key if c in part), None) if key and isinstance(key[0], list) else c in key


def runs(xs, key):
    if isinstance(xs, Ring):
        start = next((i for i in range(len(xs)) if look(key, xs[i]) != look(key, xs[i - 1])), 0)
        return Ring(runs(xs[start:] + xs[:start], key))
    return [list(run) for found, run in itertools.groupby(xs, lambda c: look(key, c)) if found is not None]


def sight(c, cells, moves=SIDES):
    seen = [c]
    for move in moves:
        here = moved(c, move)
        while here in cells:
            seen.append(here)
            here = moved(here, move)
    return seen


def shape(cells):
    forms = []
    for a, b, swap in itertools.product((1, -1), (1, -1), (False, True)):
        points = {(c.k * a, c.r * b) if swap else (c.r * a, c.k * b) for c in cells}
        forms.append(sorted((r - min(points)[0], k - min(points)[1]) for r, k in points))
    return str(min(forms))


def steps(xs, n=2):
    if isinstance(xs, Ring):
        return [(xs + xs)[i : i + n] for i in range(len(xs))] if len(xs) >= n else []
    return [xs[i : i + n] for i in range(len(xs) - n + 1)]


def accepts(xs, rules, states, ends):
    for x in xs:
        states = [to for state, symbols, to in rules if state in states and x in symbols]
    return any(state in ends for state in states)


def words(grid):
    def extreme(pick):
        return lambda *xs, key=None: pick(xs[0] if len(xs) == 1 else xs, default=None, key=key)

    def rectangle(cells):
        sides = [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]
        return bool(cells) and len(set(cells)) == math.prod(sides)

    def near(cells, moves=SIDES):
        cells = [cells] if isinstance(cells, Spot) else cells
        return [d for d in grid if d not in cells and any(moved(c, m) == d for c in cells for m in moves)]

    return MOVES | {
        "len": len, "sum": sum, "product": math.prod, "min": extreme(min), "max": extreme(max), "abs": abs,
        "all": all, "any": any, "sorted": sorted, "areas": areas, "runs": runs, "sight": sight, "shape": shape,
        "steps": steps, "near": near, "rectangle": rectangle, "accepts": accepts, "grid": grid,
        "range": lambda *xs: list(range(*xs)),
        "zip": lambda *xs: [list(row) for row in zip(*xs, strict=False)],
        "enumerate": lambda xs: [list(pair) for pair in enumerate(xs)],
        "reversed": lambda xs: type(xs)(xs[::-1]),
        "set": lambda xs: [x for i, x in enumerate(xs) if x not in xs[:i]],
        "list": list,
        "index": lambda xs, x: xs.index(x) if x in xs else None,
        "distinct": lambda xs: all(a != b for a, b in itertools.combinations(xs, 2)),
        "same": lambda xs: all(x == xs[0] for x in xs),
        "pairs": lambda xs: [list(pair) for pair in itertools.combinations(xs, 2)],
        "connected": lambda cells, moves=SIDES: len(areas(cells, moves)) <= 1,
        "row": lambda c: c.r, "col": lambda c: c.k,
        "cell": lambda r, k: Spot(r, k) if Spot(r, k) in grid else None,
        **{f"r{c.r}c{c.k}": c for c in grid},
    }  # fmt: skip


def arithmetic(op, a, b):
    if isinstance(a, list):
        return [*a, *b] if op is ast.Add else type(a)(x for x in a if (x in b) == (op is ast.BitAnd))
    if op in (ast.FloorDiv, ast.Mod):
        return None if b == 0 else a // b if op is ast.FloorDiv else a % b
    return {ast.Add: a + b, ast.Sub: a - b, ast.Mult: a * b}[op]


def item(whole, key):
    if isinstance(whole, dict):
        return type(key)(present(map(whole.get, key))) if isinstance(key, list) else whole.get(key)
    if isinstance(key, Spot):
        return next((part for part in whole if key in part), None)
    return whole[key] if -len(whole) <= key < len(whole) else None


def comprehension(node, names, loops):
    if not loops:
        return present([evaluate(node.elt, names)])
    source, found = evaluate(loops[0].iter, names), []
    if source is None:
        return None
    for value in source:
        target = loops[0].target
        bound = (
            {target.id: value}
            if isinstance(target, ast.Name)
            else dict(zip([t.id for t in target.elts], value, strict=True))
        )
        if all(evaluate(test, names | bound) for test in loops[0].ifs):
            found += comprehension(node, names | bound, loops[1:]) or []
    return type(source)(found) if len(node.generators) == 1 else found


def evaluate(node, names):
    def of(child):
        return evaluate(child, names)

    match node:
        case str():
            return of(ast.parse(node, mode="eval").body)
        case ast.Constant():
            return node.value
        case ast.Name():
            return None if node.id == "blank" else names[node.id]
        case ast.List() | ast.Tuple():
            return present(map(of, node.elts))
        case ast.ListComp() | ast.GeneratorExp():
            return comprehension(node, names, node.generators)
        case ast.IfExp():
            return of(node.body if of(node.test) else node.orelse)
        case ast.BoolOp():
            return (all if isinstance(node.op, ast.And) else any)(map(of, node.values))
        case ast.UnaryOp(op=ast.Not()):
            return not of(node.operand)
        case ast.Compare(ops=[ast.Is()]):
            return of(node.left) is None
        case ast.Compare():
            a, b = of(node.left), of(node.comparators[0])
            return a is not None and b is not None and COMPARE[type(node.ops[0])](a, b)
        case ast.UnaryOp():
            parts, apply = [node.operand], operator.neg
        case ast.BinOp():
            parts, apply = [node.left, node.right], lambda a, b: arithmetic(type(node.op), a, b)
        case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=step)):
            parts = [node.value, lower or ast.Constant(0), upper or ast.Constant(999), step or ast.Constant(1)]
            apply = lambda xs, i, j, k: (type(xs) if k < 0 else list)(xs[i:j:k])  # noqa: E731
        case ast.Subscript():
            parts, apply = [node.value, node.slice], item
        case ast.Call():
            parts = node.args
            apply = lambda *xs: of(node.func)(*xs, **{k.arg: of(k.value) for k in node.keywords})  # noqa: E731
    values = [of(part) for part in parts]
    if None in values:
        return False if isinstance(node, ast.Call) and node.func.id in TESTS else None
    return apply(*values)
