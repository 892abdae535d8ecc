"""The keys of a puzzle file that shape its board: `tiling`, `wrap`, `grids` and `outside`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from gridwright import limits
from gridwright.errors import Place, PuzzleError, did_you_mean
from gridwright.file import values
from gridwright.file.grids import too_large
from gridwright.file.typography import excerpt, plain_name
from gridwright.grid.board import WRAPS, Grid, Subgrid
from gridwright.grid.cells import Cell, parse_cell
from gridwright.grid.tilings import SQUARE, TILINGS, Tiling
from gridwright.puzzle.document import Data, place_of

_TILINGS = {"squares": "square", "hexagons": "hex", "hexagon": "hex", "hexagonal": "hex"}
_WRAPS = {"torus": "both", "true": "both", "yes": "both", "row": "rows", "column": "columns", "cols": "columns"}
_NO_WRAP = ("", "none", "no", "false")


def _choice(data: Data, key: str, place: Place) -> str:
    return plain_name(" ".join(values.read_texts(data, key, place)).strip())


def read_tiling(data: Data, place: Place) -> Tiling:
    name = _choice(data, "tiling", place) or SQUARE.name
    if (name := _TILINGS.get(name, name)) not in TILINGS:
        advice = did_you_mean(name, TILINGS) or "Write 'square' or 'hex'."
        raise PuzzleError(f"There is no tiling {excerpt(name)}.", place, advice)
    return TILINGS[name]


def with_wrap(grid: Grid, data: Data, place: Place) -> Grid:
    wrap = _choice(data, "wrap", place)
    if wrap in _NO_WRAP:
        return grid
    if (wrap := _WRAPS.get(wrap, wrap)) not in WRAPS:
        raise PuzzleError(f"A board cannot wrap {excerpt(wrap)}.", place, "Write 'rows', 'columns' or 'both'.")
    grid = replace(grid, wrap=wrap)
    if grid.subgrids:
        raise PuzzleError("A board with 'grids' cannot wrap round.", place)
    if grid.tiling is not SQUARE and grid.wraps[0] and grid.height % 2:
        raise PuzzleError("Hexagons can wrap from the bottom to the top only with an even number of rows.", place)
    return grid


def read_subgrids(data: Data, place: Place) -> tuple[Subgrid, ...]:
    """Each grid by two opposite corners. Those of a plain list are called a, b, c and so on.

    >>> from gridwright.puzzle.document import Typed
    >>> read_subgrids({"left": Typed("r4c1 - r1c4")}, Place())
    (Subgrid(name='left', first=r1c1, last=r4c4),)
    """
    if not isinstance(data, Mapping):
        texts = values.read_texts(data, "grids", place)
        data = {chr(ord("a") + n) if n < 26 else f"grid{n + 1}": text for n, text in enumerate(texts)}
    if len(data) > limits.GRIDS:
        raise PuzzleError(f"There are more grids than the limit of {limits.GRIDS}.", place)
    found: dict[str, Subgrid] = {}
    for key, corners in data.items():
        name, at = plain_name(key), place_of(corners, place_of(key, place))
        words = re.findall(r"\w+", " ".join(values.read_texts(corners, key, at)))
        cells = [parse_cell(word) for word in words if word.lower() != "to"]
        if len(cells) != 2 or not cells[0] or not cells[1] or min(*cells[0], *cells[1]) < 1:
            raise PuzzleError(f"The grid {excerpt(key)} needs two opposite corners.", at, "Write them as r1c1 r9c9.")
        if parse_cell(name) or name in found:
            raise PuzzleError(f"A grid cannot be named {excerpt(key)}: that name is taken.", at)
        rows, columns = (sorted(numbers) for numbers in zip(cells[0], cells[1], strict=True))
        if max(*rows, *columns) > limits.GRID_SIDE:
            raise too_large(at)
        found[name] = Subgrid(name, Cell(rows[0], columns[0]), Cell(rows[1], columns[1]))
    return tuple(found.values())


def read_outside(data: Data, frame: Grid, place: Place) -> dict[Cell, tuple[int, ...]]:
    """The cells outside every grid that a solver fills, each with its digits if it has its own."""
    if not isinstance(data, Mapping):
        return dict.fromkeys(values.read_cells(data, "outside", frame, place), ())
    return {
        cell: values.read_digit_set(digits, place_of(cells, place))
        for cells, digits in data.items()
        for cell in values.read_cells(cells, "outside", frame, place)
    }


def with_subgrids(frame: Grid, subgrids: tuple[Subgrid, ...], outside: set[Cell], places: Mapping[str, Place]) -> Grid:
    """Whatever is neither in a grid nor listed as outside is a hole."""
    if outside and not subgrids:
        advice = "Make 'size' large enough for them, and place the grid within it, as in 'grids: {main: r2c2 r10c10}'."
        raise PuzzleError("Cells can be 'outside' only if the file has 'grids'.", places["outside"], advice)
    for name, _, last in subgrids:
        if not frame.spans(last):
            raise PuzzleError(
                f"The grid {excerpt(name)} reaches {last}, which is off the {frame} board.", places["grids"]
            )
    grid = replace(frame, subgrids=subgrids)
    if inside := sorted(outside.difference(grid.outer_cells)):
        raise PuzzleError(f"{inside[0]} is listed as outside, but lies in a grid.", places["outside"])
    return replace(grid, holes=frozenset(grid.outer_cells) - outside)
