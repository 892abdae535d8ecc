"""Read a SudokuMaker link: its built-in constraints, and its cosmetic marks by the rule text."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import cos, radians, sin

from gridwright import limits
from gridwright.formats.links import built_in, hues
from gridwright.formats.links.envelope import parameter, unpack
from gridwright.formats.links.figures import DrawnShape, DrawnStroke, spot
from gridwright.formats.links.importing import document
from gridwright.formats.links.metadata import read_cage_text
from gridwright.formats.links.networks import network, round_trip
from gridwright.formats.links.node import Field
from gridwright.formats.links.shapes import add_shapes
from gridwright.formats.links.sketch import Ban, Call, LinkMark, Sketch, check_count
from gridwright.formats.links.strokes import add_strokes
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import DIAGONAL, KNIGHT, ORTHOGONAL, Cell, names
from gridwright.grid.parts import components
from gridwright.puzzle.document import Document, Unread

_GIVENS, _REGIONS, _CUSTOM, _LINES, _SYMBOLS, _ROWS_AND_COLUMNS = 0, 1, 1000, 2000, 2002, 2003
_FALLING, _RISING, _NONCONSECUTIVE, _FOG_LIGHTS, _FOG_TRIGGERS = 10, 11, 15, 4000, 4001
_WHOLE = {12: "anti-king", 13: "anti-knight", 14: "disjoint-groups"}
_READ_APART = (_GIVENS, _REGIONS, _NONCONSECUTIVE, _LINES, _SYMBOLS, _ROWS_AND_COLUMNS)
_IN_CELL = {100: "even", 101: "odd", 102: "maximum", 103: "minimum", 600: "row-indexer", 601: "column-indexer"}
_ON_EDGE = {200: "difference", 201: "ratio", 202: "sum"}
_ON_LINE = {
    400: "renban", 401: "whisper", 402: "palindrome", 403: "between", 404: "region-sum", 405: "sequence",
    406: "grouped-line", 407: "lockout", 409: "double-arrow",
}  # fmt: skip
_OUTSIDE = {500: "little-killer", 501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room"}
_OPTIONS = {
    "type", "name", "style", "disabled", "solverIgnored", "regions", "areas", "cells", "clues", "lines", "groups",
    "cages", "thermometers", "slow", "bulbsWithArrows", "minDifference", "singleRegionTotals", "negative",
    "overrideNegativeRatios", "overrideNegativeDifferences",
}  # fmt: skip


def read(text: str) -> Document:
    """The puzzle in a SudokuMaker link, its payload or its JSON. Custom constraints are listed, never run.

    >>> puzzle = read('{"puzzle": {"size": 4, "constraints": [{"type": 400, "lines": [[0, 1, 5]]}]}}')
    >>> [entry[:2] for entry in puzzle.rules]
    [('latin', None), ('renban', ['r1c1 r1c2 r2c2'])]
    """
    return document(sketch_in(text))


def sketch_in(text: str) -> Sketch:
    data = unpack(parameter(text, "puzzle"))
    puzzle = data.get("puzzle") or data.get("sudoku")
    if not puzzle:
        raise data.get("puzzle").refuse("a table")
    sketch = _empty_sketch(puzzle)
    constraints = [(c.get("type").whole(), c) for c in puzzle.get("constraints").items() if not c.get("disabled")]
    of_type = defaultdict(list)
    for kind, constraint in constraints:
        of_type[kind].append(constraint)
    sketch.latin = sketch.latin or any(not c.get("areas") for c in of_type[_ROWS_AND_COLUMNS])
    sketch.set_regions(region for constraint in of_type[_REGIONS] for region in _regions(sketch.grid, constraint))
    zeros = data.get("formatVersion").text() != "1.0.0"  # there, 0 stands for no value
    _read_cells(sketch, puzzle, givens=bool(of_type[_GIVENS]), zeros=zeros)
    for kind, constraint in constraints:
        _note_options(sketch, kind, constraint)
        if kind in _OUTSIDE and _OUTSIDE[kind] != "sandwich" and not zeros:
            clues = [clue.value for clue in constraint.get("clues").items() if clue.get("value")]
            constraint = Field({"clues": clues}, constraint.path)
        if kind in _CONSTRAINTS:
            _CONSTRAINTS[kind](sketch, kind, constraint)
        elif kind in _WHOLE:
            sketch.calls.append(Call(_WHOLE[kind]))
        elif kind in (_FALLING, _RISING):
            built_in.add_diagonal(sketch, rising=kind == _RISING)
        elif kind == _FOG_LIGHTS:
            sketch.light(_cells(sketch.grid, constraint.get("cells") or constraint.get("lightCells")))
        elif kind == _FOG_TRIGGERS:
            _read_triggers(sketch, constraint)
        elif kind == _CUSTOM:
            name = constraint.get("name").text() or constraint.get("definition").get("name").text()
            sketch.unread.append(
                Unread(f"The custom constraint '{name[:80]}'", "It is JavaScript, which is never run.")
            )
            sketch.unseen.append(sketch.unread[-1])
        elif constraint.get("areas") or kind not in _READ_APART:
            sketch.unread.append(Unread(f"The constraint of type {kind}", "It is newer than this reader."))
    _read_negatives(sketch, constraints)
    _read_fortresses(sketch, of_type[102], of_type[103])
    figures = [figure for constraint in of_type[_SYMBOLS] for figure in _symbols(sketch, constraint)]
    add_shapes(sketch, [figure for figure in figures if isinstance(figure, DrawnShape)])
    strokes = [stroke for constraint in of_type[_LINES] for stroke in _strokes(sketch.grid, constraint)]
    add_strokes(sketch, strokes + [figure for figure in figures if isinstance(figure, DrawnStroke)])
    return sketch


def _empty_sketch(puzzle: Field) -> Sketch:
    custom = puzzle.get("type").text() == "custom"
    size = (puzzle.get("size") or puzzle.get("width")).whole(9, 1, limits.GRID_SIDE)
    height, width = (puzzle.get(key).whole(9, 1, limits.GRID_SIDE) if custom else size for key in ("height", "width"))
    low = puzzle.get("minDigit").whole(1, 0, limits.GRID_SIDE)
    high = puzzle.get("maxDigit").whole(9 if custom else low + size - 1, low, 2 * limits.GRID_SIDE)
    title, author, text = (puzzle.get(key).text() for key in ("name", "author", "comment"))
    return Sketch("sudokumaker", Grid(height, width), title, author, text, tuple(range(low, high + 1)), not custom)


def _note_options(sketch: Sketch, kind: int, constraint: Field) -> None:
    """List the settings that cast doubt on a constraint's usual meaning."""
    if kind >= _CUSTOM and kind != _ROWS_AND_COLUMNS:
        return
    name = constraint.get("name").text()[:80]
    which = f"constraint '{name}'" if name else f"constraint of type {kind}"
    if constraint.get("solverIgnored"):
        why = "SudokuMaker's solver is told to ignore it, so it may be there for its looks. It got its usual meaning."
        sketch.unread.append(Unread(f"The {which}", why))
    for key, value in constraint.fields() if kind in (*_CONSTRAINTS, *_WHOLE, _FALLING, _RISING) else ():
        if value and key not in _OPTIONS:
            sketch.unread.append(Unread(f"The option '{key[:60]}' of the {which}", "It is newer than this reader."))


def _cell(grid: Grid, node: Field) -> Cell:
    row, col = divmod(node.whole(None, 0, grid.height * grid.width - 1), grid.width)
    return Cell(row + 1, col + 1)


def _cells(grid: Grid, node: Field) -> Cells:
    return tuple(_cell(grid, item) for item in node.items())


def _regions(grid: Grid, constraint: Field) -> list[list[Cell]]:
    if constraint.get("regions").value is None:
        return [list(box) for box in grid.standard_boxes(grid.width)]
    regions: dict[int, list[Cell]] = defaultdict(list)
    for cell, region in zip(grid.cells, constraint.get("regions").items(), strict=False):
        regions[region.whole(-1)].append(cell)
    return [cells for region, cells in regions.items() if region >= 0]


def _read_cells(sketch: Sketch, puzzle: Field, givens: bool, zeros: bool) -> None:
    """Whatever the setter left in the other cells is the stored solution."""
    frame = sketch.grid.rectangle
    if len(puzzle.get("cells").items()) > len(frame):
        raise puzzle.get("cells").refuse(f"at most {len(frame)} cells")
    nodes = dict(zip(frame, puzzle.get("cells").items(), strict=False))
    values = {cell: node.get("value").whole() for cell, node in nodes.items() if not node.get("value").missing}
    values = {cell: value for cell, value in values.items() if value or zeros}
    sketch.givens = {cell: value for cell, value in values.items() if givens and nodes[cell].get("given")}
    if len(values) > len(sketch.givens):
        sketch.stored = [str(values.get(cell, "?")) for cell in frame]
    shown = puzzle.get("export").get("sudokuPad")
    for option, what, keys in (
        ("showColorMarks", "colours", ("colors",)),
        ("showDigits", "pencil marks", ("value", "candidates", "cornerPencilMarks")),
    ):
        marked = (node for node in nodes.values() if what == "colours" or not node.get("given"))
        if shown.get(option) and any(node.get(key) for node in marked for key in keys):
            sketch.unread.append(Unread(f"The setter's {what}", "The link shows them to solvers: they may be clues."))


def _read_triggers(sketch: Sketch, constraint: Field) -> None:
    """A trigger lights the effects that have its label. Each cell that is no override also lights its `patterns`."""
    grid, effects = sketch.grid, defaultdict[str, set[Cell]](set)
    sketch.light(())
    for effect in constraint.get("effects").items():
        effects[effect.get("label").text()].update(_cells(grid, effect.get("cells")))
    for trigger in constraint.get("triggers").items():
        sketch.add_trigger(_cells(grid, trigger.get("cells")), effects[trigger.get("label").text()])
    row, column = [(0, k) for k in range(-grid.width, grid.width)], [(r, 0) for r in range(-grid.height, grid.height)]
    patterns = ([(0, 0)], ORTHOGONAL, DIAGONAL, KNIGHT, row, column)
    moves = {move for number in constraint.get("patterns").items() for move in patterns[number.whole(0, 0, 5)]}
    for cell in sorted(set(grid.cells).difference(_cells(grid, constraint.get("overrides")))):
        sketch.add_trigger([cell], map(cell.step, moves))


def _groups(sketch: Sketch, constraint: Field) -> list[list[int]]:
    masks = (mask.whole(None, 0) for mask in constraint.get("groups").items())
    return sorted([digit for digit in sketch.digits if mask >> digit & 1] for mask in masks)


def _usual_groups(sketch: Sketch) -> dict[str, list[list[int]]]:
    digits, third = list(sketch.digits), len(sketch.digits) // 3
    return {
        "entropic": [digits[:third], digits[third : 2 * third], digits[2 * third :]] if len(digits) % 3 == 0 else [],
        "modular": [digits[0::3], digits[1::3], digits[2::3]],
        "parity-line": [digits[0::2], digits[1::2]],
    }


def _global_groups(sketch: Sketch, kind: int, constraint: Field) -> None:
    groups, usual = _groups(sketch, constraint), _usual_groups(sketch)
    if groups:
        rule = "global-entropy" if groups == usual["entropic"] else "global-mod" if groups == usual["modular"] else None
        sketch.calls.append(Call(rule) if rule else Call("global-groups", named={"groups": groups}))


def _in_cell(sketch: Sketch, kind: int, constraint: Field) -> None:
    for cell in _cells(sketch.grid, constraint.get("cells")):
        built_in.add_in_cell(sketch, _IN_CELL[kind], cell)


def _read_fortresses(sketch: Sketch, *kinds: list[Field]) -> None:
    """Our maximum or minimum cell is exempt from all its like, and SudokuMaker's only from those of its constraint."""
    for constraints, order in zip(kinds, (1, -1), strict=True):
        walls = [set(_cells(sketch.grid, constraint.get("cells"))) for constraint in constraints]
        every = set().union(*walls)
        for wall in walls:
            edges = ((c, d) for c in sorted(wall) for d in sketch.grid.neighbours(c) if d in every and d not in wall)
            sketch.calls += [Call("greater-than", edge[::order]) for edge in edges]


def _counting_circles(sketch: Sketch, kind: int, constraint: Field) -> None:
    cells = tuple(sorted(set(_cells(sketch.grid, constraint.get("cells")))))
    for cell in cells:
        sketch.add("circle", (cell,), Call("counting-circles", cells))


def _edge(grid: Grid, clue: Field) -> Cells:
    """Each row has the ids of its cells' left edges, then those of their bottom edges."""
    row, rest = divmod(clue.get("edge").whole(None, 0, 2 * grid.height * grid.width), 2 * grid.width)
    cell = Cell(row + 1, rest % grid.width + 1)
    return (cell.step((0, -1)), cell) if rest < grid.width else (cell, cell.step((1, 0)))


def _on_edge(sketch: Sketch, kind: int, constraint: Field) -> None:
    for clue in constraint.get("clues").items():
        value = clue.get("value").whole({200: 1, 201: 2}.get(kind, 0), 0)
        if _ON_EDGE[kind] != "sum" or value in (5, 10):  # any other is neither drawn nor checked
            built_in.add_on_edge(sketch, _ON_EDGE[kind], _edge(sketch.grid, clue), value)


def _read_negatives(sketch: Sketch, constraints: list[tuple[int, Field]]) -> None:
    """A clue exempts its edge from its own kind's negative rule, and a dot may override the other colour's too."""
    exempt: dict[int, set[Cells]] = defaultdict(set)
    on_edges = [(kind, constraint) for kind, constraint in constraints if kind in _ON_EDGE]
    for kind, constraint in on_edges:
        edges = (_edge(sketch.grid, clue) for clue in constraint.get("clues").items())
        inside = {edge for edge in edges if all(cell in sketch.grid for cell in edge)}
        exempt[kind] |= inside
        for other, key in ((200, "overrideNegativeDifferences"), (201, "overrideNegativeRatios")):
            if kind != 202 and constraint.get(key).value is not False:  # it is on unless the link says otherwise
                exempt[other] |= inside
    if any(kind == _NONCONSECUTIVE for kind, _ in constraints):
        sketch.bans.append(Ban("difference", 1, frozenset(exempt[200])))
    for kind, constraint in on_edges:
        for value in constraint.get("negative").items():
            sketch.bans.append(Ban(_ON_EDGE[kind], value.whole(None, 0), frozenset(exempt[kind])))


def _thermos(sketch: Sketch, kind: int, constraint: Field) -> None:
    for line in constraint.get("thermometers").items():
        call = Call("slow-thermo" if constraint.get("slow") else "thermo")
        built_in.add_line(sketch, call, _cells(sketch.grid, line), _colour(constraint.get("style")))


def _cages(sketch: Sketch, kind: int, constraint: Field) -> None:
    for cage in constraint.get("cages").items():
        cells, text = tuple(dict.fromkeys(_cells(sketch.grid, cage.get("cells")))), cage.get("value").text().strip()
        if read_cage_text(sketch, text, cells) or not cells:
            continue
        if kind == 301:
            built_in.add_cage(sketch, cells, "" if text == "0" else text)
        elif kind == 304 and re.fullmatch(r"([0-9]{2}){1,20}", text):
            sketch.add("cage", cells, Call("look-and-say", cells, [int(digit) for digit in text]), text=text)
        else:
            colour = hues.parse(constraint.get("style").get("cage").get("color").text() or "black")
            if colour or text:
                sketch.marks.append(LinkMark("cage" if colour else "drawing", cells, colour, text))


def _clones(sketch: Sketch, kind: int, constraint: Field) -> None:
    """Each group is a set of cells that hold one digit."""
    for group in constraint.get("groups").items():
        for one, other in pairwise(dict.fromkeys(_cells(sketch.grid, group))):
            built_in.add_clone(sketch, (one,), (other,))


def _quadruples(sketch: Sketch, kind: int, constraint: Field) -> None:
    grid = sketch.grid
    for clue in constraint.get("clues").items():
        row, col = divmod(clue.get("corner").whole(None, 0, (grid.height + 1) * (grid.width + 1) - 1), grid.width + 1)
        cells = tuple(Cell(r, k) for r in (row, row + 1) for k in (col, col + 1) if Cell(r, k) in grid)
        built_in.add_quadruple(sketch, cells, [digit.whole(None, 0) for digit in clue.get("digits").items()])


def _all_different(sketch: Sketch, kind: int, constraint: Field) -> None:
    if len(cells := tuple(dict.fromkeys(_cells(sketch.grid, constraint.get("cells"))))) > 1:
        sketch.add("fill", cells, Call("all-different", cells))


def _lines(sketch: Sketch, kind: int, constraint: Field) -> None:
    call = Call("region-total" if constraint.get("singleRegionTotals") else _ON_LINE[kind])
    if call.rule == "whisper" and (gap := constraint.get("minDifference").whole(5, 0)) != 5:
        call = call._replace(value=gap)
    elif call.rule == "lockout":
        call = call._replace(value=len(sketch.digits) // 2)
    elif call.rule == "grouped-line":
        groups = _groups(sketch, constraint)
        if not groups:
            if constraint.get("lines"):
                sketch.unread.append(Unread("The entropy lines", "They have no groups of digits."))
            return
        usual = next((rule for rule, its in _usual_groups(sketch).items() if its == groups), None)
        call = Call(usual) if usual else call._replace(named={"groups": groups})
    style = constraint.get("style")
    lines = [cells for line in constraint.get("lines").items() if len(cells := _cells(sketch.grid, line)) > 1]
    joined = _joined(sketch, call.rule, lines) if call.rule in ("renban", "region-sum", "region-total") else {}
    for line in lines:
        built_in.add_line(sketch, call, line, _colour(style.get("lines") or style))
        if line[0] in joined:
            sketch.marks[-1].built_in = (joined[line[0]],)


def _joined(sketch: Sketch, rule: str, lines: list[Cells]) -> dict[Cell, Call]:
    """The clue of each cell of a line that meets another or itself: within one constraint, such lines are one."""
    linked, starts = network(lines), Counter(line[0] for line in lines)
    starts.update(line[0] for line in lines if len(set(line)) < len(line) - (line[0] == line[-1]))
    homes = sketch.homes()
    calls: dict[Cell, Call] = {}
    for cells in components(list(linked), linked.__getitem__):
        if (count := sum(starts[cell] for cell in cells)) > 1:
            check_count(count * len(cells) / 10)
            call = Call(rule, round_trip(linked, cells[0]))
            if rule == "region-sum" and homes:
                segments = components(cells, lambda c: [d for d in linked[c] if homes.get(d) == homes.get(c)])
                call = Call("equal-sums", named={"sets": [names(sorted(segment)) for segment in segments]})
            calls |= dict.fromkeys(cells, call)
    return calls


def _arrows(sketch: Sketch, kind: int, constraint: Field) -> None:
    for bulb in constraint.get("bulbsWithArrows").items():
        lines = [_cells(sketch.grid, line) for line in bulb.get("arrows").items()]
        built_in.add_arrows(sketch, _cells(sketch.grid, bulb.get("bulbCells")), lines)


def _outside(sketch: Sketch, kind: int, constraint: Field) -> None:
    grid = sketch.grid
    for clue in constraint.get("clues").items():
        cell = Cell(*divmod(clue.get("outerCell").whole(None, 0, (grid.height + 2) * (grid.width + 2)), grid.width + 2))
        slant = None
        if kind == 500:
            ways = ((1, -1), (-1, 1)) if clue.get("diagonal").whole() == 1 else ((1, 1), (-1, -1))
            slant = next((way for way in ways if grid.spans(cell.step(way))), ways[0])
        if not clue.get("value").missing:
            built_in.add_outside(sketch, _OUTSIDE[kind], cell, clue.get("value").text(), slant)


_CONSTRAINTS: dict[int, Callable[[Sketch, int, Field], None]] = {
    **dict.fromkeys(_IN_CELL, _in_cell),
    **dict.fromkeys(_ON_EDGE, _on_edge),
    **dict.fromkeys(_ON_LINE, _lines),
    **dict.fromkeys(_OUTSIDE, _outside),
    **dict.fromkeys((301, 304, 2001), _cages),
    16: _global_groups,
    300: _thermos,
    302: _clones,
    303: _quadruples,
    305: _all_different,
    306: _counting_circles,
    408: _arrows,
}


def _colour(style: Field) -> hues.Colour | None:
    return hues.parse(style.get("color").text())


def _strokes(grid: Grid, constraint: Field) -> list[DrawnStroke]:
    style = constraint.get("style")
    colour = hues.parse(style.get("color").text() or "grey")
    lines = (
        tuple(spot(p.get("y"), p.get("x"), grid) for p in line.items()) for line in constraint.get("lines").items()
    )
    return [DrawnStroke(points, colour, style.get("thickness").number(0.15)) for points in lines if colour]


def _symbols(sketch: Sketch, constraint: Field) -> list[DrawnShape | DrawnStroke]:
    grid, styles = sketch.grid, constraint.get("params").items()
    figures: list[DrawnShape | DrawnStroke] = []
    for symbol in constraint.get("symbols").items():
        if isinstance(symbol.value, dict):
            x, y, style = symbol.get("position").get("x"), symbol.get("position").get("y"), symbol.get("params")
        elif len(symbol.items()) > 1 and styles:
            x, y, index, *_ = *symbol.items(), Field(0)
            style = styles[index.whole(0, 0, len(styles) - 1)]
        else:
            raise symbol.refuse("a position and a style")
        at, form, angle = spot(y, x, grid), style.get("type").text(), style.get("angle").number(0)
        fill, rim = hues.parse(style.get("fill").text()), hues.parse(style.get("stroke").text())
        rim = rim if style.get("strokeWidth").number(1) else None
        if form == "arrow":
            way, half = (sin(radians(angle)), cos(radians(angle))), min(abs(style.get("length").number(0.5)), 40) / 2
            figures.append(DrawnStroke((at.moved(way, -half), at.moved(way, half)), rim or hues.BLACK, 0.05, head=True))
        elif form == "text":
            figures.append(
                DrawnShape(at, text=style.get("text").text(), angle=angle, font=style.get("size").number(0), ink=fill)
            )
        elif form == "ellipse":
            height, width = (2 * style.get(key).number(0) for key in ("ry", "rx"))
            figures.append(DrawnShape(at, height, width, True, fill, rim, angle=angle))
        elif form != "rectangle":
            sketch.marks.append(LinkMark("drawing", at.around_in(grid), fill or rim))
        else:
            height, width = (style.get(key).number(0.5) for key in ("height", "width"))
            figures.append(DrawnShape(at, height, width, False, fill, rim, angle=angle))
    return figures
