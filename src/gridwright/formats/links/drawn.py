"""A link's marks as plain data, which says how each looks and nothing of what it means."""

from __future__ import annotations

import re
import unicodedata
from math import cos, dist, radians, sin

from gridwright.draw.colours import find_colour
from gridwright.draw.marks import centre
from gridwright.formats.links.figures import DrawnShape, DrawnStroke, is_path
from gridwright.formats.links.hues import WHITE
from gridwright.formats.links.sketch import LinkMark
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import DIRECTIONS, ORTHOGONAL, Cell
from gridwright.language import catalogue
from gridwright.puzzle.document import DrawnMark

_KINDS = {"dot": "circle", "quad": "circle", "sign": "text", "outside": "text", "slant": "text"}
_POINTS = {"UP|NORTH": (-1, 0), "DOWN|SOUTH": (1, 0), "LEFT|WEST": (0, -1), "RIGHT|EAST": (0, 1)}


def drawn_marks(mark: LinkMark, grid: Grid) -> tuple[DrawnMark, ...]:
    """Nearly always one. A bold line makes one for each edge, and what cannot be seen makes none."""
    if mark.kind == "unseen_cage":
        return ()
    shapes = [figure for figure in mark.figures if isinstance(figure, DrawnShape)]
    strokes = [figure for figure in mark.figures if isinstance(figure, DrawnStroke)]
    usual = mark.built_in[0].rule if mark.built_in else ""
    plain = DrawnMark(
        _KINDS.get(mark.kind, mark.kind),
        mark.cells,
        mark.colour.code if mark.colour else _usual_colour(usual, mark.kind),
        mark.text[:200],
        round(mark.size, 2) if mark.figures and mark.size != 1 else 0,
        forked=mark.forked,
        usual=usual,
    )
    if mark.kind == "border":
        return tuple(plain._replace(cells=edge) for edge in zip(mark.cells[::2], mark.cells[1::2], strict=True))
    if mark.kind == "line" and strokes:
        return (plain._replace(cells=_to_its_ends(mark.cells, strokes, grid)),)
    if mark.kind == "drawing" and strokes and len(mark.cells) == 1 and (form := _outlined(strokes[0])):
        return (plain._replace(kind=form),)
    if mark.kind == "drawing" and strokes:
        edges = _edges_under(strokes[0], grid)
        return tuple(plain._replace(kind="border", cells=e, size=round(strokes[0].width, 2)) for e in edges) or (plain,)
    if mark.kind == "drawing":
        plain = _recognised(plain, shapes, grid)
    elif mark.kind == "pointer":
        return (plain._replace(text="", towards=mark.text),)
    elif (mark.kind, mark.text) == ("sign", ">"):
        return (plain._replace(kind="chevron", text=""),)
    elif mark.kind in ("outside", "slant"):
        view = mark.view or _view_from_afar(mark.cells[0], grid)
        if not view:
            return (plain._replace(kind="drawing", cells=()),)
        plain = plain._replace(cells=(view.first,), inward=DIRECTIONS[view.move])
    return (_pointing(_inked(plain, shapes), shapes),)


def _usual_colour(rule: str, kind: str) -> str:
    """A link need not say how its tool draws a constraint. Tools draw them much as the catalogue does."""
    definition = catalogue.find(rule) if rule and kind != "cage" else None
    name = definition.drawings[0].colour if definition and definition.drawings else None
    return find_colour(name or "") or ""


def _to_its_ends(cells: Cells, strokes: list[DrawnStroke], grid: Grid) -> Cells:
    """A line that stops at the rim of a shape, well short of its cell's centre, still reaches that cell."""
    for stroke in strokes:
        for end, passed in ((stroke.points[0], stroke.cells()[0]), (stroke.points[-1], stroke.cells()[-1])):
            if len(end.around(0.02)) == 1 and end.cell in grid and end.cell != passed and end.cell.touches(passed):
                cells = (
                    (end.cell, *cells) if cells[0] == passed else (*cells, end.cell) if cells[-1] == passed else cells
                )
    return cells


def _outlined(stroke: DrawnStroke) -> str | None:
    """The shape that a stroke makes round the centre of a cell, if it is a square or a diamond."""
    corners = set(stroke.points)
    at = centre(stroke.points[0].cell)
    if len(corners) != 4 or len(stroke.points) < 5 or len({round(dist(c, at), 1) for c in corners}) > 1:
        return None
    slants = [min(abs(corner.y - at.y), abs(corner.x - at.x)) > 0.05 for corner in corners]
    return "square" if all(slants) else None if any(slants) else "diamond"


def _recognised(mark: DrawnMark, shapes: list[DrawnShape], grid: Grid) -> DrawnMark:
    """Some drawings are plain after all: a square on an edge, a number in a cage that is not drawn, or a ring."""
    if not shapes:
        unseen_cage = mark.text and not mark.colour and len(mark.cells) == 1
        return mark._replace(kind="text", size=0.25) if unseen_cage else mark
    shape = shapes[0]
    if not shape.visible or abs(shape.height - shape.width) > 0.1:
        return mark
    if shape.size < 1 and mark.cells == shape.at.around() and dist(shape.at, centre(*mark.cells)) <= 0.15:
        return mark._replace(kind=shape.form)
    if shape.rounded and 2 < shape.size < 20 and shape.rim and (not shape.fill or shape.fill.word == "white"):
        turns = (radians(degrees) for degrees in range(0, 361, 5))
        rim = tuple(shape.at.moved((sin(turn), cos(turn)), shape.size / 2) for turn in turns)
        cells = tuple(dict.fromkeys(DrawnStroke(rim, shape.rim, 0).cells()))
        ring = cells + cells[:1]
        return DrawnMark("line", ring, shape.rim.code) if is_path(ring) and all(cell in grid for cell in ring) else mark
    return mark


def _inked(mark: DrawnMark, shapes: list[DrawnShape]) -> DrawnMark:
    """With the colour and size that show most: of a text's ink, or of an empty shape's rim."""
    if not shapes:
        return mark
    shape = shapes[0]
    if mark.kind == "text" and shape.visible:  # round a clue outside
        mark = mark._replace(kind=shape.form, colour=(shape.fill or WHITE).code)
    elif mark.kind == "text":
        in_its_cell = len(shapes) == 1 and len(shape.at.around(0.08)) == 1 and not mark.inward
        cells = (shape.at.cell,) if in_its_cell and shape.at.cell in mark.cells else mark.cells
        return mark._replace(cells=cells, colour=shape.ink.code if shape.ink else "", size=round(shape.font, 2))
    empty = not shape.fill or shape.fill.word == "white"
    if empty and mark.kind != "drawing" and shape.rim and shape.rim.word not in ("white", "grey", "black"):
        return mark._replace(colour=shape.rim.code, hollow=True)
    return mark


def _pointing(mark: DrawnMark, shapes: list[DrawnShape]) -> DrawnMark:
    """A text that is an arrow, perhaps with a number, as a pointer in a cell or a chevron on an edge."""
    glyph = re.sub(r"[0-9\s\ufe0f]", "", mark.text)
    name = unicodedata.name(glyph, "") if len(glyph) == 1 and mark.kind == "text" and not mark.inward else ""
    moves = [move for words, move in _POINTS.items() if re.search(rf"\b({words})(WARDS|-POINTING)?\b", name)]
    way = (sum(move[0] for move in moves), sum(move[1] for move in moves))
    plain = re.search("ARROW|POINTING", name) and not re.search("WITH|AND|OVER|THEN|CURVING|CLOCKWISE", name)
    if not plain or way not in DIRECTIONS:
        return mark
    turn = radians(shapes[0].angle if shapes else 0)
    down, across = way[0] * cos(turn) + way[1] * sin(turn), way[1] * cos(turn) - way[0] * sin(turn)
    way = (round(down * 1.3 / dist(way, (0, 0))), round(across * 1.3 / dist(way, (0, 0))))
    text = re.sub(r"[^0-9]", "", mark.text)
    if len(mark.cells) == 1:
        return mark._replace(kind="pointer", text=text, towards=DIRECTIONS[way])
    across_edge = [pair for pair in (mark.cells, mark.cells[::-1]) if len(pair) == 2 and pair[0].step(way) == pair[1]]
    return mark._replace(kind="chevron", cells=across_edge[0], text=text) if across_edge else mark


def _view_from_afar(cell: Cell, grid: Grid) -> Outside | None:
    """The row or column of a clue that stands behind others."""
    for way in ORTHOGONAL:
        for reach in range(2, 2 * max(grid.height, grid.width)):
            if (first := cell.step((way[0] * reach, way[1] * reach))) in grid:
                return Outside(first, way)
    return None


def _edges_under(stroke: DrawnStroke, grid: Grid) -> list[Cells]:
    """The edges within the grid that a stroke runs along, if it keeps to the grid's lines."""
    if stroke.head or any(dist(at, (round(at.x), round(at.y))) > 0.15 for at in stroke.points):
        return []
    return [edge for edge in dict.fromkeys(stroke.sides() or ()) if all(cell in grid for cell in edge)]
