"""Whole random puzzle files on tiny grids. Every choice is drawn through one function, whose 0 is the simplest."""

import re
from itertools import pairwise, permutations
from textwrap import indent
from typing import NamedTuple

from meaning.forms import FORMS, SPECIMENS, USES, VARIABLES


class Board(NamedTuple):
    """A grid with its layers, and the names that they offer. `room` is for unknowns beyond those layers."""

    head: str
    define: str = ""
    rules: str = ""
    cells: tuple = ()
    parts: tuple = ()
    layers: tuple = ("digit",)
    room: int = 0
    answer: tuple = ("digits",)


_SHADES = ("shaded", "unshaded")
_PRINTED = "def digit(c):\n    return [2, 1, 0, 3, 1, 2][index(grid, c)] if c != r1c2 else blank\n"
_SHADED = "def digit(c):\n    return col(c) if c in shaded else row(c) % 2\n"
BOARDS = [
    Board("size: 1x3\ndigits: 1-2", room=2),
    Board("size: 1x4", _SHADED, "shading", _SHADES, room=1, answer=("shading",)),
    Board("size: 1x3\ndigits: 1-2", "", "shading", _SHADES, answer=("digits", "shading")),
    Board("size: 2x2\ndigits: 0-2", "def value(c):\n    return digit[c] - 1\n", layers=("digit", "value")),
    Board("size: 1x3", "digit = unknown([1, 3], per=grid, empty=True)\n", cells=("filled",), room=1),
    Board("size: 2x3", _SHADED, "shading", _SHADES, answer=("shading",)),
    Board("size: 2x2", _SHADED, "shading", _SHADES, room=1, answer=("shading",)),
    Board("size: 2x2", _PRINTED, room=2, answer=()),
    Board("size: 2x3", _PRINTED, "single-loop", ("loop", "loop"), answer=("loop",)),
    Board("size: 2x2", _PRINTED + "trail = path(KING)\n", cells=("trail", "trail"), answer=("trail",)),
    Board("size: 2x2", _PRINTED + "loop = path(KING, closed=True)\n", cells=("loop",), room=1, answer=("loop",)),
    Board("size: 2x3", _PRINTED + "groups = split(grid)\n", parts=("groups", "groups"), answer=("groups",)),
    Board("size: 2x3", _PRINTED + "regions = split(grid, most=3)\n", parts=("regions", "boxes"), answer=("regions",)),
    Board("size: 2x3", _PRINTED + "groups = choose(edges)\n", parts=("groups", "groups"), room=1, answer=("groups",)),
    Board(
        "size: 2x3\nregions: |\n  A A B\n  A B B",
        _PRINTED + 'colour = unknown(["a", "b"], per=groups)\ndef red(c):\n    return colour[c] == "a"\n',
        "{split-regions: 2}",
        parts=("groups", "outlines"),
        layers=("digit", "red"),
        answer=("groups",),
    ),
    Board("size: 2x3\nholes: r1c3", _SHADED, "shading", (*_SHADES, "holes", "border"), answer=("shading",)),
    Board("size: 1x4\nwrap: rows", _SHADED, "shading", _SHADES, room=1, answer=("shading",)),
    Board("size: 2x3\nwrap: both", _SHADED, "shading", _SHADES, answer=("shading",)),
    Board("size: 3x2\nwrap: columns", _PRINTED + "groups = split(grid)\n", parts=("groups",), answer=("groups",)),
    Board("size: 2x3\nwrap: rows", _PRINTED, "single-loop", ("loop", "loop"), answer=("loop",)),
    Board("size: 2x3\ntiling: hex", _SHADED, "shading", _SHADES, answer=("shading",)),
    Board("size: 2x2\ntiling: hex\nwrap: both", _SHADED, "shading", _SHADES, room=1, answer=("shading",)),
    Board("size: 2x2\ntiling: hex", _PRINTED + "groups = split(grid)\n", parts=("groups",), answer=("groups",)),
    Board("size: 2x3\ngrids: {a: r1c1 r2c2, b: r1c2 r2c3}", _SHADED, "shading", _SHADES, answer=("shading",)),
    Board("size: 1x4\ngrids: {a: r1c1 r1c2, b: r1c3 r1c3}\noutside: {r1c4: 0-2}", room=1),
    Board("size: 1x2", _PRINTED + "fence = path(over=corners)\n", cells=("fence", "fence"), answer=("fence",)),
    Board("size: 1x3", _PRINTED + "bridges = links(later, most=2)\n", cells=("bridges[r1c2]",), answer=("bridges",)),
    Board(
        "size: 2x3",
        _PRINTED + "loop = path([RIGHT, LEFT, (1, -1), (-1, 0)], closed=True)\n",
        cells=("loop",),
        answer=("loop",),
    ),
    Board("size: 2x3", _PRINTED, "shading", _SHADES, answer=("shading",)),
    Board("size: 1x3\ndigits: [1, 2, 5, 12]"),
    # Round a square, two neighbours can be joined without a link of their own.
    Board("size: 2x2", _PRINTED + "pipes = links()\n", parts=("areas(grid, pipes)",) * 2, answer=("pipes",)),
]
# Where the digits are all that is shared, one clue's compiled claims may be stamped on another.
_PLAIN_DIGITS = [
    Board("size: 1x3\ndigits: 1-3"),
    Board("size: 2x2\ndigits: 1-2"),
    Board("size: 1x3\ndigits: 0-2", "def value(c):\n    return digit[c] + col(c)\n"),
    Board("size: 1x4\ndigits: 1-2\nwrap: rows"),
    Board("size: 1x4\ngrids: {a: r1c1 r1c2, b: r1c3 r1c3}\noutside: {r1c4: 0-2}"),
]
# What some forms need, and is added to a program that mentions it.
_EXTRAS = {
    "later": "def later(c):\n    return grid[index(grid, c) + 1 :]\n",
    "spare": "usual = unknown([2], per=grid)\nspare = unknown([1], per=grid[:1], empty=True)\n",
}
# Among hexagons, these take the place of what has no meaning there.
_ON_HEXAGONS = {
    r"\b(UP|DOWN)\b": r"\1_LEFT",
    r"\b(DIAGONAL|KNIGHT)\b": "KING",
    r"\bmiddle\(": "mirrored(",
    r"\brectangle\(": "connected(",
    r"\bblocks\(": "edges * min(",
}
_ANSWERS = ["number", "numbers", "cells", "parts", "pairs", "cell", "pair", "test", "text"]
_SHOWN = [
    *[(kind, form) for kind in _ANSWERS for form in FORMS[kind]],
    *[(kind, f"{{formula:{kind}}}") for kind in ("number", "cell", "cells") for _ in range(6)],
    *[("test", "{rule}")] * 12,
]
_MOST_SHOWN = 8
_UNKNOWNS = [kind.removeprefix("new ") for kind in FORMS if kind.startswith("new ") for _ in FORMS[kind]]


def completed(define):
    """The definitions with the extras that they mention, indented for a file."""
    return indent(define + "".join(text for name, text in _EXTRAS.items() if name in define), "  ")


def _cells_of(board):
    height, width = map(int, re.search(r"(\d)x(\d)", board.head).groups())
    cells = [f"r{r}c{k}" for r in range(1, height + 1) for k in range(1, width + 1)]
    return [cell for cell in cells if f"holes: {cell}" not in board.head]


class Program(NamedTuple):
    text: str
    answer: tuple  # layers that its answer must have
    largest_hidden: int = 6  # a hidden number past this adds no solution


class Writer:
    """`pick(n)` gives a whole number below n."""

    def __init__(self, pick, board=None):
        self.pick, self.made, self.definitions = pick, 0, []
        self.board = board = board or self.choice(BOARDS)
        self.room = board.room
        self.cells = _cells_of(board)
        some = ["grid", f"[{self.cells[-1]}, {self.cells[0]}]", "rows[0]", "[]"]
        lists = [*board.cells, *board.cells] or ["[c for c in grid if digit[c] > 1]"]
        self.leaves = {
            "cmp": ["==", "!=", "<", "<=", ">", ">="],
            "small": ["1", "0", "2", "3"],
            "layer": list(board.layers),
            "cell": self.cells,
            "text": ['"a"'],
            "number": [*[f"digit[{cell}]" for cell in self.cells], "1", *[f"len({xs})" for xs in lists[:2]]],
            "test": [*[f"{c} in {lists[0]}" for c in self.cells], "True", "not printed_digits", "wrapped"],
            "cells": [*lists, *lists, *some],
            "numbers": [f"digit[{xs}]" for xs in (*lists, "grid")] + ["digits"],
            "pair": ["(1, 2)", f"({lists[0]}[1] and 1, digit[{self.cells[0]}])"],
            "pairs": [f"enumerate(digit[{lists[0]}])"],
            "parts": [*board.parts, *board.parts, f"areas({lists[0]})", f"areas({lists[-1]})", "rows", "columns"],
            "shape": [f"shape({lists[0]})"],
        }
        self.letters = {"S": lists[0], "T": lists[-1], "P": self.leaves["parts"][0]}
        self.letters |= {"A": self.cells[0], "Z": self.cells[-1]}

    def spelled(self, template, **more):
        """A specimen or a use, on this board."""
        letters = self.letters | more
        return re.sub(r"\b[STPAZX]\b", lambda letter: letters[letter[0]], template)

    def leaf(self, kind, scope):
        """A simple value. Where there are local names, most depend on one of the latest."""
        uses = [(name, use) for name, its_kind in scope[-2:] for use in USES.get((its_kind, kind), ())]
        if uses and self.pick(3):
            name, use = self.choice(uses)
            return self.spelled(use, X=name)
        if kind in SPECIMENS and self.pick(5) > 2:
            return self.spelled(self.choice(SPECIMENS[kind]))
        return self.choice(self.leaves[kind])

    def choice(self, options):
        return options[self.pick(len(options))]

    def fresh(self, stem):
        self.made += 1
        return f"{stem}{self.made}"

    def make(self, kind, depth, scope):
        """An expression of a type. `scope` holds the local names, each with its type."""
        own = [name for name, its_kind in scope if its_kind == kind]
        if own and self.pick(3):
            return self.choice(own[-3:])
        if kind.startswith(("formula:", "rule")):
            return self.called(kind.partition(":")[2], depth, scope, is_rule=kind.startswith("rule"))
        if kind in self.leaves and (kind not in FORMS or depth <= 0 or self.pick(2 if kind == "cell" else 5) == 0):
            return self.leaf(kind, scope)
        form = self.choice(FORMS[kind][: 4 if depth <= 0 and kind in ("there is", "move", "moves") else None])
        if depth < -2 and kind in ("index", "count", "key", "move"):
            form = FORMS[kind][0]
        return self.written(form, depth - (kind in self.leaves or "there" in kind), scope)

    def written(self, form, depth, scope):
        """The form, with an expression in each of its slots."""
        names = {letter: self.fresh(letter) for letter in VARIABLES if f"{{{letter}}}" in form}

        def filled(slot):
            inner, _, letters = slot[1].partition("+")
            known = (*scope, *[(names[letter], VARIABLES[letter]) for letter in letters])
            return names.get(inner) or self.make(inner, depth, known)

        return re.sub(r"\{([^}]+)\}", filled, form)

    def called(self, kind, depth, scope, is_rule):
        """A call of a new definition or, for a layer, its name."""
        name = self.fresh("f")
        if kind == "layer":
            self.definitions.append(f"def {name}(c):\n{self.block('number', depth, [('c', 'cell')])}")
            return name
        if kind == "onward":
            self.definitions.append(f"def {name}(c):\n{self.block('cells', depth, [('c', 'cell')], levels=0)}")
            return name
        if kind.startswith("late "):
            body = "v = S\nif len(v) {cmp} {small}:\n    return {KIND}\nreturn {late KIND}\n"
            body = self.written(body.replace("KIND", kind.removeprefix("late ")), 0, ())
            self.definitions.append(f"def {name}():\n{indent(self.spelled(body), '    ')}")
            return f"{name}()"
        takes = self.choice(["cells", "number", "cell", "pair", "parts"])
        default = f"={self.make('number', 0, ())}" if self.pick(3) == 2 else ""
        inner = [("x", takes), ("y", "number")]
        body = self.block(None if is_rule else kind, depth, inner, may_choose=is_rule and kind == "there is")
        self.definitions.append(f"def {name}(x, y{default}):\n{body}")
        first = self.make(takes, depth - 1, scope)

        def call(first):
            second = "" if default else self.choice([", ", ", y="]) + self.make("number", depth - 1, scope)
            return f"{name}({first}{second})"

        if kind not in self.leaves or self.pick(2) == 0:
            return call(first)
        # Two calls that share some arguments, so that the second must not be taken for the first.
        other = first if self.pick(3) < 2 else self.make(takes, depth - 1, scope)
        return f"({call(first)} if {self.make('test', 0, scope)} else {call(other)})"

    def block(self, returns, depth, scope, may_choose=False, levels=2):
        """The statements of a formula that gives that type or, with None, of a rule."""
        scope, lines = list(scope), []
        for _ in range(self.pick(3) if levels else 0):
            lines.append(self.statement(returns, depth, scope, may_choose, levels))
        if returns:
            lines.append(f"return {self.make(returns, depth, scope)}" if levels < 2 or self.pick(5) < 4 else "pass")
            if "return" not in "".join(lines):
                lines.append(f"if {self.make('test', 0, scope)}:\n    return {self.make(returns, depth, scope)}")
        else:
            claim = "there is" if may_choose and self.takes_room() else "test"
            lines.append(f"assert {self.make(claim, depth, scope)}")
        return indent("\n".join(line.rstrip("\n") for line in lines), "    ") + "\n"

    def takes_room(self):
        if self.room and self.pick(4):
            self.room -= 1
            return True
        return False

    def statement(self, returns, depth, scope, may_choose, levels):
        def inner(*names):
            return self.block(returns, depth - 1, [*scope, *names], may_choose, levels - 1)

        def made(kind):
            return self.make(kind, depth - 1, scope)

        name, other, form = self.fresh("a"), self.fresh("b"), self.pick(8)
        kind = self.choice(["number", "cells", "cell", "parts", "numbers"])
        if form < 2:
            if may_choose and self.takes_room():
                kind = self.choice(_UNKNOWNS)
                line = f"{name} = {made(f'new {kind}')}"
            else:
                line = f"{name} = {made(kind)}"
            scope += [(name, kind)] * 2
        elif form == 2:
            line = f"{name}, {other} = {made('pair')}"
            scope += [(name, "number"), (other, "number")]
        elif form == 3:
            line = f"if {made('test')}:\n{inner()}" + (f"else:\n{inner()}" if self.pick(2) else "")
        elif form == 4:
            line = f"if {made('test')}:\n    {name} = {made(kind)}"
            line += f"\nelif {made('test')}:\n    {name} = {made(kind)}" if self.pick(2) else ""
            scope.append((name, kind))
        elif form == 5 and not returns:
            line = self.called("", depth - 1, scope, is_rule=True)
        else:
            member, whole = self.choice([("cell", "cells"), ("cells", "parts"), ("number", "numbers")])
            line = f"for {name} in {made(whole)}:\n{inner((name, member))}"
        return line

    def clue(self, scope):
        """A rule with parameters, and its entry."""
        name, form = self.fresh("clue"), self.pick(5)
        if form == 0:
            body = self.block(None, 1, [*scope, ("c", "cell"), (f"clued({name})", "cells")], levels=1)
            entry = f"{{{name}: {self.choice(self.cells)}, all-given: {self.choice(['true', 'false'])}}}"
            self.definitions.append(f"def {name}(c: Cell):\n{body}")
        elif form == 1:
            self.definitions.append(f"def {name}(e: Edge):\n{self.block(None, 1, [*scope, ('e', 'cells')], levels=0)}")
            entry = f"{{{name}: {self.cells[1]} {self.cells[0]}, all-given: true}}"
        elif form == 2:
            body = self.block(None, 1, [*scope, ("xs", "cells"), ("n", "number")], levels=1)
            self.definitions.append(f"def {name}(xs: Cells, n: int):\n    assert n < 4\n{body}")
            named = [xs for xs in self.board.cells if xs.isidentifier() and xs != "holes"]
            place = self.choice([" ".join(self.cells[:2]), *named])
            number = self.choice(["2", "1-2", "'?'", "'>1'"])
            entry = f"{{{name}: {{xs: {place}, n: {number}}}}}"
        elif form == 3:
            self.definitions.append(
                f"def {name}(c: Cell):\n    return {self.make('test', 1, [*scope, ('c', 'cell')])}\n"
            )
            entry = f"{{{name}: {self.choice(self.cells)}}}"
        else:
            return "anti-king" if self.board.head.startswith("size: 1") else "{odd: r1c1}"
        return entry

    def program(self):
        styles = [*[self.of_claims] * 8, *[self.of_values] * 8, *[self.of_clues] * 3, self.of_a_hidden_number]
        return self.choice(styles)()

    def of_clues(self):
        """One rule with several clues, which may be changed, or all that there are."""
        self.board = self.choice(_PLAIN_DIGITS)
        cells = _cells_of(self.board)
        sides = [f"{a} {b}" for one in pairwise(cells) for a, b in (one, one[::-1]) if a[:2] == b[:2]]
        lines = [" ".join(line) for line in permutations(cells, 2 + self.pick(2))]
        kind, places = self.choice([("Line", lines), ("Edge", sides), ("Line", lines), ("Cell", cells)])
        start = "def tried(c: Cell):\n    xs = [c] + near(c)\n" if kind == "Cell" else f"def tried(xs: {kind}):\n"
        claim = self.choice(["{of xs}", "{of xs} or {of xs}", "not ({of xs} and {of xs})"])
        self.definitions.append(f"{start}    assert {self.written(claim, 0, ())}\n")
        clues = ", ".join(dict.fromkeys(self.choice(places) for _ in range(2 + self.pick(2))))
        change = self.choice(["", "", "", "lying ", "displaced " if kind == "Cell" else "reversible "])
        all_given = ", all-given: true" if kind != "Line" and not change and self.pick(3) else ""
        self.definitions.append("def first():\n    assert digit[r1c1] < 9\n")  # stamping starts once there are digits
        return self.file("", ["first"], ["digits"], stated=True, last=f"{{{change}tried: [{clues}]{all_given}}}")

    def of_values(self):
        """Several values in the answer. A claim can hide a slip in one of its parts, but these are seen whole."""
        names, scope = {}, []
        if self.takes_room():
            kind = self.choice(_UNKNOWNS)
            names["own"], scope = self.make(f"new {kind}", 1, ()), [("own", kind)]
        shown = [self.shown(scope) for _ in range(3 if scope else _MOST_SHOWN)]
        # With the order of a path in the answer, each of its directions and starts is a solution of its own.
        shown += [self.spelled("S + []")] * self.pick(2)
        names |= {f"shown{number}": value for number, value in enumerate(shown) if value}
        top = "".join(f"{name} = {value}\n" for name, value in names.items())
        self.definitions.append("def tried():\n    assert True\n")
        return self.file(top, [], [*self.board.answer, *names] or ["digits"], stated=True)

    def shown(self, scope):
        """An expression, or now and then none, so that a failure can shrink to one."""
        if not self.pick(12):
            return None
        kind, form = self.choice(_SHOWN)
        depth = int(self.pick(4) == 3 or form.startswith(("{formula", "{rule")))
        text = self.written(form.replace("{cmp}", "<=>"), depth, scope)
        if "<=>" in text:  # a comparison is shown in each of its six senses
            return f"[{', '.join(text.replace('<=>', how) for how in self.leaves['cmp'])}]"
        return f"{text} + []" if kind == "cells" and self.pick(2) else text

    def of_a_hidden_number(self):
        self.board = BOARDS[0]  # it has the few fillings and small digits that these claims are written for
        claims = [self.choice(["", "", "not "]) + f"({self.make('of n', 0, ())})" for _ in range(1 + self.pick(3))]
        body = self.choice(["\n    assert ", " and ", " or "]).join(claims)
        self.definitions.append(f"def tried(c: Cell, n: int):\n    assert {body}\n")
        entry = f"{{tried: {{r1c1: '{self.choice(['?', '>3', '>30'])}'}}}}"
        return self.file("", [], ["digits"], stated=True, last=entry)._replace(largest_hidden=110)

    def of_claims(self):
        """Rules that are asserted or negated, perhaps with unknowns of their own, a clue, and a value in the answer."""
        board, scope, top, entries = self.board, [], "", []
        answer, stated = list(board.answer), False
        if self.pick(2) and self.takes_room():
            kind = self.choice(_UNKNOWNS)
            made = self.make(f"new {kind}", 1, ())
            if self.pick(2):
                top += f"def maker():\n    global own\n    own = {made}\n"
                entries.append("maker")
            else:
                top += f"own = {made}\n"
            scope += [("own", kind)] * 2
            answer.append("own")
        shown = self.pick(5) < 2
        if shown:
            top += f"shown = {self.make(self.choice(_ANSWERS), 2 + self.pick(2), scope)}\n"
            answer, stated = [*answer[self.pick(4) == 3 :], "shown"], True
        negated = self.pick(3) == 2
        body = "    assert True\n" if shown and self.pick(3) < 2 else self.block(None, 2, scope, may_choose=not negated)
        self.definitions.append(f"def claimed():\n{body}")
        self.definitions.append("def tried():\n    " + ("assert not claimed()\n" if negated else "claimed()\n"))
        entries += [self.clue(scope)] if self.pick(4) == 3 else []
        return self.file(top, entries, answer, stated)

    def file(self, top, entries, answer, stated, last="tried"):
        board = self.board
        define = completed(board.define + top + "".join(self.definitions))
        for pattern, instead in _ON_HEXAGONS.items() if "hex" in board.head else ():
            define = re.sub(pattern, instead, define)
        if "grids" in board.head and last == "tried":
            last = self.choice(["tried", "{tried: , in: b}", "{tried: , in: [a, b]}"])
        rules = ", ".join(filter(None, [board.rules, *entries, last]))
        text = f"{board.head}\ndefine: |\n{define}rules: [{rules}]\n"
        if stated or not board.define:  # the digits are a layer only once something reads them
            text += f"answer: [{', '.join(answer)}]\n"
        return Program(text, tuple(answer))
