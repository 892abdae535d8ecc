"""Seeded damage to text, to JSON data and to definitions."""

import ast
import copy
import re

_PIECES = [
    *"\n\t :-#'\"[]{},|>&*!?%/\\.~_=+;()0\0\r\xa0é²٣🧩",
    *["\n  ", "\n- ", ": ", "r1c1", "r0c0", "r99c1", "R1C1", "-1", "64", "65", "9" * 30, "9" * 5000, "1e999", "null"],
    *["&a ", "*a", "<<: ", "---\n", "[" * 70, "%2", "%00", "\\u", ".End", "\ud800"],
]
_VALUES = [
    *[None, True, False, 0, -1, 1, 2, 9, 17, 65, 10**6, 10**30, 0.5, -0.5, 1e308, float("inf"), float("nan")],
    *["", " ", "x", "²", "1", "-3", "1.5", "9" * 5000, "R1C1", "R0C0", "R99C99", "#", "#12", "a: b", "\ud800", "\n"],
    *[[], {}, [[]], [None], [0, 0], [[0.5, 0.5]], [[0, 0], [0, 0]], [[-9, 1e9], [3, 3]], ["R1C1", "R1C1"], {"a": 1}],
]
_EXPRESSIONS = [
    *["0", "-1", "10 ** 15", "2.5", "None", "True", "'a'", "[]", "[[]]", "()", "(1, 2)", "blank", "r1c1", "grid"],
    *["rows", "digit", "digit[r1c1]", "digit[grid]", "digit[r1c1] > 2", "shaded", "boxes", "KING", "len", "path()"],
    *["unknown([1, 2])", "unknown(['a', 'b'], per=grid)", "areas(shaded)", "split(grid)", "range(10 ** 9)", "{1: 2}"],
]
_FORMS = [
    *["{} + {}", "{} - {}", "{} * {}", "{} // {}", "{} % {}", "{} ** {}", "{} & {}", "{} == {}", "{} < {}", "{} in {}"],
    *["{} and {}", "{} or {}", "not {}", "-{}", "{}[{}]", "{}[{}:]", "{}[::{}]", "[{}, {}]", "{} if {} else 0"],
    *["[x for x in {} if {}]", "{} is blank"],
]
_CALLED = [
    "len",
    "sum",
    "product",
    "min",
    "max",
    "abs",
    "all",
    "any",
    "range",
    "zip",
    "enumerate",
    "reversed",
    "sorted",
    "set",
    "distinct",
    "same",
    "steps",
    "pairs",
    "runs",
    "near",
    "sight",
    "areas",
    "connected",
    "shape",
    "unknown",
    "split",
    "path",
    "index",
    "row",
    "col",
    "cell",
    "blocks",
    "ray",
    "choose",
    "placements",
    "joined",
    "rectangle",
]


def mutate_text(rng, text, other):
    """The text after a few slips: pieces lost, doubled, swapped, or taken from `other`."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        parts = rng.choice([list, str.splitlines, re.compile(r"\w+|\W").findall])
        pieces, donors = (each.splitlines(True) if parts is str.splitlines else parts(each) for each in (text, other))
        if not pieces:
            return rng.choice(_PIECES)
        at, span = rng.randrange(len(pieces)), rng.choice([0, 1, 1, 1, 3, 3, len(pieces)])
        fresh = rng.choice([[], [rng.choice(_PIECES)], [rng.choice(pieces)], [rng.choice(donors)], pieces[at : at + 9]])
        pieces[at : at + span] = fresh
        text = "".join(pieces)
    return text


def mutate_data(rng, data):
    """A copy of JSON data with a few values changed, lost or doubled."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        node = data
        while node and isinstance(node, dict | list):
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            value = node[key]
            if value and isinstance(value, dict | list) and rng.random() < 0.8:
                node = value
                continue
            action = rng.random()
            if action < 0.2:
                del node[key]
            elif action < 0.3 and isinstance(node, list):
                node.append(copy.deepcopy(value))
            elif action < 0.6 and isinstance(value, str):
                node[key] = mutate_text(rng, value, value + " ")
            elif action < 0.6 and isinstance(value, int | float):
                node[key] = value + rng.choice([-1, 1, 2, 9, -20, 100])
            else:
                node[key] = copy.deepcopy(rng.choice(_VALUES))
            break
    return data


def mutate_definitions(rng, text):
    """Definitions that still parse, with expressions of the wrong kind in them."""
    tree = ast.parse(text)
    spots = [
        n for n in ast.walk(tree) if isinstance(n, ast.expr) and isinstance(getattr(n, "ctx", ast.Load()), ast.Load)
    ]
    if not spots:
        return text

    def expression(depth, own):
        roll = rng.random()
        if depth == 0 or roll < 0.3:
            return f"({rng.choice([own, own, ast.unparse(rng.choice(spots)), *rng.sample(_EXPRESSIONS, 3)])})"
        if roll < 0.65:
            return "(" + rng.choice(_FORMS).format(expression(depth - 1, own), expression(depth - 1, own)) + ")"
        return (
            f"{rng.choice(_CALLED)}({', '.join(expression(depth - 1, own) for _ in range(rng.choice([1, 1, 2, 3])))})"
        )

    chosen = rng.choice(spots)

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return ast.Name(expression(2, ast.unparse(node))) if node is chosen else self.generic_visit(node)

    return ast.unparse(Swap().visit(tree))
