"""The variables of an ISS puzzle: the grid's cells, its regions' labels and the extra groups."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from gridwright.file.typography import excerpt
from gridwright.formats.iss.compact import COORDINATES, LARGEST_SIDE
from gridwright.formats.iss.items import Item
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell

GRID = ""
REGIONS = "CC"  # chaos construction gives each cell a second variable: the label of its region
MOST_VARIABLES = 1000  # as in ISS
MOST_ITEMS = 100_000  # once Replicate has made its copies
BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


class Variable(NamedTuple):
    """One variable: a place in a group, each group being laid out in rows like the grid."""

    group: str
    cell: Cell


Spots = tuple[Variable, ...]


class Group(NamedTuple):
    size: int
    width: int
    label: str = ""


def on_grid(cells: Iterable[Cell]) -> Spots:
    return tuple(Variable(GRID, cell) for cell in cells)


def set_bits(item: Item, text: str) -> list[int]:
    """The positions of the ones in ISS's bit sets: six to a character, lowest first."""
    if not set(text) <= set(BASE64):
        raise item.error(f"{excerpt(text)} is not Base64.")
    return [6 * i + bit for i, character in enumerate(text) for bit in range(6) if BASE64.index(character) >> bit & 1]


class Geometry:
    """What `.Shape`, `.Var` and `.ChaosConstruction` declare."""

    def __init__(self, items: Sequence[Item]) -> None:
        shapes = {_shape(item): item for item in items if item.kind == "Shape"}
        if len(shapes) > 1:
            raise list(shapes.values())[1].error("an earlier .Shape says otherwise.")
        self.grid, self.digits, self.raw = next(iter(shapes), (Grid(9, 9), tuple(range(1, 10)), False))
        self.groups = {GRID: Group(len(self.grid.cells), self.grid.width)}
        self._work = 0
        self._spots: dict[str, Variable | None] = {}
        for item in items:
            if item.kind == "ChaosConstruction":
                self.groups[REGIONS] = self.groups[GRID]
            elif item.kind == "Var":
                self._declare(item)
            elif item.kind == "Doppelganger":
                self._declare_missing(_prefixes(items))

    def _declare_missing(self, used: set[str]) -> None:
        """Doppelganger has a variable for the digit that each house misses. Only those in use are kept."""
        side, boxes = self.grid.width, self.grid.standard_boxes(self.grid.width)
        groups = {
            "DGZ": Group(1, side, "always 0"),
            "DGC": Group(side, side, "the digit that each row misses"),
            "DGR": Group(side, side, "the digit that each column misses"),
            "DGB": Group(len(boxes), boxes[0][-1].col if boxes else side, "the digit that each box misses"),
        }
        self.groups |= {name: group for name, group in groups.items() if name in used and group.size}

    def _declare(self, item: Item) -> None:
        size = re.fullmatch(r"(?:([1-9][0-9]{0,5})x)?([1-9][0-9]{0,5})", item.argument(2) or "1")
        if not size or not re.fullmatch("[A-Z]{1,40}", item.argument(0)):
            raise item.error("a .Var takes capital letters, a label, and a size such as 8 or 9x9.")
        width = int(size[2]) if size[1] else self.grid.width
        self.groups[f"V{item.argument(0)}"] = Group(int(size[1] or 1) * int(size[2]), width, unquote(item.argument(1)))
        if sum(group.size for group in self.groups.values()) > MOST_VARIABLES:
            raise item.error(f"ISS allows {MOST_VARIABLES} cells and extra variables in all.")

    def at(self, group: str, position: int) -> Variable:
        row, column = divmod(position, self.groups[group].width)
        return Variable(group, Cell(row + 1, column + 1))

    def position(self, spot: Variable) -> int:
        return (spot.cell.row - 1) * self.groups[spot.group].width + spot.cell.col - 1

    def members(self, group: str) -> Spots:
        return tuple(self.at(group, position) for position in range(self.groups[group].size))

    def moved(self, item: Item, spot: Variable, down: int, right: int) -> Variable:
        there, group = Variable(spot.group, spot.cell.step((down, right))), self.groups[spot.group]
        if not (1 <= there.cell.col <= group.width and 0 <= self.position(there) < group.size):
            raise item.error("it reaches past the edge of the grid.")
        return there

    def spot(self, item: Item, name: str) -> Variable:
        """The variable that the item calls `name`."""
        spot = self._spots.get(name) or self._spots.setdefault(name, self._named(name))
        if spot is None:
            cause = f"{excerpt(name)} is no cell of this {self.grid} puzzle." if name else "a cell is missing."
            raise item.error(cause, "Rows and columns past 9 are a-g." if re.search(r"[RC]1\d", name) else None)
        for group, down, right in item.shifts:
            if group != spot.group:
                raise item.error("all the cells under a .Replicate must be of one group.")
            spot = self.moved(item, spot, down, right)
        return spot

    def spots(self, item: Item, names: Sequence[str], least: int = 1) -> Spots:
        if len(names) < least:
            raise item.error(f"it needs at least {least} cells." if least > 1 else "it names no cell.")
        return tuple(self.spot(item, name) for name in names)

    def _named(self, name: str) -> Variable | None:
        if match := re.fullmatch("r([1-9a-g])c([1-9a-g])", name.lower()):
            cell = Cell(COORDINATES.index(match[1]) + 1, COORDINATES.index(match[2]) + 1)
            return Variable(GRID, cell) if cell in self.grid else None
        match = re.fullmatch("([A-Z]+)([1-9][0-9]{0,3})?", name)
        if not match or match[1] not in self.groups:
            return None
        size, number = self.groups[match[1]].size, int(match[2] or 1)
        return self.at(match[1], number - 1) if number <= size and (match[2] or size == 1) else None

    def flattened(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, with each And opened and each Replicate's copies made."""
        for item in items:
            self._work += 1 + len(item.arguments) // 10
            if self._work > MOST_ITEMS:
                raise item.error(f"the text stands for more than {MOST_ITEMS:,} constraints.")
            if item.kind == "And":
                yield from self.flattened(inside(item))
            elif item.kind == "Replicate":
                for shift in self._shifts(item):
                    yield from self.flattened([item._replace(kind="And", shifts=(*item.shifts, shift))])
            else:
                yield item

    def _shifts(self, item: Item) -> Iterator[tuple[str, int, int]]:
        origin = self.spot(item._replace(shifts=()), item.argument(1) or "R1C1")
        for offset in set_bits(item, item.argument(0)):
            position = self.position(origin) + offset
            if position >= self.groups[origin.group].size:
                raise item.error("a target lies past the last cell.")
            target = self.at(origin.group, position).cell
            yield origin.group, target.row - origin.cell.row, target.col - origin.cell.col


def inside(block: Item) -> list[Item]:
    return [child._replace(shifts=block.shifts) for child in block.children]


def _prefixes(items: Sequence[Item]) -> set[str]:
    return {name[:3] for item in items for name in item.arguments}.union(*(_prefixes(i.children) for i in items))


def _shape(item: Item) -> tuple[Grid, tuple[int, ...], bool]:
    spec = "~".join(item.arguments) or "9x9"
    match = re.fullmatch(r"(\d{1,2})x(\d{1,2})(?:~(?:(?:([01])-)?(\d{1,2}))?(?:~(Sudoku|Raw))?)?", spec, re.ASCII)
    if not match:
        raise item.error("a shape is written like 6x6, 9x9~0-8 or 10x10~0-9~Raw.")
    height, width, raw = int(match[1]), int(match[2]), match[5] == "Raw"
    digits = tuple(range(int(match[3] or 1), int(match[4] or max(height, width)) + 1))
    if not all(1 <= number <= LARGEST_SIDE for number in (height, width, len(digits))):
        raise item.error(f"ISS allows 1 to {LARGEST_SIDE} rows, columns and digits.")
    if not raw and len(digits) < max(height, width):
        raise item.error("there are too few digits to fill a row or column.")
    return Grid(height, width), digits, raw
