"""The kinds of clue that a new puzzle may get, and the pieces that are placed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.language.analysis import is_optional, is_place
from gridwright.language.clue import Argument, Clue
from gridwright.language.rule import Parameter, Rule, Type
from gridwright.puzzle.entries import cells_of, make_clue

Call: TypeAlias = Mapping[str, Any]
"""Arguments by parameter."""

POINTS = ("Cell", "Edge", "Corner", "Outside", "Vertex", "Point")
GIVENS, REGIONS = "givens", "regions"
_GIVEN = (Parameter("cell", Type("Cell")), Parameter("value", Type("int")))


class ListArgument(NamedTuple):
    """The list argument of a standing rule that gathers a kind's pieces."""

    entry: int
    parameter: str


@dataclass(frozen=True, eq=False)
class Kind:
    """One kind of clue: the calls of a rule, the givens, the cells of a mark, or the items of a list argument.

    Its first parameter says where a piece stands. `spot` is that parameter's type, or `Strokes` for one long line, or
    `Copy` where only moving a sample about gives a sensible place.
    """

    name: str
    spot: str
    parameters: tuple[Parameter, ...]
    samples: tuple[Call, ...] = ()
    rule: Rule | None = None  # for items, the rule without its declarations
    entry: int | None = None  # where it stood under `rules`
    listed_in: ListArgument | None = None
    around: tuple[tuple[str, Argument], ...] = ()  # the other arguments of an item's rule
    mark: bool = False  # its pieces are bare cells, which other rules give a meaning
    absence_matters: bool = False  # claims depend on where its pieces are, so deleting is not switching off
    complete: bool = False  # every place that can have a piece has one
    all_given: bool = False
    density: float = 0.0  # pieces per cell in the input
    within: str | None = None  # the mark on which, or REGIONS for the corners in which, all its samples stand
    stays: bool = False  # the input's pieces are kept unless the kind is named
    layer: str | None = None  # that its pieces are givens of
    grids: tuple[str, ...] = ()  # those that its clues are kept to

    @classmethod
    def givens(cls, layer: str, values: Mapping[Cell, int | str], grid: Grid) -> Kind:
        """The givens of a layer, with those of the input as samples."""
        samples = tuple({"cell": cell, "value": values[cell]} for cell in sorted(values))
        name = GIVENS if layer == "digits" else f"{layer.lower().replace('_', '-')}-{GIVENS}"
        return cls(name, "Cell", _GIVEN, samples, density=len(samples) / len(grid.cells), layer=layer)

    @property
    def is_givens(self) -> bool:
        return self.layer is not None

    @property
    def is_shape(self) -> bool:
        return self.spot not in POINTS

    @property
    def is_layout(self) -> bool:
        """Whether the input's pieces belong to the ruleset, so that they stay unless they are drawn anew."""
        return (self.mark or self.spot == "Strokes") and bool(self.samples)

    @property
    def in_frame(self) -> bool:
        """Whether its pieces must be read together with the standing rules."""
        return self.absence_matters or self.all_given or self.spot == "Strokes"

    @property
    def is_addable(self) -> bool:
        """Whether pieces can be added one by one, with the path so far left as it is."""
        return not self.in_frame and not (self.complete and self.is_givens)

    @cached_property
    def read(self) -> Parameter | None:
        """The parameter whose argument is read from the solution. Any others are copied from a sample."""
        wanted = [
            p
            for p in self.parameters[1:]
            if p.type.kind in ("int", "str", "list", "any")
            and not is_place(p.type)
            and (not p.default or (is_optional(p) and (not self.samples or any(p.name in s for s in self.samples))))
        ]
        return max(reversed(wanted), key=lambda p: p.type.kind == "int", default=None)


class Piece(NamedTuple):
    """One clue of a draft."""

    kind: Kind
    arguments: tuple[tuple[str, Any], ...]

    @property
    def place(self) -> Any:
        return self.arguments[0][1]

    def cells(self, grid: Grid) -> Cells:
        """The cells that it stands in or looks at. For a point on the grid's lines, those that touch it."""
        places = cells_of(tuple(value for _, value in self.arguments), grid)
        return tuple(cell for place in places for cell in (grid.cells_around(place) if place.is_point else (place,)))

    def reading(self, value: Argument) -> Piece:
        """This piece with another value to read."""
        assert self.kind.read
        return piece_of(self.kind, {**dict(self.arguments), self.kind.read.name: value})

    @property
    def item(self) -> Any:
        """This piece as a member of a list argument."""
        return tuple(value for _, value in self.arguments) if self.arguments[1:] else self.place

    def clue(self, grid: Grid) -> Clue:
        kind = self.kind
        if kind.layer == "digits":
            return Clue(GIVENS, {"digit": self.arguments[1][1]}, (self.place,))
        if kind.rule is None:
            return Clue("given", {"layer": kind.layer, "is": self.arguments[1][1]}, (self.place,))
        arguments = (
            {**dict(kind.around), kind.listed_in.parameter: (self.item,)} if kind.listed_in else dict(self.arguments)
        )
        return make_clue(kind.rule, arguments, grid, grids=kind.grids)


def piece_of(kind: Kind, call: Call) -> Piece:
    return Piece(kind, tuple((p.name, call[p.name]) for p in kind.parameters if p.name in call))


Orbit: TypeAlias = tuple[Piece, ...]
"""Pieces that come and go together, so that the puzzle stays symmetric."""
