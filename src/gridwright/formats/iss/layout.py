"""The houses of an ISS puzzle, and the constraints on its whole grid."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from gridwright.errors import NOWHERE
from gridwright.formats.iss.calls import IssCall, NotUnderstood
from gridwright.formats.iss.geometry import REGIONS, Geometry, on_grid
from gridwright.formats.iss.items import Item, every_kind
from gridwright.formats.iss.machines import Machine
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.grid.labels import labelled

_NAMED = {
    "AntiKnight": "anti_knight",
    "AntiKing": "anti_king",
    "AntiTaxicab": "anti_taxicab",
    "DutchFlatmates": "dutch_flatmates",
    "GlobalEntropy": "global_entropy",
    "GlobalMod": "global_mod",
}
_ONE_TO_NINE = ("DutchFlatmates", "GlobalEntropy", "Entropic")
_NEGATIVES = {"StrictKropki": ("kropki_negative", "WhiteDot", "BlackDot"), "StrictXV": ("xv_negative", "X", "V")}
_DECLARATIONS = ("Shape", "Var", "NoBoxes", "RegionSize", "Jigsaw", "ChaosConstruction", "SearchPriority")


def check_digits(item: Item, geometry: Geometry) -> None:
    if item.kind in _ONE_TO_NINE and geometry.digits != tuple(range(1, 10)):
        raise item.error("ISS defines this for the digits 1-9 only.")
    if (item.kind == "AntiTaxicab" and 0 in geometry.digits) or (
        item.kind == "GlobalMod" and len(geometry.digits) != 9
    ):
        raise item.error("ISS does not define this for these digits.")


class IssBoard:
    """Where digits may not repeat. `digits` are those that the grid's own cells can hold."""

    def __init__(self, items: Sequence[Item], geometry: Geometry, digits: tuple[int, ...]) -> None:
        self.geometry, self.grid, self.digits = geometry, geometry.grid, digits
        self._last = {item.kind: item for item in items}
        self._optional = every_kind([item for item in items if item.kind == "Or"])
        self.machines: dict[tuple[str, str], Machine] = {}  # each is unpacked once, however often it is copied
        self.chaos = REGIONS in geometry.groups
        self.ties = "FullRankTies" in self._last and self._last["FullRankTies"].argument(0) == "any"
        side, sized = max(self.grid.height, self.grid.width), self._last.get("RegionSize")
        self.size = sized.number(sized.argument(0), 1) if sized else side
        self.standard = () if geometry.raw or self.size > len(self.grid.cells) else self.grid.standard_boxes(self.size)
        self.boxes = () if "NoBoxes" in self._last else self.standard
        self.pieces = tuple(dict.fromkeys(p for item in items if item.kind == "Jigsaw" for p in self._pieces(item)))
        overlapping = len({cell for piece in self.pieces for cell in piece}) < sum(map(len, self.pieces))
        self.outlines = self.boxes or (() if overlapping else self.pieces)
        self.square = not geometry.raw and self.grid.height == self.grid.width
        self.latin = self.square and len(digits) == side
        self.sudoku = self.square and not self.chaos and self.size == side == len(self.outlines)

    def _pieces(self, item: Item) -> Iterator[Cells]:
        labels = item.argument(len(item.arguments) - 1) if item.arguments else ""
        if len(labels) != len(self.grid.cells):
            raise item.error(f"the layout has {len(labels)} cells, and the grid has {len(self.grid.cells)}.")
        areas = defaultdict(list)
        for label, cell in zip(labels, self.grid.cells, strict=True):
            areas[label].append(cell)
        # One area of another size is the part of the grid that no piece covers yet.
        if sum(len(area) != self.size for area in areas.values()) > 1:
            raise item.error(f"each jigsaw piece needs {self.size} cells.")
        yield from (tuple(area) for area in areas.values() if len(area) == self.size and len(areas) > 1)

    def regions(self) -> dict[Cell, str]:
        """The file's `regions`: none where `sudoku` makes the same boxes by itself."""
        return {} if self.sudoku and self.outlines == self.standard else labelled(self.outlines)

    def houses(self) -> Iterator[IssCall]:
        """The rules that every ISS puzzle of this shape has."""
        if self.chaos:
            item = self._last["ChaosConstruction"]
            if self.size < 2 or len(self.grid.cells) % self.size or self.geometry.raw:
                raise item.error(f"this grid cannot be cut into regions of {self.size} cells.")
            usual = self.latin and self.size == len(self.digits)
            yield IssCall("chaos_construction", {} if usual else {"size": self.size}, item.place)
        elif self.sudoku:
            yield IssCall("sudoku", {}, NOWHERE)
        elif not self.geometry.raw:
            names = ["latin"] if self.latin else ["distinct_rows", "distinct_columns"]
            yield from (IssCall(name, {}, NOWHERE) for name in names)
        if self.outlines and not self.sudoku:
            yield IssCall("distinct_regions", {}, NOWHERE)
        for piece in self.pieces:
            if piece not in self.outlines:
                yield IssCall("all_different", {"cells": on_grid(piece)}, self._last["Jigsaw"].place)

    def meaning(self, item: Item) -> list[IssCall] | None:
        """What a constraint on the whole grid means, or None if the item is not one."""
        if item.kind in _DECLARATIONS:
            return []
        if item.kind in _NAMED:
            return [IssCall(_NAMED[item.kind], {}, item.place)]
        return list(_READERS[item.kind](self, item)) if item.kind in _READERS else None

    def _diagonal(self, item: Item) -> Iterator[IssCall]:
        if item.argument(0) not in ("1", "-1") or self.grid.height != self.grid.width:
            raise item.error("a diagonal is 1 (rising) or -1 (falling), on a square grid.")
        yield IssCall("rising_diagonal" if item.argument(0) == "1" else "falling_diagonal", {}, item.place)

    def _windoku(self, item: Item) -> Iterator[IssCall]:
        if self.sudoku and self.latin and self.standard and self.digits == self.geometry.digits:
            yield IssCall("windoku", {}, item.place)
            return
        size = self.size if "RegionSize" in self._last else len(self.geometry.digits)
        for box in self.grid.standard_boxes(min(size, len(self.grid.cells) + 1))[:1]:
            height, width = box[-1]
            for top in range(1, self.grid.height - height, height + 1):
                for left in range(1, self.grid.width - width, width + 1):
                    yield IssCall("extra_region", {"cells": on_grid(c.step((top, left)) for c in box)}, item.place)

    def _disjoint(self, item: Item) -> Iterator[IssCall]:
        if self.sudoku and self.outlines == self.standard:
            yield IssCall("disjoint_groups", {}, item.place)
        else:
            for cells in zip(*self.standard, strict=True):
                yield IssCall("all_different", {"cells": on_grid(cells)}, item.place)

    def _same_values(self, item: Item) -> Iterator[IssCall]:
        if self.sudoku and set(self.pieces) <= set(self.outlines):
            yield IssCall("same_digit_sets", {}, item.place)
            return
        houses = (*self.grid.rows, *self.grid.columns, *self.boxes, *self.pieces)
        most = max(map(len, houses))
        yield IssCall("same_digits", {"sets": [on_grid(house) for house in houses if len(house) == most]}, item.place)

    def _doppelganger(self, item: Item) -> Iterator[IssCall]:
        if not self.square or self.digits != tuple(range(self.grid.width + 1)) or self.size != self.grid.width:
            raise item.error("this needs a square grid with one digit more than its side, from 0: such as 9x9~0-9.")
        kinds = [houses for houses in (self.grid.rows, self.grid.columns, self.boxes) if houses]
        if self.sudoku and self.boxes:
            yield IssCall("doppelganger", {}, item.place)
        else:
            yield IssCall("miss_different_digits", {"kinds": kinds}, item.place, "miss_different_digits", listed=False)
        for group, houses in (("DGC", self.grid.rows), ("DGR", self.grid.columns), ("DGB", self.boxes), ("DGZ", ())):
            for i, spot in enumerate(self.geometry.members(group) if group in self.geometry.groups else ()):
                if houses:
                    yield IssCall("all_different", {"cells": (*on_grid(houses[i]), spot)}, item.place)
                else:
                    yield IssCall("pencil_marks", {"c": spot, "allowed": [0]}, item.place)

    def _ties(self, item: Item) -> Iterator[IssCall]:
        if item.argument(0) not in ("none", "only-unclued", "any"):
            raise item.error("ties are 'none', 'only-unclued' or 'any'.")
        if item.argument(0) == "none" and item is self._last[item.kind]:
            yield IssCall("no_rank_ties", {}, item.place)

    def _anti_consecutive(self, item: Item) -> Iterator[IssCall]:
        # In ISS a white dot makes no exception to this rule.
        dotted = "WhiteDot" in self._last
        yield IssCall("no_difference", {"n": 1}, item.place) if dotted else IssCall("nonconsecutive", {}, item.place)

    def _negative(self, item: Item) -> Iterator[IssCall]:
        rule, *marks = _NEGATIVES[item.kind]
        if self._optional.intersection(marks):
            raise NotUnderstood("One of its marks stands inside an Or, so it is not clear which edges are unmarked.")
        yield IssCall(rule, {}, item.place)


_READERS: dict[str, Callable[[IssBoard, Item], Iterator[IssCall]]] = {
    "Diagonal": IssBoard._diagonal,
    "Windoku": IssBoard._windoku,
    "DisjointSets": IssBoard._disjoint,
    "RegionSameValues": IssBoard._same_values,
    "Doppelganger": IssBoard._doppelganger,
    "FullRankTies": IssBoard._ties,
    "AntiConsecutive": IssBoard._anti_consecutive,
    "StrictKropki": IssBoard._negative,
    "StrictXV": IssBoard._negative,
}
