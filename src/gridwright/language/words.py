"""The table of words: every function and name that a definition starts with.

`reference/words.py` says what each word means, and the `_words.py` files of `compile` how it becomes claims.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwright.errors import PuzzleError
from gridwright.language import catalogue
from gridwright.language import word_types as types
from gridwright.language.rule import Given, Rule
from gridwright.language.value_types import (
    BLANK,
    CELL,
    CELLS,
    MOVE,
    NUMBER,
    PARTS,
    SOLUTION,
    TEST,
    TEXT,
    ValueType,
    depending,
    layer_of,
    list_of,
    pair_of,
)
from gridwright.language.word_types import gives


@dataclass(frozen=True, eq=False)
class Word:
    """A built-in function. `usage` names its parameters, which says what they take; those with `=` may be left out."""

    usage: str
    meaning: str
    result: types.Result
    is_test: bool = False  # a blank argument then gives False, not blank
    makes_unknown: bool = False
    only_squares: bool = False

    @cached_property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    @property
    def needs_witness(self) -> bool:
        """Whether a filled grid alone does not give its value."""
        return self.makes_unknown or self.name == "possible"

    @cached_property
    def _parameters(self) -> tuple[list[str], int, bool]:
        """Their names, how many are needed, and whether the first may be repeated."""
        written = [part.strip() for part in self.usage[self.usage.index("(") + 1 : -1].split(",")]
        listed = [part for part in written if part != "..."]
        return [part.partition("=")[0] for part in listed], sum("=" not in part for part in listed), "..." in written

    @property
    def parameters(self) -> list[str]:
        return self._parameters[0]

    def bind(self, arguments: Sequence[Given], by_name: Mapping[str, Given]) -> tuple[list[tuple[str, Given]], int]:
        """Each argument after its parameter's name, and how many come first because they are needed.

        >>> WORDS["near"].bind(["c", "m"], {})
        ([('from', 'c'), ('moves', 'm')], 1)
        """
        names, needed, repeats = self._parameters
        if not by_name and not repeats and needed <= len(arguments) <= len(names):
            return list(zip(names, arguments, strict=False)), needed
        if not repeats and len(arguments) > len(names):
            advice = ". Put them in square brackets, as one list" if names in (["xs"], ["numbers"]) else ""
            raise self.misused(f"takes at most {len(names)}, but is given {len(arguments)}{advice}")
        given = {} if repeats else dict(zip(names, arguments, strict=False))
        for name, value in by_name.items():
            if name in given or name not in names[repeats:]:
                raise self.misused(f"is given '{name}' twice" if name in given else f"has no '{name}'")
            given[name] = value
        if missing := [name for name in names[:needed] if name not in given and not (repeats and arguments)]:
            raise self.misused(f"needs '{missing[0]}'")
        first = [(names[0], x) for x in arguments] if repeats else [(name, given.pop(name)) for name in names[:needed]]
        return [*first, *given.items()], len(first)

    def misused(self, how: str) -> PuzzleError:
        return PuzzleError(f"'{self.name}' {how}.", suggestion=f"Write {self.usage}.")


class Name(NamedTuple):
    """A built-in name. A rule may declare a `shared` one, and `type` then gives way to that of its value."""

    usage: str
    meaning: str
    type: ValueType
    shared: bool = False

    @property
    def name(self) -> str:
        return self.usage.partition("[")[0]


_FOUND_CELLS = depending(CELLS, SOLUTION)
_DIGITS = layer_of(depending(NUMBER, SOLUTION))
_NAMES = (
    Name("grid", "All cells, in reading order. One can be named too: r1c2.", CELLS),
    Name("border", "The cells on the grid's edge. A torus has none.", CELLS),
    Name("rows", "The rows, each a list of cells, or a ring where its ends touch.", PARTS),
    Name("columns", "The columns. Among hexagons, the lines that slant to the right, then those to the left.", PARTS),
    Name("edges", "Every two cells that share a side.", list_of(pair_of((CELL, CELL)))),
    Name("corners", "Every point where lines of the grid meet, such as r1.5c2.5. Lines can run through them.", CELLS),
    Name("grids", "The cells of each of the file's grids. If it names none, there is one.", PARTS),
    Name("wrapped", "Whether the board wraps round.", TEST),
    Name("holes", "The file's holes, which are not in the grid.", CELLS),
    Name("outlines", "The regions drawn in the file.", PARTS),
    Name("blank", "An empty cell's digit, or any result that does not exist. Ask 'x is blank'.", BLANK),
    Name("printed_digits", "Whether @answer leaves the digits out, so that they are only clues, as in Hitori.", TEST),
    Name("ORTHOGONAL", "The moves across a side: four, or six among hexagons.", list_of(MOVE)),
    Name("DIAGONAL", "The four moves across a corner.", list_of(MOVE)),
    Name("KING", "The moves to every cell that touches.", list_of(MOVE)),
    Name("KNIGHT", "A chess knight's moves.", list_of(MOVE)),
    Name("CLOCKWISE", "The moves of KING, clockwise from the top.", list_of(MOVE)),
    Name("UP", "The move (-1, 0).", MOVE),
    Name("DOWN", "The move (1, 0).", MOVE),
    Name("LEFT", "The move (0, -1).", MOVE),
    Name("RIGHT", "The move (0, 1).", MOVE),
    Name("UP_LEFT", "The move (-1, -1), or to the hexagon that lies that way.", MOVE),
    Name("UP_RIGHT", "The move (-1, 1), or to the hexagon that lies that way.", MOVE),
    Name("DOWN_LEFT", "The move (1, -1), or to the hexagon that lies that way.", MOVE),
    Name("DOWN_RIGHT", "The move (1, 1), or to the hexagon that lies that way.", MOVE),
    Name("digits", "The digits in use: the file's, else 1 to the longest side.", list_of(NUMBER), shared=True),
    Name("digit[c]", "A cell's digit; digit[S] lists those of several cells.", _DIGITS, shared=True),
    Name("value[c]", "The digit, unless the file has a 'def value(c)'.", _DIGITS, shared=True),
    Name("filled", "The cells that hold a digit.", _FOUND_CELLS, shared=True),
    Name("shaded", "The shaded cells.", _FOUND_CELLS, shared=True),
    Name("unshaded", "The other cells.", _FOUND_CELLS, shared=True),
    Name("loop", "The cells of the loop, in order.", _FOUND_CELLS, shared=True),
    Name("boxes", "The boxes; boxes[c] is the one that holds a cell.", PARTS, shared=True),
    Name("regions", "The regions that the solver finds, else the file's, else the boxes.", PARTS, shared=True),
    Name("groups", "The parts that the solver divides into.", PARTS, shared=True),
    Name("colour[c]", "A cell's colour.", layer_of(BLANK), shared=True),
)

_WORDS = (
    Word("len(xs)", "How many members the list has.", types.length),
    Word("sum(numbers)", "Their total: 0 for none. A test counts as 1 or 0.", gives(NUMBER)),
    Word("product(numbers)", "Their product: 1 for none.", gives(NUMBER)),
    Word("min(x, ..., key=None)", "The smallest of a list, or of several values.", types.extreme),
    Word("max(x, ..., key=None)", "The largest of a list, or of several values.", types.extreme),
    Word("abs(number)", "The number without its sign.", gives(NUMBER)),
    Word("all(xs)", "Whether every member is true. True of [].", types.every_or_some, is_test=True),
    Word("any(xs)", "Whether some member is true.", types.every_or_some, is_test=True),
    Word(
        "range(number, ...)",
        "range(stop), or range(start, stop, step): the numbers short of stop.",
        types.numbers_up_to,
    ),
    Word("zip(xs, ...)", "The first members together, then the second, as far as all go.", types.zipped),
    Word("enumerate(xs, start=0)", "Each member's position, and the member.", types.enumerated),
    Word("reversed(xs)", "The list from its other end.", types.same_members),
    Word(
        "sorted(xs, key=None, reverse=False)",
        "The list in rising order; a key is a layer, word or formula.",
        types.in_order,
    ),
    Word(
        "set(xs)",
        "The list without repeats. Two sets compare as in Python: by members, and < for subsets.",
        types.as_set,
    ),
    Word("list(xs)", "The members of a set or a pair, as a list.", types.same_members),
    Word(
        "ring(xs)",
        "A line that ends where it starts as a ring, with that member once. Any other list stays as it is.",
        types.ring,
    ),
    Word(
        "possible(numbers)",
        "A known list, in rising order, that has every value that these could take, and perhaps more.",
        types.possible,
    ),
    Word("index(xs, x)", "The first position of x, from 0; blank if it is not there.", types.index),
    Word("distinct(xs)", "Whether no two members are equal. True of [].", types.members_compared, is_test=True),
    Word("same(xs)", "Whether all members are equal. True of [].", types.members_compared, is_test=True),
    Word(
        "consecutive(numbers)",
        "Whether, in some order, each is one more than the last. True of [].",
        gives(TEST),
        is_test=True,
    ),
    Word("steps(xs, n=2)", "Each n successive members, round a ring too.", types.steps),
    Word("pairs(xs)", "Each two members, the earlier first.", types.pairs),
    Word(
        "accepts(xs, rules, starts, ends)",
        "Whether an automaton can read the list from a start state to an end state. "
        "Each rule is (state, value or list of values, next state).",
        types.accepts,
        is_test=True,
    ),
    Word("row(c)", "The cell's row, from 1.", gives(NUMBER)),
    Word("col(c)", "The cell's column, from 1.", gives(NUMBER)),
    Word("cell(r, k)", "The cell in row r and column k; blank off the grid.", gives(CELL)),
    Word("around(c)", "The cells that touch a point. For a cell, that is itself.", gives(CELLS)),
    Word("corners_of(c)", "The ring of a cell's corners, clockwise from the top left.", gives(CELLS)),
    Word("middle(a, b)", "The cell or point half way between two others, or blank.", gives(CELL), only_squares=True),
    Word("mirrored(c, a)", "The place opposite c, when the grid is turned half round about a; or blank.", gives(CELL)),
    Word("blocks(h, w)", "Every window of h rows and w columns.", types.blocks, only_squares=True),
    Word("ray(c, move)", "The cells beyond c in one direction, to the grid's edge.", gives(CELLS)),
    Word(
        "near(from, moves=ORTHOGONAL)",
        "The cells one move from a cell or a list of cells, outside it.",
        gives(CELLS),
    ),
    Word(
        "sight(c, S, moves=ORTHOGONAL)",
        "The cell, then each straight ray from it for as long as it stays in S.",
        gives(CELLS),
    ),
    Word(
        "runs(xs, key)",
        "The longest stretches with one key[c], or all in or all out of a list of cells; round a ring too. "
        "A blank key is in none.",
        types.runs,
    ),
    Word(
        "areas(S, moves=ORTHOGONAL, key=None)",
        "The connected parts of S; with a key, those with one key[c].",
        types.areas,
    ),
    Word(
        "segments(S, lists)",
        "The parts into which a line falls when it is cut between any two cells that are in one of the lists.",
        types.areas_of_a_line,
    ),
    Word("connected(S, moves=ORTHOGONAL)", "Whether S has at most one part.", gives(TEST), is_test=True),
    Word(
        "shape(xs)",
        "The shape of a list of cells or offsets. Shapes are equal when congruent, mirrored or turned.",
        types.shape,
    ),
    Word("letters(text)", "The characters of a text, as a list.", gives(list_of(TEXT))),
    Word(
        "polyomino(text)",
        "The offsets of a shape: a pentomino's letter, one of I4, L4, O4, S4 and T4, the length of a bar, or rows such "
        "as 'xx./.xx'.",
        gives(list_of(MOVE)),
        only_squares=True,
    ),
    Word("rectangle(S)", "Whether the cells fill a rectangle.", gives(TEST), is_test=True, only_squares=True),
    Word("placements(offsets, S)", "Every way to lay a shape within S, turned or mirrored.", gives(PARTS)),
    Word(
        "joined(P, a, b)",
        "Whether two cells are in one part of P, or follow each other on a line P.",
        gives(TEST),
        is_test=True,
    ),
    Word(
        "usual_boxes(n=None)",
        "The squarest boxes of n cells that tile each grid, wide before tall, if any do. By default n is its side.",
        gives(PARTS),
    ),
    Word("clued(rule)", "The places where the rule has a clue.", gives(CELLS)),
    Word("digit_range(n)", "The file's digits if it gives them, else 1 to n.", gives(list_of(NUMBER))),
    Word(
        "stacked(first, second)",
        "A layer with up to two values in a cell. One cell gives the first; a list of cells gives both.",
        types.stacked,
    ),
    Word(
        "unknown(values, per=None, empty=False)",
        "A hidden value. With per, a layer: one for each cell of a list or each part of a partition, and blank "
        "elsewhere. With empty, it may be blank.",
        types.unknown,
        makes_unknown=True,
    ),
    Word(
        "split(whole, moves=ORTHOGONAL, size=None, most=None, parts=None, connected=True)",
        "A list of cells, or each of several, cut by the solver into connected parts: of one size, of at most some "
        "size, or so many.",
        types.split,
        makes_unknown=True,
    ),
    Word(
        "choose(lists)",
        "Some of the lists of cells, picked by the solver so that none overlap. Each keeps its own order.",
        types.choose,
        makes_unknown=True,
    ),
    Word(
        "path(moves=ORTHOGONAL, closed=False, over=grid)",
        "The cells of a path that the solver draws, in order. A closed one is a ring. Over corners, it runs on the "
        "grid's lines.",
        types.path,
        makes_unknown=True,
    ),
    Word(
        "links(moves=ORTHOGONAL, over=grid, most=1)",
        "Lines that the solver draws between places one move apart, up to so many side by side. The result is a "
        "layer: for each place, those that it is linked to, once for each line.",
        types.links,
        makes_unknown=True,
    ),
)

NAMES: dict[str, Name] = {entry.name: entry for entry in _NAMES}
WORDS: dict[str, Word] = {word.name: word for word in _WORDS}


def reference() -> list[dict[str, str]]:
    """The name, usage and meaning of every built-in name, word and formula."""
    found: list[Name | Word] = [*NAMES.values(), *WORDS.values()]
    described = [(entry.name, entry.usage, entry.meaning) for entry in found]
    described += [(rule.tree.name, usage_of(rule), rule.text) for rule in catalogue.formulas()]
    return [{"name": name, "usage": usage, "meaning": meaning} for name, usage, meaning in described]


def usage_of(formula: Rule) -> str:
    return f"{formula.tree.name}({', '.join(parameter.name for parameter in formula.parameters)})"
