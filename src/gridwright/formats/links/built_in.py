"""The constraints that f-puzzles and SudokuMaker both have built in, each with the mark that shows it."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.formats.links import hues
from gridwright.formats.links.meanings import arrow_call, diagonal_call
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, check_count, number
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import Cell, Move, names

_ENDS = {"between": "circle", "double-arrow": "circle", "lockout": "diamond"}
_IN_CELL = {"odd": "circle", "even": "square"}


def add_line(sketch: Sketch, call: Call, cells: Cells, colour: hues.Colour | None = None) -> None:
    if len(cells) < 2:
        return
    if call.rule == "double-arrow" and len(cells) == 2:  # nothing lies between its circles
        sketch.marks.append(LinkMark("drawing", cells, colour, "double arrow"))
        return
    line = sketch.add("thermo" if call.rule.endswith("thermo") else "line", cells, call._replace(place=cells))
    line.colour = colour
    if call.rule in _ENDS:
        line.parts = tuple(sketch.add(_ENDS[call.rule], (end,)) for end in (cells[0], cells[-1]))


def add_arrows(sketch: Sketch, bulb: Cells, lines: Sequence[Cells]) -> None:
    """Each line starts in the bulb. A bulb of several cells is a number, read in reading order."""
    check_count(len(bulb) * len(lines))
    if not bulb:
        return
    ring = LinkMark("circle" if len(bulb) == 1 else "pill", tuple(sorted(set(bulb))), hues.WHITE)
    sketch.marks.append(ring)
    for cells in lines:
        if len(cells) > 1 and cells[0] in bulb:
            ring.built_in = ()
            sketch.add("arrow", cells, arrow_call(cells, ring.cells)).parts = (ring,)
        elif len(cells) > 1:
            sketch.marks.append(LinkMark("drawing", cells, text="arrow"))


def add_in_cell(sketch: Sketch, rule: str, cell: Cell) -> None:
    mark = sketch.add(_IN_CELL.get(rule, "fill"), (cell,), Call(rule, (cell,)))
    mark.colour = hues.GREY if rule in _IN_CELL else None


def add_cage(sketch: Sketch, cells: Cells, text: str) -> None:
    if cells and (not text or number(text) is not None):
        sketch.add("cage", cells, Call("cage", cells, number(text) or None), text=text)  # 0 stands for no total
    elif cells:
        sketch.marks.append(LinkMark("cage", cells, text=text))


def add_clone(sketch: Sketch, cells: Cells, copy: Cells) -> None:
    sketch.add("fill", cells + copy, Call("clone", cells, names(copy)))


def add_on_edge(sketch: Sketch, relation: str, cells: Cells, value: int) -> None:
    """A `difference`, `ratio` or `sum` of two cells."""
    usual = {("difference", 1): "white-dot", ("ratio", 2): "black-dot", ("sum", 10): "x-pair", ("sum", 5): "v-pair"}
    rule = usual.get((relation, value))
    call = Call(rule, cells) if rule else Call("pair-sum" if relation == "sum" else relation, cells, value)
    text = {"x-pair": "X", "v-pair": "V"}.get(rule, "") if rule else str(value)
    if not is_edge(cells) or (relation, value) == ("ratio", 0):
        sketch.marks.append(LinkMark("drawing", cells, text=f"{relation} {value}"))
    elif relation == "sum":
        sketch.add("sign", cells, call, text=text)
    else:
        sketch.add("dot", cells, call, text=text).colour = hues.WHITE if relation == "difference" else hues.BLACK


def is_edge(cells: Cells) -> bool:
    return len(cells) == 2 and abs(cells[0].row - cells[1].row) + abs(cells[0].col - cells[1].col) == 1


def add_quadruple(sketch: Sketch, cells: Cells, digits: list[int]) -> None:
    cells = tuple(sorted(set(cells)))
    square = len(cells) == 4 and cells[1:] == tuple(cells[0].step(move) for move in ((0, 1), (1, 0), (1, 1)))
    if digits and cells:
        call = Call("quadruple" if square else "contains", cells, digits)
        sketch.add("quad" if square else "cage", cells, call, text=" ".join(map(str, digits))).colour = hues.WHITE
    elif square:
        sketch.marks.append(LinkMark("quad", cells, hues.WHITE))


def add_outside(sketch: Sketch, rule: str, cell: Cell, text: str, slant: Move | None = None) -> None:
    """A clue that stands in `cell`, outside the grid."""
    view = Outside(cell.step(slant), slant) if slant else sketch.view_from(cell)
    if not slant and not view and sketch.grid.holes:  # it stands beyond the margin
        view = Sketch("", Grid(sketch.grid.height, sketch.grid.width)).view_from(cell)
    if view and not (sketch.grid.spans(view.first) and sketch.grid.ray(*view)):
        view = None
    mark = LinkMark("slant" if slant else "outside", (cell,), text=text, view=view)
    value = number(text)
    if view and (value or (value == 0 and (rule == "sandwich" or 0 in sketch.digits))):
        mark.built_in = (Call(rule, view, value),)
    if text or slant:
        sketch.marks.append(mark)


def add_diagonal(sketch: Sketch, rising: bool) -> None:
    grid = sketch.grid
    start, way = (Cell(1, grid.width), (1, -1)) if rising else (Cell(1, 1), (1, 1))
    if len(cells := grid.ray(start, way)) > 1:
        sketch.add("diagonal", cells, diagonal_call(cells, sketch))
