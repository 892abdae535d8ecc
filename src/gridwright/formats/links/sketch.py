"""What a link holds before its rule text is read: a board, built-in constraints and marks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright import limits
from gridwright.errors import Notice, PuzzleError
from gridwright.formats.links.figures import DrawnShape, DrawnStroke
from gridwright.formats.links.hues import Colour
from gridwright.grid.board import SLANTS, Cells, Grid, Outside
from gridwright.grid.cells import ARROWS, ORTHOGONAL, Cell
from gridwright.puzzle.document import Data, Unread

PICTURE = Unread("The background picture", "It may hold clues, and pictures are not read.")


class Call(NamedTuple):
    """One clue of a catalogue rule: where it stands, then its second argument or its other arguments by name."""

    rule: str
    place: Cells | Outside | None = None
    value: Data = None
    named: Mapping[str, Data] | None = None


class Ban(NamedTuple):
    """Side-by-side digits do not have this `difference`, `ratio` or `sum`, except on the exempt edges."""

    relation: str
    number: int
    exempt: frozenset[Cells] = frozenset()


@dataclass(eq=False)
class LinkMark:
    """Something that a solver sees on the grid.

    Through cells run a `line`, `thermo` or `arrow`; over cells lie a `cage`, `pill` or `fill`; in a cell is a
    `circle`, `square`, `diamond`, `pointer` or `text`; on an edge a `dot` or `sign`; on a corner a `quad`; beside
    the grid an `outside` or `slant` clue. A `diagonal` crosses the grid, and any other figure is a `drawing`.
    A `border` has the two cells of each of its edges.
    """

    kind: str
    cells: Cells
    colour: Colour | None = None
    text: str = ""
    built_in: tuple[Call, ...] | None = None  # the meaning that the link's own tool gives it
    view: Outside | None = None
    size: float = 1
    parts: tuple[LinkMark, ...] = ()  # an arrow's circle or pill
    forked: bool = False  # another line of its colour branches off it
    repeats: bool = False  # the link says that digits may repeat in this cage
    figures: tuple[DrawnShape | DrawnStroke, ...] = ()  # how the link draws it, unless its tool knows that


@dataclass
class Sketch:
    origin: str
    grid: Grid
    title: str = ""
    author: str = ""
    text: str = ""
    digits: tuple[int, ...] = ()  # empty unless the link states them
    latin: bool = True  # whether the tool keeps digits from repeating in rows and columns
    regions: list[Cells] = field(default_factory=list)
    givens: dict[Cell, int] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)  # built-in constraints that have no mark
    bans: list[Ban] = field(default_factory=list)
    marks: list[LinkMark] = field(default_factory=list)
    fog: set[Cell] | None = None
    triggers: dict[Cells, Cells] = field(default_factory=dict)
    stored: list[str] = field(default_factory=list)  # a token for each cell of the rectangle
    unread: list[Unread] = field(default_factory=list)
    unseen: list[Unread] = field(default_factory=list)  # those of the unread that only repeat the rule text, as code
    notices: list[Notice] = field(default_factory=list)

    def add(
        self, kind: str, cells: Iterable[Cell], *calls: Call, text: str = "", view: Outside | None = None
    ) -> LinkMark:
        """Record a built-in constraint's mark."""
        check_count(len(self.marks))
        self.marks.append(LinkMark(kind, tuple(cells), text=text, built_in=calls, view=view))
        return self.marks[-1]

    def light(self, cells: Iterable[Cell]) -> None:
        self.fog = (self.fog or set()) | {cell for cell in cells if cell in self.grid}

    def add_trigger(self, cells: Iterable[Cell], lit: Iterable[Cell]) -> None:
        """Record that the fog lifts from `lit` once the cells are right. With none to get right, it has already."""
        trigger, lights = tuple(sorted(set(cells))), {cell for cell in lit if cell in self.grid}
        self.light(() if trigger else lights)
        if trigger and lights and all(cell in self.grid for cell in trigger):
            check_count(len(self.triggers))
            self.triggers[trigger] = tuple(sorted(lights.union(self.triggers.get(trigger, ()))))

    def give(self, cell: Cell, text: str) -> None:
        """Record what is printed in a cell: a given, or else a mark."""
        if number(text) is not None:
            self.givens[cell] = int(text)
        elif text.strip():
            self.note(cell, text.strip())

    def note(self, cell: Cell, text: str) -> None:
        """Record text that stands in a cell, or beside the grid."""
        if cell in self.grid:
            self.marks.append(LinkMark("text", (cell,), text=text))
            return
        for way in SLANTS.values():
            if (glyph := ARROWS[way]) in text and cell.step(way) in self.grid:
                view = Outside(cell.step(way), way)
                self.marks.append(LinkMark("slant", (cell,), text=text.replace(glyph, "").strip(), view=view))
                return
        self.marks.append(LinkMark("outside", (cell,), text=text, view=self.view_from(cell)))

    def view_from(self, cell: Cell) -> Outside | None:
        """The row or column that a place just outside the grid looks along."""
        views = (Outside(cell.step(way), way) for way in ORTHOGONAL if cell.step(way) in self.grid)
        return None if cell in self.grid else next(views, None)

    def homes(self) -> dict[Cell, int]:
        """The number of each cell's region."""
        return {cell: i for i, region in enumerate(self.regions) for cell in region}

    def set_regions(self, regions: Iterable[Iterable[Cell]]) -> None:
        """Record the regions. One that overlaps an earlier one only keeps its digits from repeating."""
        taken: set[Cell] = set()
        for region in regions:
            cells = tuple(sorted({cell for cell in region if cell in self.grid}))
            if cells and taken.isdisjoint(cells):
                self.regions.append(cells)
                taken.update(cells)
            elif cells and cells not in self.regions:
                self.add("cage", cells, Call("all-different", cells))
        self._cut_margin()

    def _cut_margin(self) -> None:
        """Where the regions fill a smaller square, make holes of the cells round it: they only hold outside clues."""
        inside = {cell for region in self.regions for cell in region}
        side = len({cell.row for cell in inside})
        rows, cols = [cell.row for cell in inside], [cell.col for cell in inside]
        square = side > 3 and max(rows) - min(rows) == max(cols) - min(cols) == side - 1 and len(inside) == side * side
        if square and all(len(region) == side for region in self.regions):
            self.grid = Grid(self.grid.height, self.grid.width, frozenset(self.grid.cells) - inside)


def check_count(marks: float) -> None:
    if marks > limits.LINK_MARKS:
        raise PuzzleError(f"The link has more than {limits.LINK_MARKS:,} marks.")


def number(text: str) -> int | None:
    """The whole number that a clue's text spells, if it spells one."""
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 13 else None
