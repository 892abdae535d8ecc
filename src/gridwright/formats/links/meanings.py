"""For each thing that a rule text can state: the marks that it is about, and the clues that it makes of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from gridwright.formats.links.networks import network, round_trip
from gridwright.formats.links.sketch import Call, LinkMark, Sketch, number
from gridwright.formats.prose import Statement
from gridwright.grid.board import Cells
from gridwright.grid.cells import ORTHOGONAL, Cell, names
from gridwright.grid.parts import components


class Evidence(NamedTuple):
    """A statement, the marks that it may be about, and what else the text states."""

    statement: Statement
    marks: list[LinkMark]
    sketch: Sketch
    stated: frozenset[str]


Found: TypeAlias = Iterator[tuple[Call | None, list[LinkMark]]]
"""Clues, each with the marks that it explains."""
Reader: TypeAlias = Callable[[Evidence], Found]


class Meaning(NamedTuple):
    kinds: str  # of mark; none for a rule about the whole grid
    read: Reader
    confirms: str = ""  # the built-in rules that it merely describes, besides that of its own name
    usual: str = ""  # the colours that such marks have when the text names none
    adds: bool = False  # it holds beside whatever else its marks mean


def _plain(rule: str) -> Reader:
    """A rule that takes a mark's cells and no clue."""
    return lambda case: ((Call(rule, mark.cells), [mark]) for mark in case.marks if not mark.text)


def _unbranched(rule: str) -> Reader:
    """A line rule whose meaning on a fork is not settled."""
    return lambda case: (
        (Call(rule, line.cells, next(iter(case.statement.numbers), None)), [line])
        for line in case.marks
        if not line.forked
    )


def _unlooped(read: Reader) -> Reader:
    """A rule that counts from a line's ends, which a loop does not show."""
    return lambda case: read(case._replace(marks=[m for m in case.marks if m.cells[0] != m.cells[-1]]))


def _whisper(case: Evidence) -> Found:
    gap = (*case.statement.numbers, 5)[0]
    return ((Call("whisper", line.cells, None if gap == 5 else gap), [line]) for line in case.marks)


def _line_set(rule: str) -> Reader:
    """A rule about all of a line's cells at once. A forked line is walked out and back along each branch."""

    def read(case: Evidence) -> Found:
        forks: dict[object, list[LinkMark]] = defaultdict(list)
        for line in case.marks:
            for cell in set(line.cells) if line.forked else ():
                forks[line.colour, cell].append(line)

        def branches(line: LinkMark) -> Iterator[LinkMark]:
            for joint in line.cells if line.forked else ():
                for other in forks[line.colour, joint]:
                    if joint in (line.cells[0], line.cells[-1], other.cells[0], other.cells[-1]):
                        yield other

        for group in components(case.marks, branches):
            walk = round_trip(network(line.cells for line in group), group[0].cells[0]) if group[1:] else group[0].cells
            yield Call(rule, tuple(dict.fromkeys(walk)) if rule == "all-different" else walk), group

    return read


def _zipper(case: Evidence) -> Found:
    spots = (m for m in case.sketch.marks if m.kind in ("circle", "dot") and not m.text)
    centres = {m.cells: [m] for m in spots if m.colour and m.colour.word not in ("white", "black")}
    for line in case.marks:
        half = len(line.cells) // 2
        middle = tuple(sorted({line.cells[half], line.cells[-1 - half]}))
        if not line.forked:
            yield Call("zipper", line.cells), [line, *centres.get(middle, ())]


def _with_ends(rule: str, form: str = "circle") -> Reader:
    """A rule for each stretch of a line between two shapes."""

    def read(case: Evidence) -> Found:
        ends = {m.cells[0]: m for m in case.sketch.marks if m.kind == form and not m.text and m.size > 0.5}
        for line in case.marks:
            stops = [i for i, cell in enumerate(line.cells) if cell in ends]
            if stops[:1] == [0] and stops[-1] == len(line.cells) - 1:
                for i, j in pairwise(stops):
                    stretch = line.cells[i : j + 1]
                    yield Call(rule, stretch) if j > i + 1 else None, [line, ends[stretch[0]], ends[stretch[-1]]]

    return read


def _index_line(case: Evidence) -> Found:
    starts = {m.cells[0]: m for m in case.sketch.marks if m.kind == "diamond"}
    for line in case.marks:
        ways = [cells for cells in (line.cells, line.cells[::-1]) if cells[0] in starts]
        if len(ways) == 1 and not line.forked:
            yield Call("index-line", ways[0]), [line, starts[ways[0][0]]]


def _each_cell(rule: str) -> Reader:
    return lambda case: ((Call(rule, (cell,)), [mark]) for mark in case.marks if not mark.text for cell in mark.cells)


def arrow_call(line: Cells, bulb: Cells) -> Call:
    return Call("arrow", line) if len(bulb) == 1 else Call("pill-arrow", line, names(bulb))


def _arrow(case: Evidence) -> Found:
    for arrow in case.marks:
        if arrow.parts and arrow.parts[0].kind != "line" and not arrow.parts[0].text:
            yield arrow_call(arrow.cells, arrow.parts[0].cells), [arrow, *arrow.parts]


def _cage_sum(case: Evidence) -> Found:
    for cage in case.marks:
        repeats = cage.repeats or "cage-repeats" in case.stated
        said = "".join(map(str, case.statement.numbers))
        text = cage.text.replace(" ", "") or said
        if said not in ("", text):
            continue
        if text in ("", "?") and len(cage.cells) > 1:
            yield None if repeats else Call("cage", cage.cells), [cage]
        elif number(text) is not None or re.fullmatch(r"[<>][0-9]{1,4}", text):
            yield Call("sum-cage" if repeats else "cage", cage.cells, text if text[0] in "<>" else int(text)), [cage]


def _cage_distinct(case: Evidence) -> Found:
    return ((Call("cage", cage.cells), [] if cage.text else [cage]) for cage in case.marks if len(cage.cells) > 1)


def _equal_cages(case: Evidence) -> Found:
    if len(case.marks) > 1:
        sets = [names(cage.cells) for cage in case.marks]
        yield Call("equal-sums", named={"sets": sets}), [cage for cage in case.marks if not cage.text]


def _cage_signs(case: Evidence) -> Found:
    cages = {cell: cage for cage in case.sketch.marks if cage.kind == "cage" for cell in cage.cells}
    for sign in case.marks:
        one, other = (cages.get(cell) for cell in sign.cells)
        if one and other and one is not other:
            if sign.text == "=":
                yield Call("equal-sums", named={"sets": [names(one.cells), names(other.cells)]}), [sign]
            elif larger := _larger_first(sign):
                yield Call("greater-sum", cages[larger[0]].cells, names(cages[larger[1]].cells)), [sign]


def _larger_first(sign: LinkMark) -> Cells:
    upright = sign.text == "V" and sign.cells[0].col == sign.cells[1].col
    return sign.cells if sign.text in (">", "v") or upright else ()


def _inequality(case: Evidence) -> Found:
    for sign in case.marks:
        if (cells := _larger_first(sign)) and not (sign.text == "V" and "v-pair" in case.stated):
            yield Call("greater-than", cells), [sign]


def _lettered(rule: str, letter: str) -> Reader:
    return lambda case: ((Call(rule, mark.cells), [mark]) for mark in case.marks if mark.text.upper() == letter)


def _numbered(rule: str) -> Reader:
    """A rule that takes a mark's place and the number on it."""

    def read(case: Evidence) -> Found:
        for mark in case.marks:
            clue = number(mark.text.removeprefix("#") if rule == "full-rank" else mark.text)
            if clue is not None and (place := mark.view if mark.kind in ("outside", "slant") else mark.cells):
                yield Call(rule, place, clue), [mark]

    return read


def _sandwich(case: Evidence) -> Found:
    crusts = sorted(case.statement.numbers)
    usual = crusts in ([], [case.sketch.digits[0], case.sketch.digits[-1]])
    for call, marks in _numbered("sandwich")(case):
        if usual:
            yield call, marks
        elif call and len(set(crusts) & set(case.sketch.digits)) == 2:
            yield call._replace(value=None, named={"total": call.value, "crusts": crusts}), marks


def _quadruple(case: Evidence) -> Found:
    for quad in case.marks:
        wanted = re.sub(r"[ ,]", "", quad.text)
        if re.fullmatch("[0-9]{1,4}", wanted) and case.sketch.digits[-1] < 10:
            yield Call("quadruple", quad.cells, [int(digit) for digit in wanted]), [quad]


def _counting_circles(case: Evidence) -> Found:
    if circles := [mark for mark in case.marks if not mark.text]:
        yield Call("counting-circles", tuple(sorted({mark.cells[0] for mark in circles}))), circles


def _patches(fills: list[LinkMark]) -> list[dict[Cell, LinkMark]]:
    """The connected areas of one colour."""
    patches = []
    for colour in dict.fromkeys(mark.colour for mark in fills):
        at = {mark.cells[0]: mark for mark in fills if mark.colour == colour}
        linked = {cell: [near for near in map(cell.step, ORTHOGONAL) if near in at] for cell in at}
        patches += [{cell: at[cell] for cell in sorted(area)} for area in components(at, linked.__getitem__)]
    return patches


def _extra_regions(case: Evidence) -> Found:
    size = len(case.sketch.digits)
    scattered: dict[object, dict[Cell, LinkMark]] = defaultdict(dict)
    for patch in _patches(case.marks):
        if len(patch) == size:
            yield Call("extra-region", tuple(patch)), list(patch.values())
        else:
            scattered[next(iter(patch.values())).colour] |= patch
    for patch in scattered.values():
        if len(patch) == size:
            yield Call("extra-region", tuple(sorted(patch))), list(patch.values())


def _clones(case: Evidence) -> Found:
    alike: dict[object, list[dict[Cell, LinkMark]]] = defaultdict(list)
    for patch in _patches(case.marks):
        top, mark = next(iter(patch.items()))
        alike[mark.colour, tuple((cell.row - top.row, cell.col - top.col) for cell in patch)].append(patch)
    for patches in alike.values():
        for one, other in pairwise(patches):
            yield Call("clone", tuple(one), names(other)), [*one.values(), *other.values()]


def diagonal_call(cells: Cells, sketch: Sketch) -> Call:
    if sketch.grid.holes or sketch.grid.height != sketch.grid.width:
        return Call("all-different", cells)
    return Call("falling-diagonal" if cells[0].col < cells[-1].col else "rising-diagonal")


def _diagonal(case: Evidence) -> Found:
    """A number says how many diagonals the text speaks of."""
    if case.statement.numbers in ((), (len(case.marks),)):
        yield from ((diagonal_call(mark.cells, case.sketch), [mark]) for mark in case.marks)


def _indexers(rule: str, axis: int) -> Reader:
    def read(case: Evidence) -> Found:
        numbers = case.statement.numbers  # the columns, then the digits that they index
        if not case.sketch.grid.holes and (len(numbers) == 1 or numbers == 2 * numbers[: len(numbers) // 2]):
            fills = {mark.cells[0]: mark for mark in case.sketch.marks if mark.kind == "fill" and not mark.built_in}
            for cell in case.sketch.grid.cells:
                if cell[axis] in numbers:
                    yield Call(rule, (cell,)), [fills[cell]] if cell in fills else []

    return read


def _magic_square(case: Evidence) -> Found:
    boxes = sorted(sorted(region) for region in case.sketch.regions)
    for box in boxes[max(0, case.statement.numbers[0] - 1) : case.statement.numbers[0]]:
        if len(box) == 9 and box[-1] == box[0].step((2, 2)):
            yield (
                Call("magic-square", tuple(box)),
                [m for m in case.sketch.marks if m.kind == "fill" and m.cells[0] in box],
            )


def _windoku(case: Evidence) -> Found:
    windows = {Cell(r, k) for r in (2, 3, 4, 6, 7, 8) for k in (2, 3, 4, 6, 7, 8)}
    if (case.sketch.grid.height, case.sketch.grid.width) == (9, 9):
        shown = [m for m in case.sketch.marks if m.kind in ("fill", "cage") and windows >= set(m.cells) and not m.text]
        yield Call("windoku"), shown


def _global_parity(case: Evidence) -> Found:
    digits = list(case.sketch.digits)
    yield Call("global-groups", named={"groups": [digits[0::2], digits[1::2]]}), []


def _whole(rule: str) -> Meaning:
    return Meaning("", lambda case: iter([(Call(rule), [])]))


def _only_if(holds: Callable[[Evidence], bool], read: Reader | None = None) -> Reader:
    """A wording that suits only some puzzles. Without `read`, it merely describes the puzzle."""
    return lambda case: iter(()) if not holds(case) else read(case) if read else iter([(None, [])])


def _names_its_gap(case: Evidence) -> bool:
    """A name implies a gap with nine or ten digits. With others, tools scale it and setters may not."""
    return not case.statement.named or len(case.sketch.digits) in (9, 10)


def _has_thirds(case: Evidence) -> bool:
    """Tools disagree on the low, middle and high digits unless they are equally many."""
    return len(case.sketch.digits) % 3 == 0


def _has_that_side(case: Evidence) -> bool:
    return set(case.statement.numbers) == {len(case.sketch.digits)}


def _has_those_boxes(case: Evidence) -> bool:
    shapes = (sorted({len({cell[axis] for cell in box}) for axis in (0, 1)}) for box in case.sketch.regions)
    return all(shape == sorted(set(case.statement.numbers)) for shape in shapes)


def _enters_boxes_once(case: Evidence) -> bool:
    """Otherwise "the same sum in each box" may be meant of each visit, or of all visits together."""
    homes = case.sketch.homes()
    visits = ([home for home, _ in groupby(map(homes.get, line.cells))] for line in case.marks)
    return all(len(set(boxes)) == len(boxes) for boxes in visits)


def _are_alike(case: Evidence) -> bool:
    """Among lines of several colours, "the line" with no colour may be just one of them."""
    return bool(case.statement.colours) or len({line.colour for line in case.marks}) == 1


def _only_built_in(case: Evidence) -> Found:
    return iter(())


MEANINGS: dict[str, Meaning] = {
    **{rule: _whole(rule) for rule in ("anti-knight", "anti-king", "disjoint-groups", "dutch-flatmates")},
    "global-entropy": Meaning("", _only_if(_has_thirds, _whole("global-entropy").read)),
    "global-parity": Meaning("", _global_parity),
    "windoku": Meaning("", _windoku),
    "magic-square": Meaning("", _magic_square),
    "column-indexers": Meaning("", _indexers("column-indexer", 1)),
    "row-indexers": Meaning("", _indexers("row-indexer", 0)),
    "indexers": Meaning("fill", _only_built_in, "row-indexer column-indexer"),
    "whisper": Meaning("line", _only_if(_names_its_gap, _whisper), usual="green"),
    "renban": Meaning("line", _line_set("renban"), usual="purple pink"),
    "nabner": Meaning("line", _line_set("nabner"), usual="gold"),
    "palindrome": Meaning("line", _unlooped(_unbranched("palindrome")), usual="grey"),
    "region-sum": Meaning("line", _unbranched("region-sum"), "region-total equal-sums", "blue"),
    "segments": Meaning("", _only_if(lambda case: "segment-sum" in case.stated)),
    "segment-sum": Meaning("line", _only_if(lambda case: "segments" in case.stated, _unbranched("region-sum")),
                           "region-sum equal-sums", "blue"),
    "box-sum": Meaning("line", _only_if(_enters_boxes_once, _unbranched("region-sum")),
                       "region-sum region-total equal-sums", "blue"),
    "zipper": Meaning("line", _unlooped(_zipper), usual="lavender"),
    "entropic": Meaning("line", _only_if(_has_thirds, _unbranched("entropic")), "grouped-line", usual="peach"),
    "modular": Meaning("line", _unbranched("modular"), usual="teal"),
    "parity-line": Meaning("line", _plain("parity-line"), usual="red"),
    "sum-line": Meaning("line", _unbranched("sum-line"), usual="grey"),
    "same-difference": Meaning("line", _unbranched("same-difference")),
    "index-line": Meaning("line", _index_line),
    "between": Meaning("line", _with_ends("between")),
    "double-arrow": Meaning("line", _with_ends("double-arrow")),
    "split-pea": Meaning("line", _with_ends("split-pea")),
    "lockout": Meaning("line", _only_if(_names_its_gap, _with_ends("lockout", "diamond"))),
    "distinct-line": Meaning("line", _only_if(_are_alike, _line_set("all-different")), "renban nabner", adds=True),
    "odd-line": Meaning("line", _each_cell("odd")),
    "even-line": Meaning("line", _each_cell("even")),
    "thermo": Meaning("thermo", _plain("thermo")),
    "slow-thermo": Meaning("thermo", _plain("slow-thermo")),
    "arrow": Meaning("arrow", _arrow, "pill-arrow"),
    "cage-sum": Meaning("cage", _cage_sum),
    "repeating-cage": Meaning("cage", _numbered("sum-cage")),
    "cage-distinct": Meaning("cage", _cage_distinct, "cage", adds=True),
    "equal-cages": Meaning("cage", _equal_cages, adds=True),
    "cage-product": Meaning("cage", _numbered("product-cage")),
    "cage-signs": Meaning("sign", _cage_signs),
    "white-dot": Meaning("dot", _plain("white-dot"), usual="white"),
    "black-dot": Meaning("dot", _plain("black-dot"), usual="black"),
    "difference": Meaning("dot", _numbered("difference"), usual="white"),
    "pair-sum": Meaning("dot", _numbered("pair-sum")),
    "x-pair": Meaning("sign", _lettered("x-pair", "X")),
    "v-pair": Meaning("sign", _lettered("v-pair", "V")),
    "inequality": Meaning("sign", _inequality, "greater-than"),
    "quadruple": Meaning("quad", _quadruple),
    "quad-sum": Meaning("quad", _plain("quad-sum")),
    "odd": Meaning("circle", _plain("odd"), usual="grey"),
    "even": Meaning("square", _plain("even"), usual="grey"),
    "counting-circles": Meaning("circle", _counting_circles, adds=True),
    "maximum": Meaning("fill", _plain("maximum"), usual="grey"),
    "minimum": Meaning("fill", _only_built_in),
    "clone": Meaning("fill", _clones),
    "extra-region": Meaning("fill", _extra_regions, "all-different"),
    "diagonal": Meaning("diagonal", _diagonal, "falling-diagonal rising-diagonal all-different"),
    "anti-diagonal": Meaning("diagonal", _plain("anti-diagonal")),
    "little-killer": Meaning("slant", _numbered("little-killer")),
    "sandwich": Meaning("outside", _sandwich),
    **{rule: Meaning("outside", _numbered(rule)) for rule in ("x-sum", "skyscraper", "numbered-room", "full-rank")},
    "side": Meaning("", _only_if(_has_that_side)),
    "box-shape": Meaning("", _only_if(_has_those_boxes)),
    "outside-regions": Meaning("", _only_if(lambda case: "deconstruction" in case.stated)),
}  # fmt: skip

# What these marks mean in any sudoku, when the text does not say.
CUSTOMS = (
    Statement("thermo"),
    Statement("arrow"),
    Statement("cage-sum"),
    Statement("white-dot", colours=("white",)),
    Statement("black-dot", colours=("black",)),
    Statement("x-pair"),
    Statement("v-pair"),
    Statement("quadruple"),
    Statement("little-killer"),
    Statement("diagonal"),
    Statement("odd", colours=("grey",)),
    Statement("even", colours=("grey",)),
)
