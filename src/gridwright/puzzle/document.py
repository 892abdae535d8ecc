"""A puzzle as it is typed: plain data, which every reader makes and every writer takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from gridwright.errors import NOWHERE, Notice, Place
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.language.source import Source

Data: TypeAlias = "str | int | bool | Sequence[Data] | Mapping[str, Data] | None"
"""A rule's arguments, shaped as in the file. The rule's parameter types say what each text means."""

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

LayerRows: TypeAlias = Mapping[str, Sequence[str]]
"""A solution or an attempt as text: each layer's rows, with tokens separated by spaces."""


class Typed(str):
    """Text that remembers where it stands in the file."""

    place: Place = NOWHERE


def typed(text: str, place: Place) -> Typed:
    located = Typed(text)
    located.place = place
    return located


def place_of(data: Data, otherwise: Place = NOWHERE) -> Place:
    """Where the first text in `data` was typed."""
    if isinstance(data, Typed):
        return data.place
    if isinstance(data, Mapping | list | tuple) and data:
        return place_of(next(iter(data)), otherwise)
    return otherwise


class Entry(NamedTuple):
    """One item under `rules`. It may make several clues."""

    rule: str
    arguments: Data = None
    all_given: bool = False
    place: Place = NOWHERE
    grids: tuple[str, ...] = ()  # those under `in`, to which it is kept


SIDES = "outline sides"
"""The layer of a fact which says whether the outline of a shading runs between its cell and the cell in its token."""


class Fact(NamedTuple):
    """A cell has this token in a layer or, when `holds` is false, has not."""

    layer: str
    cell: Cell
    token: str
    holds: bool = True

    def as_json(self) -> dict[str, str]:
        return {"layer": self.layer, "cell": str(self.cell), "is" if self.holds else "not": self.token}


class DrawnMark(NamedTuple):
    """Something that a link shows, as it looks. A shape or a text has the one, two or four cells that it touches."""

    kind: str
    cells: Cells
    colour: str = ""  # as #rrggbb
    text: str = ""
    size: float = 0  # in cells, if it is known
    hollow: bool = False  # the colour is its rim's
    forked: bool = False  # another line of its colour branches off it
    towards: str = ""  # where a pointer points
    inward: str = ""  # a clue outside the grid looks this way into its one cell
    usual: str = ""  # the rule that the link's own tool gives it
    part: bool = False  # it has that rule only as a part of another mark, as an arrow's circle does


class Unread(NamedTuple):
    """A constraint or drawn mark of an import that got no meaning."""

    text: str
    why: str
    marks: tuple[DrawnMark, ...] = ()  # for a rule to take later
    name: str = ""  # that their cells have under `marks`, and their decorations too

    def as_json(self) -> dict[str, str]:
        return {"text": self.text, "why": self.why}


# The kinds of decoration.
STROKES = ("line", "arrow", "polygon")
AREAS = ("fill", "cage", "outline")
SHAPES = ("circle", "square", "diamond", "triangle", "star", "cross", "tent", "tree", "mine", "bulb")
KINDS = ("text", *STROKES, *AREAS, *SHAPES, "pill")


class Decoration(NamedTuple):
    """A free mark, which carries no logic. Its places may lie anywhere, and a `size` of 0 is the usual one."""

    kind: str
    places: Cells
    colour: str = ""
    text: str = ""
    size: float = 0
    rim: str = ""
    dashed: bool = False
    mark: str = ""  # the name of the unread mark that it shows


@dataclass(frozen=True)
class Document:
    """Everything that a puzzle file says."""

    grid: Grid
    rules: tuple[Entry, ...] = ()
    title: str = ""
    author: str = ""
    notes: str = ""
    digits: tuple[int, ...] = ()  # empty leaves the range to the rules
    outer_digits: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)  # where outer cells have their own
    regions: Mapping[Cell, str] = field(default_factory=dict)  # a cell in no region is left out
    marks: Mapping[str, Cells] = field(default_factory=dict)
    givens: Mapping[Cell, int] = field(default_factory=dict)
    layer_givens: tuple[Fact, ...] = ()  # what is given in layers other than the digits
    define: Source | None = None
    rulesets: tuple[Source, ...] = ()  # the definitions of the files under `use`
    answer: tuple[str, ...] = ()  # empty leaves it to the rules
    renamed: tuple[str, ...] = ()  # beside `answer`, layers that must be unique up to renaming; never written
    code: str = ""
    fog: Cells | None = None  # the cells lit at the start; None without fog
    fog_triggers: Mapping[Cells, Cells] = field(default_factory=dict)  # cells to get right, and those that they light
    decorations: tuple[Decoration, ...] = ()
    trials: tuple[Fact, ...] = ()  # entries added for one question, never written to the file
    unread: tuple[Unread, ...] = ()
    stored: LayerRows | None = None  # the solution that came with an import
    origin: str = "gridwright"  # the format that it was read from
    notices: tuple[Notice, ...] = ()
    texts: tuple[str, ...] = field(default=(), repr=False, compare=False)  # the files under `use`, then its own
    places: Mapping[str | Cell, Place] = field(default_factory=dict)  # of each top-level key, and of each given

    def __post_init__(self) -> None:
        object.__setattr__(self, "grid", _shared(self.grid))


@lru_cache(maxsize=16)
def _shared(grid: Grid) -> Grid:
    """Equal grids become one, which works out its rows, edges and corners once."""
    return grid
