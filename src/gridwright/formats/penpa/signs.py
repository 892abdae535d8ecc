"""Turns the things on a Penpa+ canvas into the signs of a printed puzzle.

Every visible thing makes a sign. Only decoration that the genre expects, such as the grey behind a clue, is dropped.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping

from gridwright.formats.genres import WAYS
from gridwright.formats.links.figures import sides_between
from gridwright.formats.links.networks import network
from gridwright.formats.penpa.canvas import Canvas
from gridwright.formats.penpa.points import CORNERS, Anchor
from gridwright.formats.penpa.styles import TEXT_ARROWS
from gridwright.formats.sheet import Sign, Value
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import DIRECTIONS, ORTHOGONAL, Cell
from gridwright.grid.parts import components

_DARK_SURFACES = (1, 3, 4, 8)
_BOLD_LINES = (2, 21)
_GRID_LINES = (1, 11)  # thin, as the grid's own
_FILLS = {1: "white", 8: "white", 2: "black", 3: "grey", 5: "grey", 9: "grey"}
_CIRCLES = {"white": "white", "black": "black", "grey": "grey-circle"}
_CIRCLED_TEXT = {6: "white", 7: "black", 11: "red circle"}
_TRANSPARENT, _WHITE_TEXT = 0, 4  # styles of text; the first has only a hairline round it
_SMALL_MODES = ("5", "6")  # the sizes in which a sudoku's pencil marks are written
_TEXT_ARROWS = {f"_{number}": DIRECTIONS[way] for number, way in enumerate(TEXT_ARROWS[:4])}
_EDGE_ARROWS = ("right", "down", "left", "up", "left", "up", "right", "down")
_SUM_CORNERS = {"top-right": ("sum-right", (0, 1)), "bottom-left": ("sum-down", (1, 0))}
_CAGE_SIDES = {(0, 1): (-1, 0), (0, 2): (0, -1), (1, 3): (0, 1), (2, 3): (1, 0)}  # by positions in CORNERS
_PATHS = {"thermo": "thermo", "arrows": "arrow", "nobulbthermo": "grey line", "direction": "arrow without a bulb"}
_PATHS |= {"squareframe": "frame", "polygon": "polygon"}
_LINES = {"line": "line", "freeline": "line", "wall": "wall", "deletelineE": "erased grid line"}
_ASKED: tuple[str, ...] = ("number", "outside", "white", "dark", "border", "runs", "letter", "cage", "stars")
_ASKED += ("sum-down", "sum-right", *WAYS)
_READ = ("surface", "number", "numberS", "symbol", "lineE", "freelineE", "cage", "killercages", *_PATHS, *_LINES)


def signs_on(canvas: Canvas, kinds: Mapping[str, str]) -> list[Sign]:
    """The signs, where `kinds` are those that the genre has."""
    cages = list(cages_on(canvas))
    signs = [
        *_surfaces(canvas),
        *_numbers(canvas, kinds),
        *_corner_numbers(canvas, cages),
        *_symbols(canvas),
        *edges_on(canvas),
        *_lines(canvas),
    ]
    for tool, kind in _PATHS.items():
        signs += [Sign(f"white {kind}" if "white" in pen else kind, path) for path, pen in canvas.paths(tool)]
    for tool, things in canvas.things.items():
        if things and tool not in _READ and not tool.startswith("command_"):
            signs.append(Sign(f"{tool[:30]} drawing"))
    return _undecorated(canvas.grid, list(_combined(canvas.grid, list(dict.fromkeys(signs)), kinds)), kinds)


def drawn_kinds(meanings: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    """All that `signs_on` asks of a genre: which of these kinds it has, and which stand for a key of the file."""
    keys = ("givens", "regions", "holes")
    return tuple((kind, meanings[kind] if meanings[kind] in keys else "") for kind in _ASKED if kind in meanings)


def dark_cells(canvas: Canvas) -> set[Cell]:
    return {sign.cells[0] for sign in (*_surfaces(canvas), *_symbols(canvas)) if sign.kind == "dark"}


def _cells_at(point: Anchor) -> Cells:
    """The cells that touch a point."""
    moves = {"vertex": ((0, 1), (1, 0), (1, 1)), "bottom-edge": ((1, 0),), "right-edge": ((0, 1),)}
    return (point.cell, *map(point.cell.step, moves.get(point.spot, ())))


def _value(text: str) -> Value:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else text[:40]


def _number(kind: str, cell: Cell, text: str) -> Sign:
    """A sign of that kind if the text is a number or a question mark."""
    value = _value(text)
    return Sign(kind if isinstance(value, int) or value == "?" else "text", (cell,), value)


def _surfaces(canvas: Canvas) -> Iterator[Sign]:
    for points, styles, colours in canvas.marked("surface"):
        dark = colours <= {"grey", "black"} if colours else all(style in _DARK_SURFACES for style in styles)
        if colours != {"white"}:
            yield Sign("dark" if dark else "colour", (points[0].cell,))


def _numbers(canvas: Canvas, kinds: Mapping[str, str]) -> Iterator[Sign]:
    filled = {points[0] for tool in ("surface", "symbol") for points, _, _ in canvas.marked(tool)}
    digits = kinds.get("number") == "givens"
    for points, settings, _ in canvas.marked("number"):
        written, style, mode, turn = (settings + [None] * 4)[:4]
        cell, text = points[0].cell, "" if written is None else str(written).strip()
        circle = _CIRCLED_TEXT.get(style) if isinstance(style, int) else None
        if points[0].spot != "centre" or style == _TRANSPARENT:
            kind = "transparent text" if style == _TRANSPARENT else "text" if text else "circle"
            yield from [Sign(kind, _cells_at(points[0]), text[:40] or None)] if text or circle else []
            continue
        if circle == "black" and "dark" in kinds:
            yield Sign("dark", (cell,))
        elif circle == "white" and not (text or digits or "white" in kinds):  # a number that is not given
            yield Sign("number", (cell,), "?")
        elif circle:
            yield Sign(circle, (cell,))
        if isinstance(written, list) or (text and "cage" in kinds and mode in _SMALL_MODES):
            yield Sign("pencil marks", (cell,))
        elif text and (turn not in ("", "R", None) or (style == _WHITE_TEXT and points[0] not in filled)):
            yield Sign("turned text" if turn else "white text", (cell,), text[:40])
        elif mode == "2" and text[-2:] in _TEXT_ARROWS:
            yield _number(_TEXT_ARROWS[text[-2:]], cell, text[:-2].strip() or "?")
        elif "runs" in kinds and re.fullmatch(r"[0-8?]{1,4}", text):
            yield Sign("runs", (cell,), tuple(int(run) if run != "?" else run for run in text))
        elif re.fullmatch(r"[FILNPTUVWXYZ]", text.upper()) and "letter" in kinds:
            yield Sign("letter", (cell,), text.upper())
        elif text:
            yield _number("number" if mode != "4" or len(text) == 1 else "numbers", cell, text)


def _corner_numbers(canvas: Canvas, cages: list[Sign]) -> Iterator[Sign]:
    """Cages with their totals, the sums of Kakuro, and other small text."""
    cage_of = {c: index for index, cage in enumerate(cages) for c in cage.cells if cage.kind == "cage"}
    dark = dark_cells(canvas)
    for points, settings, _ in canvas.marked("numberS"):
        (cell, spot), text = points[0], str(settings[0] if settings else "").strip()
        if not text:
            continue
        if settings[1:2] == [_TRANSPARENT]:
            yield Sign("transparent text", (cell,), text[:40])
        elif spot in _SUM_CORNERS and cell in dark and not canvas.turned:
            kind, move = _SUM_CORNERS[spot]
            yield _number(kind, cell.step(move), text)
        elif spot != "top-left":
            yield Sign("small text", (cell,), text[:40])
        elif cell in cage_of and cages[cage_of[cell]].value is None and isinstance(_value(text), int):
            cages[cage_of[cell]] = cages[cage_of[cell]]._replace(value=_value(text))
        else:
            yield _number("corner number", cell, text)
    yield from cages


def _symbols(canvas: Canvas) -> Iterator[Sign]:
    for points, settings, colours in canvas.marked("symbol"):
        style, name, *_ = [*settings, "", ""]
        shape, cells = str(name).partition("_")[0], _cells_at(points[0])
        fill = min(colours, default=_FILLS[style]) if isinstance(style, int) and style in _FILLS else None
        if points[0].spot != "centre":
            yield Sign(f"symbol {str(name)[:30]}", cells)
        elif shape == "circle" and fill:
            yield Sign(_CIRCLES.get(fill, f"{fill} circle"), cells)
        elif shape == "square" and fill == "grey":
            yield Sign("grey-square", cells)
        elif shape == "kakuro" or (name == "square_LL" and fill == "black"):
            yield Sign("dark", cells)
        elif str(name).startswith("arrow_fouredge") and isinstance(style, list) and 1 in style[:8]:
            yield from (Sign(way, cells) for way, drawn in zip(_EDGE_ARROWS, style, strict=False) if drawn)
        else:
            yield Sign("star" if shape == "star" else f"symbol {str(name)[:30]}", cells)


def edges_on(canvas: Canvas) -> Iterator[Sign]:
    """Bold borders between two cells. Those along the frame say nothing."""
    for tool in ("lineE", "freelineE"):
        for points, style, colours in canvas.marked(tool):
            start, end = min(point.cell for point in points), max(point.cell for point in points)
            straight = start != end and (start.row == end.row or start.col == end.col)
            if not straight or any(point.spot != "vertex" for point in points):
                yield Sign("line between corners", tuple(dict.fromkeys((start, end))))
                continue
            for edge in sides_between(start, end):
                if all(side in canvas.grid for side in edge) and not any(kind in style for kind in _GRID_LINES):
                    bold = any(kind in style for kind in _BOLD_LINES) and colours <= {"black"}
                    yield Sign("border" if bold else "coloured border", edge)


def _lines(canvas: Canvas) -> Iterator[Sign]:
    """One sign for each connected drawing of lines."""
    for tool, kind in _LINES.items():
        linked = network((points[0].cell, points[-1].cell) for points, _, _ in canvas.marked(tool))
        ends_first = sorted(linked, key=lambda c: (len(linked[c]), c))
        yield from (Sign(kind, tuple(cells)) for cells in components(ends_first, linked.__getitem__))


def cages_on(canvas: Canvas) -> Iterator[Sign]:
    """Cages are found from their dashes, since the list that Penpa+ keeps beside them draws nothing."""
    grid = canvas.grid
    fenced, touched = set(), set()
    for points, _, colours in canvas.marked("cage"):
        touched |= {point.cell for point in points}
        corners = sorted(CORNERS.index(p.spot) for p in points if p.spot in CORNERS and "white" not in colours)
        if len(corners) == 2 and points[0].cell == points[1].cell and (corners[0], corners[1]) in _CAGE_SIDES:
            fenced.add((points[0].cell, points[0].cell.step(_CAGE_SIDES[corners[0], corners[1]])))

    def open_to(c: Cell) -> list[Cell]:
        return [d for d in grid.neighbours(c) if (c, d) not in fenced and (d, c) not in fenced]

    for cells in components(sorted(touched), open_to):
        inside = set(cells)
        closed = all(((c, d) in fenced) != (d in inside) for c in cells for d in map(c.step, ORTHOGONAL))
        yield Sign("cage", tuple(sorted(cells))) if closed else Sign("open cage", tuple(sorted(inside & touched)))
    yield from (Sign("undrawn cage", path) for path, _ in canvas.paths("killercages") if path[0] not in touched)


def _combined(grid: Grid, signs: list[Sign], kinds: Mapping[str, str]) -> Iterator[Sign]:
    """Joins signs that make one clue, such as a number and its arrow, and names those that their place explains."""
    numbers = {sign.cells: sign.value for sign in signs if sign.kind == "number"}
    arrows = {sign.cells for sign in signs if sign.kind in WAYS and sign.value is None and sign.kind in kinds}
    for sign in signs:
        if sign.kind in WAYS and sign.cells in arrows:
            yield sign._replace(value=numbers.get(sign.cells, "?"))
        elif sign.kind == "corner number" and kinds.get("border") == "regions" and kinds.get("number") != "givens":
            yield sign._replace(kind="number")
        elif sign.kind != "number":
            yield sign
        elif not grid.spans(sign.cells[0]):
            yield _outside(grid, sign, kinds)
        elif sign.cells not in arrows:
            yield Sign("dark", sign.cells) if sign.value == "?" and "up" in kinds else sign


def _undecorated(grid: Grid, signs: list[Sign], kinds: Mapping[str, str]) -> list[Sign]:
    """The signs without those that only set off a clue."""
    clued = {sign.cells[0] for sign in signs if sign.kind in kinds and sign.value is not None and sign.cells}
    grey = clued | {sign.cells[0] for sign in signs if sign.kind == "dark"}
    dark_clues = kinds.get("dark", "holes") != "holes"

    def decorates(sign: Sign) -> bool:
        if sign.kind == "dark":
            return sign.cells[0] not in grid or (dark_clues and sign.cells[0] in clued)
        if sign.kind in ("white", "black"):  # a circle round a given digit may be a rule
            return sign.cells[0] in clued and kinds.get("number") != "givens"
        if sign.kind == "border":
            return dark_clues and not grey.isdisjoint(sign.cells)
        return sign.kind == "star" and "stars" in kinds and not grid.spans(sign.cells[0])

    return [sign for sign in signs if not decorates(sign)]


def _outside(grid: Grid, sign: Sign, kinds: Collection[str]) -> Sign:
    if "stars" in kinds:
        return Sign("stars", (), sign.value)
    row, col = sign.cells[0]
    sides = {"left": col == 0, "right": col == grid.width + 1} if 1 <= row <= grid.height else {}
    sides |= {"top": row == 0, "bottom": row == grid.height + 1} if 1 <= col <= grid.width else {}
    if side := next((side for side, there in sides.items() if there), None):
        return Sign("outside", (), sign.value, grid.outside(side, row if side in ("left", "right") else col))
    return sign._replace(kind="number in the margin")
