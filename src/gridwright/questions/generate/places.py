"""Where a piece can go, and whether there is room for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Any

from gridwright.grid.board import SIDES, SLANTS, Cells, Grid, Outside, opposite
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import SQUARE
from gridwright.language.program import places_of
from gridwright.puzzle.entries import cells_of
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import REGIONS, Kind, Orbit, Piece, piece_of
from gridwright.questions.generate.shapes import blob, crossings, walk
from gridwright.questions.generate.symmetry import moved


def footprint(piece: Piece, grid: Grid) -> list[tuple[str, Any]]:
    """What the piece takes up. No two pieces share any of it, so that the picture stays clear."""
    kind, place = piece.kind, piece.place
    if kind.spot in ("Line", "Strokes"):
        strokes = [place] if kind.spot == "Line" else place
        cells = dict.fromkeys(cell for stroke in strokes for cell in stroke)
        return [
            *[("line", c) for c in cells],
            *[("crossing", x) for stroke in strokes for x in crossings(stroke, grid)],
        ]
    if kind.is_shape:
        return [("area", cell) for cell in dict.fromkeys(piece.cells(grid))]
    if kind.spot == "Outside":
        return [("outside", grid.tiling.step(place.first, opposite(grid.inwards(place))))]
    if kind.spot == "Cell":
        return [(kind.name if kind.is_givens or kind.complete or kind.within else "cell", place)]
    if isinstance(place, Cell):
        return [("between", tuple(sorted(grid.cells_around(place)))) if place.is_point else ("cell", place)]
    return [("between", tuple(sorted(place)))]


class Room:
    """The places that a draft leaves free."""

    def __init__(self, draft: Draft, random: Random) -> None:
        self._draft, self._grid, self._random = draft, draft.grid, random
        self._owners: dict[tuple[str, Any], Orbit] = {}
        for orbit in (*[(piece,) for piece in draft.plan.kept], *draft.orbits):
            self.take(orbit)

    def take(self, orbit: Orbit) -> None:
        self._owners |= {spot: orbit for piece in orbit for spot in footprint(piece, self._grid)}

    def in_the_way(self, orbit: Orbit) -> list[Orbit]:
        spots = [spot for piece in orbit for spot in footprint(piece, self._grid)]
        return list(dict.fromkeys(self._owners[spot] for spot in spots if spot in self._owners))

    def taken(self, kind: Kind) -> dict[Any, None]:
        """The cells that a new shape of the kind must keep off."""
        layer = "line" if kind.spot in ("Line", "Strokes") else "area"
        return {spot: None for name, spot in self._owners if name == layer}

    def _crossed(self) -> list[Cell]:
        return [spot for name, spot in self._owners if name == "crossing"]

    def orbit(self, piece: Piece) -> Orbit | None:
        """The piece with its images, unless they overlap each other or leave the grid."""
        grid, found, spots = self._grid, [piece], set(footprint(piece, self._grid))
        for arguments in self._draft.plan.symmetry.images(piece.arguments):
            image = _tidy(Piece(piece.kind, arguments))
            own = set(footprint(image, grid))
            if not _lies_within(image, grid):
                return None
            if own.isdisjoint(spots):
                found.append(image)
                spots |= own
            elif not any(own == set(footprint(other, grid)) for other in found):
                return None
        return tuple(found)

    def points(self, kind: Kind, near: Sequence[Cell] = (), alone: bool = False) -> Iterator[Orbit]:
        """The free places of a kind at a point, those closest to `near` first. If `alone`, without their images."""
        places = spots(kind, self._draft)
        self._random.shuffle(places)
        if near:
            away = distances(near, self._grid)
            places.sort(key=lambda place: min(away[cell] for cell in self._cells_at(kind, place)))
        for place in places:
            piece = self.piece(kind, place)
            if (orbit := (piece,) if alone else self.orbit(piece)) and not self.in_the_way(orbit):
                yield orbit

    def _cells_at(self, kind: Kind, place: Any) -> Cells:
        return Piece(kind, (("", place),)).cells(self._grid)

    def shape(self, kind: Kind, start: Cell, crowding: bool = False) -> Orbit | None:
        """A random line or area that holds `start`. Unless `crowding`, it keeps off the other pieces."""
        taken = {} if crowding else self.taken(kind)
        piece = None if start in taken else self._shape(kind, start, taken)
        orbit = self.orbit(piece) if piece and _lies_within(piece, self._grid) else None
        return orbit if orbit and (crowding or not self.in_the_way(orbit)) else None

    def _shape(self, kind: Kind, start: Cell, taken: dict[Cell, None]) -> Piece | None:
        grid, random = self._grid, self._random
        if kind.spot == "Copy":
            return _copy(kind, start, grid, random)
        drawn: list[Cells] = [call[kind.parameters[0].name] for call in kind.samples]
        source = self._draft.plan.source.grid
        whole = drawn and all(tuple(sorted(cells)) in (*source.rows, *source.columns) for cells in drawn)
        if whole and start not in grid.outer_cells:
            return self.piece(kind, random.choice([one for one in (*grid.rows, *grid.columns) if start in one]))
        least, most = lengths(kind, grid, source)
        size = round(random.triangular(least - 0.49, most + 0.49))
        if kind.spot == "Cells":
            cells = blob(start, size, grid, random, taken)
        else:
            lean = slant(drawn, grid)
            half = walk([start], random.randint(1, size), grid, random, taken, self._crossed(), lean)
            cells = walk(half[::-1], size, grid, random, taken, self._crossed(), lean)
        return self.piece(kind, cells) if len(cells) >= least else None

    def piece(self, kind: Kind, place: Any) -> Piece:
        """A piece at the place, with the settings of one of the samples and no value yet."""
        sample = self._random.choice(kind.samples) if kind.samples and kind.parameters[1:] else {}
        call = {name: value for name, value in sample.items() if not (kind.read and name == kind.read.name)}
        return piece_of(kind, {**call, kind.parameters[0].name: place})


def spots(kind: Kind, draft: Draft) -> list[Any]:
    """Everywhere that a kind at a point could stand."""
    grid = draft.grid.part(kind.grids)
    if kind.within == REGIONS:
        return list({label: cell for cell, label in sorted(draft.regions.items(), reverse=True)}.values())
    if kind.within:
        return [piece.place for piece in draft.pieces if piece.kind.mark and piece.kind.name == kind.within]
    if kind.spot != "Outside":
        return list(places_of(kind.spot, grid))
    slanting = any(call[kind.parameters[0].name].move in SLANTS.values() for call in kind.samples)
    ways = SLANTS if slanting else SIDES
    if grid.tiling is not SQUARE:
        ways = {**SLANTS, "left": SIDES["left"], "right": SIDES["right"]}
    views = [Outside(cell, move) for row in grid.frame for cell in row for move in ways.values()]
    return [view for view in views if _is_outer(view, grid) and len(grid.view_from(view)) > 1]


def _is_outer(view: Outside, grid: Grid) -> bool:
    """Whether the view begins at the board's edge."""
    behind = grid.tiling.step(view.first, opposite(grid.inwards(view)))
    return view.first not in grid.gaps and (not grid.spans(behind) or behind in grid.gaps)


def lengths(kind: Kind, grid: Grid, source: Grid) -> tuple[int, int]:
    """The fewest and the most cells of a line or an area: like the samples', with some room to vary."""
    side, old = grid.longest_line, source.longest_line
    sizes = [len(call[kind.parameters[0].name]) for call in kind.samples]
    if sizes and min(sizes) == max(sizes) == old and kind.spot == "Cells":
        return side, side
    usual = (2, 3 + side // 8) if kind.spot == "Cells" else (3, 3 + side // 3)
    least = max(2, min([usual[0], *sizes])) if min(sizes, default=0) < 6 else 4
    return min(least, side), max(usual[1], min(max(sizes, default=0), side if kind.spot == "Line" else 6))


def shortened(orbit: Orbit, length: int) -> Orbit:
    """Lines with only their first cells."""
    return tuple(Piece(p.kind, ((p.arguments[0][0], p.place[:length]), *p.arguments[1:])) for p in orbit)


def slant(lines: Iterable[Cells], grid: Grid) -> float:
    """How welcome diagonal steps are: not at all if the samples take many steps and none of them."""
    diagonal = [b not in grid.neighbours(a) for line in lines for a, b in pairwise(line)]
    return 0.0 if len(diagonal) >= 8 and not any(diagonal) else 0.45


def _copy(kind: Kind, start: Cell, grid: Grid, random: Random) -> Piece | None:
    """One of the samples, moved so that it holds `start`."""
    piece = piece_of(kind, random.choice(kind.samples))
    anchor = random.choice(piece.cells(grid))
    (row, col), (from_row, from_col) = grid.tiling.offset(start), grid.tiling.offset(anchor)
    return Piece(kind, moved(piece.arguments, lambda cell: grid.step(cell, (row - from_row, col - from_col))))


def _lies_within(piece: Piece, grid: Grid) -> bool:
    own = grid.part(piece.kind.grids)
    places = list(cells_of(tuple(value for _, value in piece.arguments), grid))
    views = _views(tuple(value for _, value in piece.arguments))
    return bool(places) and all(map(own.has, places)) and all(own.spans(v.first) and _is_outer(v, own) for v in views)


def _views(argument: Any) -> list[Outside]:
    if type(argument) is tuple:
        return [view for item in argument for view in _views(item)]
    return [argument] if isinstance(argument, Outside) else []


def _tidy(piece: Piece) -> Piece:
    if piece.kind.spot not in ("Cells", "Corner"):
        return piece
    return Piece(piece.kind, ((piece.arguments[0][0], tuple(sorted(piece.place))), *piece.arguments[1:]))


@lru_cache(maxsize=4)
def _without_holes(grid: Grid) -> Grid:
    return replace(grid, holes=frozenset(), subgrids=())


def distances(cells: Sequence[Cell], grid: Grid) -> dict[Cell, int]:
    """How many steps each cell is from the nearest of those, passing over holes."""
    whole = _without_holes(grid)
    found, queue = dict.fromkeys(cells, 0), list(cells)
    for cell in queue:
        for other in whole.neighbours(cell):
            if other not in found:
                found[other] = found[cell] + 1
                queue.append(other)
    return found
