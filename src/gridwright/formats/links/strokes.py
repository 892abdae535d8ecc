"""The marks that strokes make: lines, thermometers, arrows, diagonals and signs."""

from __future__ import annotations

import re
from collections import defaultdict
from math import dist

from gridwright.draw.marks import Point, centre
from gridwright.formats.links.figures import DrawnStroke, is_path
from gridwright.formats.links.sketch import LinkMark, Sketch, check_count
from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import DIRECTIONS, Cell


def add_strokes(sketch: Sketch, strokes: list[DrawnStroke]) -> None:
    """Add the strokes' marks. The shapes' marks must be there already: bulbs and outside clues are among them."""
    check_count(sum(1 + stroke.length / 4 + (stroke.length / 40) ** 2 for stroke in strokes))
    lines, arrows = [], []
    homes = sketch.homes()
    for stroke in dict.fromkeys(strokes):
        if len(stroke.points) < 2 or _is_grid_line(stroke, sketch, homes):
            continue
        if not stroke.length:  # its round ends still make a spot
            if stroke.colour.word != "white" and stroke.width > 0.1 and not stroke.head:
                near = stroke.points[0].around_in(sketch.grid)
                sketch.marks.append(LinkMark("drawing", near, stroke.colour, figures=(stroke,)))
            continue
        cells = _arrow_cells(stroke) if stroke.head else stroke.cells()
        if mark := _diagonal(stroke, cells, sketch) or _sign(stroke, sketch):
            mark.figures = (stroke,)
            sketch.marks.append(mark)
        elif stroke.head and _slants_a_clue(stroke, sketch):
            continue
        elif is_path(cells) and all(cell in sketch.grid for cell in cells):
            if stroke.head:
                arrows.append(LinkMark("arrow", cells, stroke.colour, size=stroke.width, figures=(stroke,)))
            else:
                lines.append((stroke, cells))
        elif stroke.head and len(cells) == 1 and cells[0] in sketch.grid:
            sketch.marks.append(
                LinkMark("pointer", cells, stroke.colour, DIRECTIONS.get(stroke.heading, ""), figures=(stroke,))
            )
        else:
            near = tuple({cell: None for point in stroke.points for cell in point.around(0.05) if cell in sketch.grid})
            sketch.marks.append(LinkMark("drawing", near, stroke.colour, figures=(stroke,)))
    marks = _joined(lines)
    _root_arrows(arrows, marks, sketch)
    # A bulb is only a filled circle, so where the rules speak of lines and not of bulbs there are no thermometers.
    if re.search("therm|bulb|increas", sketch.text, re.IGNORECASE) or "line" not in sketch.text.lower():
        _root_thermos(marks, sketch)
    _note_forks(marks)
    sketch.marks += arrows + marks


def _is_grid_line(stroke: DrawnStroke, sketch: Sketch, homes: dict[Cell, int]) -> bool:
    """Whether it only redraws or rubs out what the grid and its regions already show."""
    if any(abs(v - round(v)) > 0.06 for point in stroke.points for v in point):
        return False
    if (sides := stroke.sides()) is None:
        return False
    if stroke.colour.word == "white" or (stroke.width < 0.025 and stroke.colour.word in ("grey", "black")):
        return True
    return not any(c in sketch.grid and d in sketch.grid and homes.get(c) == homes.get(d) for c, d in sides)


def _arrow_cells(stroke: DrawnStroke) -> Cells:
    """An arrow starts at the rim of its circle, and may stop short of its last cell's centre."""
    first, second = stroke.points[:2]
    back = (first.y - second.y, first.x - second.x)
    start = first.moved(back, 0.15 / (dist(first, second) or 1))
    cells = (start.cell, *stroke.cells(), stroke.points[-1].cell) if stroke.length > 0.25 else (first.cell,)
    return tuple(cell for i, cell in enumerate(cells) if not i or cell != cells[i - 1])


def _diagonal(stroke: DrawnStroke, cells: Cells, sketch: Sketch) -> LinkMark | None:
    inside = tuple(cell for cell in cells if cell in sketch.grid)
    corners = sketch.grid.cells[0], sketch.grid.cells[-1]
    side = corners[1].row - corners[0].row + 1
    on_corners = all(len(end.around()) == 4 for end in (stroke.points[0], stroke.points[-1]))
    if on_corners and not stroke.head and len(inside) == side > 1:
        across = {abs(inside[0].row - inside[-1].row), abs(inside[0].col - inside[-1].col)}
        if across == {side - 1}:
            return LinkMark("diagonal", tuple(sorted(inside)), stroke.colour)
    return None


def _sign(stroke: DrawnStroke, sketch: Sketch) -> LinkMark | None:
    """An inequality sign that is drawn as a chevron, or as a bare arrowhead. Its first cell is the larger."""
    if stroke.head and stroke.length < 0.1:
        tip, way = stroke.points[-1], stroke.heading
        at = tip.moved(way, -0.1)
    elif not stroke.head and len(stroke.points) == 3 and stroke.length < 0.9:
        one, tip, other = stroke.points
        back = Point((one.x + other.x) / 2, (one.y + other.y) / 2)
        way = stroke._replace(points=(back, tip)).heading
        at = Point((back.x + tip.x) / 2, (back.y + tip.y) / 2)
    else:
        return None
    cells = at.around()
    for pair in (cells, cells[::-1]):
        if len(pair) == 2 and pair[0].step(way) == pair[1] and all(cell in sketch.grid for cell in pair):
            return LinkMark("sign", pair, stroke.colour, ">")
    return None


def _slants_a_clue(stroke: DrawnStroke, sketch: Sketch) -> bool:
    """If this is the arrow of a clue outside the grid, turn that clue along the diagonal."""
    way, tip = stroke.heading, stroke.points[-1]
    if stroke.points[0].cell in sketch.grid or 0 in way or stroke.length > 1.2:
        return False
    first = Point(round(tip.x), round(tip.y)).moved(way, 0.5).cell
    if first not in sketch.grid:
        return False
    view = Outside(first, way)
    beside = view.spot
    clue = next((m for m in sketch.marks if m.kind == "outside" and m.cells == (beside,)), None)
    if clue:
        clue.kind, clue.view = "slant", view
        if clue.figures:
            clue.figures += (stroke,)
    else:
        sketch.marks.append(LinkMark("slant", (beside,), view=view))
    return True


def _joined(lines: list[tuple[DrawnStroke, Cells]]) -> list[LinkMark]:
    """One mark for each line as it looks: strokes of one colour that meet end to end are one line."""
    ends: dict[object, list[int]] = defaultdict(list)
    for i, (stroke, _) in enumerate(lines):
        for end in (stroke.points[0], stroke.points[-1]):
            ends[stroke.colour, round(end.y, 1), round(end.x, 1)].append(i)
    marks = [
        LinkMark("line", cells, stroke.colour, size=stroke.width, forked=_is_centred(stroke), figures=(stroke,))
        for stroke, cells in lines
    ]
    owner = list(range(len(lines)))
    for meeting in ends.values():
        if len(meeting) == 2 and (kept := owner[meeting[0]]) != (other := owner[meeting[1]]):
            a, b = marks[kept].cells, marks[other].cells
            joins = [x + y[1:] for x in (a, a[::-1]) for y in (b, b[::-1]) if x[-1] == y[0] and x[-2] != y[1]]
            if joins and marks[kept].size == marks[other].size:
                marks[kept].cells = joins[0]
                marks[kept].figures += marks[other].figures
                owner = [kept if i == other else i for i in owner]
    return [mark for i, mark in enumerate(marks) if owner[i] == i]


def _is_centred(stroke: DrawnStroke) -> bool:
    """Lines that share a cell without meeting are drawn off its centre."""
    return all(dist(point, centre(point.cell)) < 0.1 for point in stroke.points)


def _note_forks(lines: list[LinkMark]) -> None:
    """Of the lines that could fork, leave `forked` only those where one ends on another."""
    on: dict[object, list[LinkMark]] = defaultdict(list)
    lines = [line for line in lines if line.forked]
    for line in lines:
        line.forked = False
        for cell in set(line.cells):
            on[line.colour, cell].append(line)
    for line in lines:
        for end in (line.cells[0], line.cells[-1]):
            if len(meeting := on[line.colour, end]) > 1:
                for other in meeting:
                    other.forked = True


def _root_arrows(arrows: list[LinkMark], lines: list[LinkMark], sketch: Sketch) -> None:
    """Trace each arrow back to its circle or pill, along the arrow or bare shaft that it branches from."""
    rings = [m for m in sketch.marks if m.kind in ("circle", "pill") and m.size > 0.5 and m.built_in is None]
    bulbs = {cell: ring for ring in rings for cell in ring.cells}
    styles = {(arrow.colour, arrow.size) for arrow in arrows}
    shafts = [line for line in lines if (line.colour, line.size) in styles]
    trunks: dict[Cell, tuple[Cells, LinkMark]] = {}
    for stem in arrows + shafts:
        for cells in [stem.cells] if stem.kind == "arrow" else [stem.cells, stem.cells[::-1]]:
            if cells[0] in bulbs:
                trunks |= {cell: (cells[:i], stem) for i, cell in enumerate(cells) if i and cell not in trunks}
    for arrow in arrows:
        if arrow.cells[0] not in bulbs and arrow.cells[0] in trunks:
            before, stem = trunks[arrow.cells[0]]
            arrow.cells, arrow.parts = before + arrow.cells, (stem,) if stem.kind == "line" else ()
        if bulb := bulbs.get(arrow.cells[0]):
            while len(arrow.cells) > 2 and arrow.cells[1] in bulb.cells:
                arrow.cells = arrow.cells[1:]
            arrow.parts = (bulb, *arrow.parts)


def _root_thermos(lines: list[LinkMark], sketch: Sketch) -> None:
    """Turn the lines that grow from a bulb of their own colour into thermometers, one for each tip."""
    circles = [m for m in sketch.marks if m.kind == "circle" and m.size > 0.5 and not m.text and m.built_in is None]
    bulbs = {(m.colour.word, m.cells[0]): m for m in circles if m.colour and m.colour.word != "white"}
    grown: dict[tuple[object, ...], Cells] = {}  # a cell of a thermometer of some style -> the way there from the bulb
    used: set[LinkMark] = set()
    tips: set[Cell] = set()
    waiting = list(lines)
    while True:
        before = len(waiting)
        for line in list(waiting):
            word = line.colour and line.colour.word
            roots = [i for i, cell in enumerate(line.cells) if (word or "", cell) in bulbs]
            joints = [i for i, cell in enumerate(line.cells) if (line.colour, line.size, cell) in grown]
            ends = [i for i in joints if i in (0, len(line.cells) - 1)]
            # A line that only crosses a thermometer is a branch of it, unless the rules know other lines of its colour.
            other_use = re.search(f"{word} line|gray line|palindrom", sketch.text, re.IGNORECASE)
            ends = ends or [i for i in joints if line.cells[i] in tips or not other_use]
            if len(roots) > 1 or not (roots or ends):
                continue
            at = (roots or ends)[0]
            stem = (line.cells[at],) if roots else grown[line.colour, line.size, line.cells[at]]
            used |= {bulbs[word or "", stem[0]]}
            for branch in (line.cells[at + 1 :], line.cells[:at][::-1]):
                if branch:
                    sketch.marks.append(LinkMark("thermo", stem + branch, line.colour))
                    tips.add(branch[-1])
                    grown |= {(line.colour, line.size, c): stem + branch[: i + 1] for i, c in enumerate(branch)}
            waiting.remove(line)
        if len(waiting) == before:
            break
    lines[:] = waiting
    sketch.marks[:] = [mark for mark in sketch.marks if mark not in used]
