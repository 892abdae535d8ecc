"""A board as the page needs it for pointing, and the boards that a new puzzle can have."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal, TypeAlias

from gridwright.file import parse
from gridwright.file.yaml_text import quoted
from gridwright.grid.board import Grid
from gridwright.grid.cells import Cell
from gridwright.grid.tilings import Tiling
from gridwright.workbench.requests import Answer

Kind: TypeAlias = Literal["squares", "hexagons", "cylinder", "torus", "twins", "overlapping", "samurai", "outside"]


def board_outline(grid: Grid) -> Answer:
    return {
        "height": grid.height,
        "width": grid.width,
        "tiling": _lattice(grid.tiling),
        "wrap": grid.wrap,
        "grids": [{"name": name, "first": str(first), "last": str(last)} for name, first, last in grid.subgrids],
        "holes": [str(cell) for cell in sorted(grid.holes)],
        "gaps": [str(cell) for cell in sorted(grid.gaps)],
    }


def _lattice(tiling: Tiling) -> Answer:
    """Where the first cell lies, how far on the second row starts, and each corner's place and name from its cell's."""
    first = Cell(1, 1)
    (x, y), (next_x, next_y) = tiling.position(first), tiling.position(Cell(2, 1))
    corners = [(corner, *tiling.position(corner)) for corner in tiling.corners(first)]
    return {
        "name": tiling.name,
        "first": {"x": x, "y": y},
        "shift": next_x - x,
        "pitch": next_y - y,
        "corners": [{"x": cx - x, "y": cy - y, "down": at.row - 1, "across": at.col - 1} for at, cx, cy in corners],
    }


def reshaped(
    grid: Grid, size: str | None = None, tiling: str | None = None, wrap: str | None = None, grids: str | None = None
) -> Grid:
    """The board with these keys typed anew. It keeps the holes and the outside cells that it still can."""
    if grids is None:
        grids = ", ".join(f"{name}: {first} {last}" for name, first, last in grid.subgrids)
    keys = {
        "size": str(grid) if size is None else size,
        "tiling": grid.tiling.name if tiling is None else tiling,
        "wrap": grid.wrap if wrap is None else wrap,
    }
    # The file's reader knows every way to type them.
    lines = [f"{key}: {quoted(text)}" for key, text in keys.items() if text or key == "size"]
    if named := [part.rpartition(":") for part in grids.split(",") if part.strip()]:
        lines.append("grids:")
        lines += [f"  {quoted(name.strip() or f'grid{n}')}: {quoted(at)}" for n, (name, _, at) in enumerate(named, 1)]
    typed = parse.read("\n".join(lines)).grid
    own_holes = grid.holes - grid.gaps if grid.subgrids else grid.holes
    return replace(typed, holes=typed.holes.difference(grid.outer_cells).union(filter(typed.spans, own_holes)))


def new_board(kind: Kind, size: str) -> Grid:
    """Where the board has several grids, `size` is that of each.

    >>> [str(new_board(kind, "9x9")) for kind in ("torus", "twins", "overlapping", "samurai", "outside")]
    ['9x9', '9x19', '15x15', '21x21', '11x11']
    """
    one = reshaped(Grid(1, 1), size)
    if kind in ("squares", "hexagons", "cylinder", "torus"):
        wrap = {"cylinder": "rows", "torus": "both"}.get(kind)
        return reshaped(one, tiling="hex" if kind == "hexagons" else None, wrap=wrap)
    # Grids that overlap share a corner box, or else a corner cell.
    shared = boxes[0][-1] if (boxes := one.standard_boxes()) else Cell(1, 1)
    down, across = one.height - shared.row, one.width - shared.col
    starts = {
        "twins": {"left": (0, 0), "right": (0, one.width + 1)},
        "overlapping": {"upper": (0, 0), "lower": (down, across)},
        "samurai": {
            "north-west": (0, 0),
            "north-east": (0, 2 * across),
            "middle": (down, across),
            "south-west": (2 * down, 0),
            "south-east": (2 * down, 2 * across),
        },
        "outside": {"main": (1, 1)},
    }[kind]
    margin = 1 if kind == "outside" else 0
    height = max(r for r, _ in starts.values()) + one.height + margin
    width = max(k for _, k in starts.values()) + one.width + margin
    grids = (f"{name}: {Cell(r + 1, k + 1)} {Cell(r + one.height, k + one.width)}" for name, (r, k) in starts.items())
    return reshaped(one, f"{height}x{width}", grids=", ".join(grids))
