"""The table of words: every function and name that a definition starts with."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gridwright.compile.grid_words import GRID_WORDS
from gridwright.compile.list_words import LIST_WORDS
from gridwright.compile.values import partitions, unknowns
from gridwright.compile.values.comparing import without
from gridwright.compile.values.lists import filtered
from gridwright.errors import PuzzleError
from gridwright.grid import cells
from gridwright.ir.logic import defined
from gridwright.ir.nodes import Value
from gridwright.language.word import Word

if TYPE_CHECKING:
    from gridwright.language.scope import Scope


class Name(NamedTuple):
    """A built-in name. A `shared` one may be declared by a rule instead, and this is what it means otherwise."""

    usage: str
    meaning: str
    value: Callable[[Scope], Value]
    shared: bool = False

    @property
    def name(self) -> str:
        return self.usage.partition("[")[0]


def _missing(name: str, *rules: str) -> Callable[[Scope], Value]:
    def refuse(scope: Scope) -> Value:
        advice = f"Add a rule that has them, such as {' or '.join(map(repr, rules))}."
        raise PuzzleError(f"This needs '{name}', which no rule of the puzzle declares.", suggestion=advice)

    return refuse


def _digit(scope: Scope) -> Value:
    return unknowns.layer(scope.shared("digits"), scope.grid.cells, lambda test, words: None)


def _other_shade(name: str, other: str) -> Callable[[Scope], Value]:
    def complement(scope: Scope) -> Value:
        if not scope.is_declared(other):
            return _missing(name, "shading", "cave", "yin-yang")(scope)
        return without(scope.grid.cells, scope.shared(other))

    return complement


def _outlines(scope: Scope) -> Value:
    return partitions.fixed(scope.setting.outlines)


def _boxes(scope: Scope) -> Value:
    if scope.is_declared("regions") or scope.setting.outlines:
        return scope.shared("regions")
    return _missing("boxes", "sudoku", "deconstruction", "chaos-construction")(scope)


def _regions(scope: Scope) -> Value:
    if scope.setting.outlines:
        return scope.shared("outlines")
    if scope.is_declared("boxes"):
        return scope.shared("boxes")
    advice = "Give the file a grid of 'regions', or add a rule such as 'sudoku' or 'chaos-construction'."
    raise PuzzleError("This needs 'regions', and the puzzle has none.", suggestion=advice)


def _constant(value: Value) -> Callable[[Scope], Value]:
    return lambda scope: value


_NAMES = (
    Name("grid", "All cells, in reading order. One can be named too: r1c2.", lambda scope: scope.grid.cells),
    Name("border", "The cells on the grid's edge.", lambda scope: scope.grid.border),
    Name("rows", "The rows, each a list of cells.", lambda scope: scope.grid.rows),
    Name("columns", "The columns.", lambda scope: scope.grid.columns),
    Name("edges", "Every two cells that share a side.", lambda scope: scope.grid.edges),
    Name("holes", "The file's holes, which are not in the grid.", lambda scope: tuple(sorted(scope.grid.holes))),
    Name("outlines", "The regions drawn in the file.", _outlines),
    Name("blank", "An empty cell's digit, or any result that does not exist. Ask 'x is blank'.", _constant(None)),
    Name("ORTHOGONAL", "The four moves across a side.", _constant(cells.ORTHOGONAL)),
    Name("DIAGONAL", "The four moves across a corner.", _constant(cells.DIAGONAL)),
    Name("KING", "All eight.", _constant(cells.KING)),
    Name("KNIGHT", "A chess knight's moves.", _constant(cells.KNIGHT)),
    Name("UP", "The move (-1, 0).", _constant((-1, 0))),
    Name("DOWN", "The move (1, 0).", _constant((1, 0))),
    Name("LEFT", "The move (0, -1).", _constant((0, -1))),
    Name("RIGHT", "The move (0, 1).", _constant((0, 1))),
    Name("digits", "The digits in use: the file's, else 1 to the longest side.", lambda s: s.usual_digits, shared=True),
    Name("digit[c]", "A cell's digit; digit[S] lists those of several cells.", _digit, shared=True),
    Name("value[c]", "The digit, unless the file has a 'def value(c)'.", lambda s: s.shared("digit"), shared=True),
    Name(
        "filled",
        "The cells that hold a digit.",
        lambda scope: filtered(scope.grid.cells, lambda c: defined(scope.layer("digit")[c])),
        shared=True,
    ),
    Name("shaded", "The shaded cells.", _other_shade("shaded", "unshaded"), shared=True),
    Name("unshaded", "The other cells.", _other_shade("unshaded", "shaded"), shared=True),
    Name("loop", "The cells of the loop, in order.", _missing("loop", "single-loop"), shared=True),
    Name("boxes", "The boxes; boxes[c] is the one that holds a cell.", _boxes, shared=True),
    Name("regions", "The regions that the solver finds, else the file's, else the boxes.", _regions, shared=True),
    Name("groups", "The parts that the solver divides into.", _missing("groups", "split-regions"), shared=True),
    Name("colour[c]", "A cell's colour.", _missing("colour", "one-of-each-colour"), shared=True),
)

NAMES: dict[str, Name] = {entry.name: entry for entry in _NAMES}
WORDS: dict[str, Word] = {word.name: word for word in (*LIST_WORDS, *GRID_WORDS)}


def reference() -> list[dict[str, str]]:
    """The name, usage and meaning of every built-in name and word."""
    found: list[Name | Word] = [*NAMES.values(), *WORDS.values()]
    return [{"name": entry.name, "usage": entry.usage, "meaning": entry.meaning} for entry in found]
