"""The meaning of each ISS constraint that stands on particular cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from urllib.parse import unquote

from gridwright.formats.iss.calls import Alternatives, Custom, IssCall, Meaning, NotUnderstood, Value
from gridwright.formats.iss.geometry import GRID, REGIONS, Geometry, Spots, Variable, inside, on_grid
from gridwright.formats.iss.items import Item
from gridwright.formats.iss.layout import IssBoard, check_digits
from gridwright.formats.iss.machines import read_machine, read_table
from gridwright.formats.iss.regions import chaos_arrow, chaos_count, over_regions
from gridwright.grid.board import SLANTS, Outside
from gridwright.grid.cells import ORTHOGONAL

# A type, its rule, the parameter for the cells, and the one for a number written before them.
_PLAIN = {
    "Thermo": ("thermo", "line", ""),
    "Renban": ("renban", "line", ""),
    "Entropic": ("entropic", "line", ""),
    "Between": ("between", "line", ""),
    "Palindrome": ("palindrome", "line", ""),
    "Zipper": ("zipper", "line", ""),
    "Arrow": ("arrow", "line", ""),
    "DoubleArrow": ("double_arrow", "line", ""),
    "ValueIndexing": ("value_indexer", "line", ""),
    "Modular": ("modular", "line", "n"),
    "Lunchbox": ("lunchbox", "line", "total"),
    "RellikCage": ("rellik_cage", "cells", "total"),
    "EqualityCage": ("equality_cage", "cells", ""),
    "CountingCircles": ("counting_circles", "cells", ""),
}
_LEAST_CELLS = {"ValueIndexing": 3, "DoubleArrow": 2}
_DOTS = {"WhiteDot": "white_dot", "BlackDot": "black_dot", "GreaterThan": "greater_than", "X": "x_pair", "V": "v_pair"}
_FROM_BOTH_ENDS = {
    "XSum": ("x_sum", "total"),
    "Skyscraper": ("skyscraper", "n"),
    "HiddenSkyscraper": ("hidden_skyscraper", "n"),
    "NumberedRoom": ("numbered_room", "n"),
    "FullRank": ("full_rank", "rank"),
}
_LARGEST_TOTAL = 136  # of sixteen different digits


def meaning(item: Item, layout: IssBoard) -> list[Meaning]:
    """What an item means, once And and Replicate are opened. Raises NotUnderstood if it gets no meaning."""
    check_digits(item, layout.geometry)
    if item.kind == "Or":
        branches = (layout.geometry.flattened([child]) for child in inside(item))
        return [Alternatives(tuple(tuple(m for i in b for m in _optional(i, layout)) for b in branches), item.place)]
    if item.kind in _READERS:
        return [over_regions(call, layout) for call in _READERS[item.kind](item, layout)]
    whole = layout.meaning(item)
    if whole is None:
        raise NotUnderstood("Gridwright does not know this type of ISS constraint.")
    return list(whole)


def _optional(item: Item, layout: IssBoard) -> list[Meaning]:
    if item.kind not in _READERS and layout.meaning(item) is not None:
        raise item.error("a rule for the whole grid cannot stand inside an .Or.")
    return meaning(item, layout)


def allowed_digits(item: Item, geometry: Geometry) -> Iterator[tuple[Variable, list[int]]]:
    """Each variable of a Given, with the digits left to it."""
    for argument in item.arguments:
        name, *typed = argument.split("_")
        yield geometry.spot(item._replace(arguments=(argument,)), name), sorted(set(_digits(item, typed, geometry)))


def _digits(item: Item, typed: Sequence[str], geometry: Geometry) -> list[int]:
    digits = [item.number(text) for text in typed if text]
    for digit in digits:
        if digit not in geometry.digits:
            raise item.error(f"{digit} is not among the digits {geometry.digits[0]}-{geometry.digits[-1]}.")
    return digits


def _split(names: Sequence[str], separator: str) -> list[list[str]]:
    """The stretches between separators, empty ones too."""
    parts: list[list[str]] = [[]]
    for name in names:
        if name == separator:
            parts.append([])
        else:
            parts[-1].append(name)
    return parts


def _given(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    for spot, digits in allowed_digits(item, layout.geometry):
        yield IssCall("pencil_marks", {"c": spot, "allowed": digits}, item.place)


def _plain(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    rule, cells, number = _PLAIN[item.kind]
    spots = layout.geometry.spots(item, item.arguments[bool(number) :], _LEAST_CELLS.get(item.kind, 1))
    numbers = {number: item.number(item.argument(0), int(item.kind == "Modular"))} if number else {}
    yield IssCall(rule, {cells: spots, **{k: min(n, _LARGEST_TOTAL + 1) for k, n in numbers.items()}}, item.place)


def _whisper(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    numbered = not item.argument(0)[:1].isalpha()
    gap = item.number(item.argument(0)) if numbered else 5
    yield IssCall("whisper", {"line": layout.geometry.spots(item, item.arguments[numbered:]), "gap": gap}, item.place)


def _lockout(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    gap = max(1, item.number(item.argument(0)))  # the ends always differ
    yield IssCall("lockout", {"line": layout.geometry.spots(item, item.arguments[1:], 2), "gap": gap}, item.place)


def _sum_line(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    loop, total = item.arguments[-1:] == ("LOOP",), item.number(item.argument(0), 1)
    if total > _LARGEST_TOTAL:
        raise item.error(f"a sum line's total is at most {_LARGEST_TOTAL}.")
    line = layout.geometry.spots(item, item.arguments[1 : -1 if loop else None])
    if loop:
        yield IssCall("sum_line", {"line": (*line, line[0]), "total": total}, item.place, "sum_loop_of")
    else:
        yield IssCall("sum_line", {"line": line, "total": total}, item.place)


def _region_sum(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    line = layout.geometry.spots(item, item.arguments)
    simple = len(set(line)) == len(line) > 1 and all(spot.group == GRID for spot in line)
    if simple and (layout.chaos or layout.sudoku):
        yield IssCall("region_sum", {"line": line}, item.place, "region_sum")
        return
    if layout.chaos:
        raise NotUnderstood("Under chaos construction it must pass through grid cells only, each once.")
    region = {spot: area for area in layout.boxes or layout.pieces for spot in on_grid(area)}
    visits = [tuple(visit) for _, visit in groupby(line, region.get)]
    if len(visits) > 1:
        yield IssCall("equal_sums", {"sets": visits}, item.place)


def _pill_arrow(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    if item.argument(0) not in ("2", "3"):
        raise item.error("a pill has 2 or 3 cells.")
    size = int(item.argument(0))
    spots = layout.geometry.spots(item, item.arguments[1:], size + 1)
    pill, arrow = sorted(spots[:size]), spots[size:]
    start = next((spot for spot in reversed(spots[:size]) if spot.cell.touches(arrow[0].cell)), pill[-1])
    yield IssCall("pill_arrow", {"line": (start, *arrow), "pill": pill}, item.place)


def _dots(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    spots = list(dict.fromkeys(layout.geometry.spots(item, item.arguments)))
    order = {spot: i for i, spot in enumerate(spots)}
    beside = ((a, Variable(a.group, a.cell.step(move))) for a in spots for move in ORTHOGONAL)
    edges = [(a, b) for a, b in beside if order.get(b, -1) > order[a]]
    if not edges:
        raise item.error("no two of its cells share an edge.")
    return (IssCall(_DOTS[item.kind], {"edge": edge}, item.place) for edge in edges)


def _cage(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    cells, total = layout.geometry.spots(item, item.arguments[1:]), item.number(item.argument(0) or "0")
    once = tuple(dict.fromkeys(cells))
    if total and once == cells:
        yield IssCall("cage", {"cells": cells, "total": total}, item.place)
        return
    yield IssCall("cage", {"cells": once}, item.place, "all_different_of")
    if total:
        yield IssCall("sum_cage", {"cells": cells, "total": total}, item.place)


def _all_different(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    yield IssCall(
        "all_different", {"cells": tuple(dict.fromkeys(layout.geometry.spots(item, item.arguments)))}, item.place
    )


def _sum(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    cells = layout.geometry.spots(item, item.arguments[1:])
    total, weighted, typed = item.argument(0).partition("_=_")
    weights = [item.number(weight) for weight in typed.split("_")] if weighted else [1] * len(cells)
    if len(weights) != len(cells):
        raise item.error(f"it has {len(weights)} coefficients for {len(cells)} cells.")
    if set(weights) == {1}:
        yield IssCall("sum_cage", {"cells": cells, "total": item.number(total)}, item.place)
    else:
        yield IssCall("weighted_sum", {"cells": cells, "weights": weights, "total": item.number(total)}, item.place)


def _contains(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    rule = "contains_exactly" if item.kind == "ContainExact" else "contains"
    wanted = _digits(item, re.split("[_,]", item.argument(0)), layout.geometry)
    yield IssCall(rule, {"cells": layout.geometry.spots(item, item.arguments[1:]), "wanted": wanted}, item.place)


def _look_and_say(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    if not re.fullmatch("([0-9]{2})+", item.argument(0)):
        raise item.error("the clue is pairs of a count and a digit, such as 1223.")
    clue = [int(digit) for digit in item.argument(0)]
    yield IssCall("look_and_say", {"cells": layout.geometry.spots(item, item.arguments[1:]), "clue": clue}, item.place)


def _quad(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    first = layout.geometry.spot(item, item.argument(0))
    corner = [layout.geometry.moved(item, first, down, right) for down in (0, 1) for right in (0, 1)]
    if wanted := _digits(item, item.arguments[1:], layout.geometry):
        yield IssCall("quadruple", {"corner": corner, "wanted": wanted}, item.place, "contains_of")


def _same_values(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    spots, count = layout.geometry.spots(item, item.arguments[1:]), item.number(item.argument(0), 1)
    size, spare = divmod(len(spots), min(count, len(spots)))
    if spare:
        raise item.error(f"{len(spots)} cells do not make {count} sets of one size.")
    if size == 1:
        yield IssCall("same_digit", {"cells": tuple(dict.fromkeys(spots))}, item.place)
    else:
        yield IssCall("same_digits", {"sets": [spots[i : i + size] for i in range(0, len(spots), size)]}, item.place)


def _equal_sum(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    sets = [layout.geometry.spots(item, names) for names in _split(item.arguments, "-") if names]
    yield IssCall("equal_sums", {"sets": sets}, item.place)


def _count_distinct(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    spots = layout.geometry.spots(item, item.arguments, 2)
    yield IssCall("count_distinct", {"c": spots[0], "cells": tuple(dict.fromkeys(spots[1:]))}, item.place)


def _indexing(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    spots = layout.geometry.spots(item, item.arguments[1:])
    if item.argument(0) not in ("R", "C") or any(spot.group != GRID for spot in spots):
        raise item.error("it takes R or C, and then cells of the grid.")
    rule = "row_indexer" if item.argument(0) == "R" else "column_indexer"
    return (IssCall(rule, {"c": spot}, item.place) for spot in spots)


def _connected(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    geometry, group = layout.geometry, item.argument(0)
    if group not in geometry.groups:
        raise item.error(f"no .Var declares the group {group}.")
    clue: dict[str, Value] = {"wanted": _digits(item, re.split("[_,]", item.argument(1)), geometry)}
    if not clue["wanted"]:
        raise item.error("it names no digit.")
    if item.argument(2):
        clue["size"] = item.number(item.argument(2), 1)
    members = geometry.members(group)
    if group == GRID:
        yield IssCall("connected_digits", clue, item.place)
    elif all(spot.cell in geometry.grid for spot in members):
        cells = tuple(spot.cell for spot in members)
        yield IssCall("connected_digits", {"cells": cells, "values": members, **clue}, item.place, listed=False)
    else:
        raise NotUnderstood("Its group of extra variables is larger than the grid, so it cannot be laid over it.")


def _views(item: Item, name: str, layout: IssBoard) -> tuple[Outside, Outside]:
    """A row or column, as seen from its two ends."""
    match, grid = re.fullmatch("([RC])([0-9]{1,2})", name.upper()), layout.grid
    if layout.geometry.raw:
        raise item.error("ISS has outside clues on sudoku grids only.")
    if not match or not 1 <= int(match[2]) <= (grid.height if match[1] == "R" else grid.width):
        raise item.error(f"it needs a row or column of this {grid} grid, such as R1 or C2.")
    near, far = ("left", "right") if match[1] == "R" else ("top", "bottom")
    return grid.outside(near, int(match[2])), grid.outside(far, int(match[2]))


def _from_both_ends(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    rule, parameter = _FROM_BOTH_ENDS[item.kind]
    options = {"ties": True} if layout.ties and item.kind == "FullRank" else {}
    for view, typed in zip(_views(item, item.argument(0), layout), item.arguments[1:], strict=False):
        if typed:
            yield IssCall(rule, {"view": view, parameter: item.number(typed, 0), **options}, item.place)


def _sandwich(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    view, total = _views(item, item.argument(1), layout)[0], item.number(item.argument(0), 0)
    cells = layout.grid.ray(*view)
    if len(cells) == len(layout.digits):
        yield IssCall("sandwich", {"view": view, "total": total}, item.place)
    else:  # the crusts are the line's own smallest and largest digits
        yield IssCall("lunchbox", {"line": on_grid(cells), "total": total}, item.place)


def _little_killer(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    spot, grid = layout.geometry.spot(item, item.argument(1)), layout.grid
    row, column = spot.cell
    # The first cell alone tells the direction, since the clues run one way round the grid.
    slants = {
        "down-right": column == 1 and row < grid.height,
        "down-left": row == 1 and column > 1,
        "up-left": column == grid.width and 1 < row < grid.height,
        "up-right": row == grid.height and 1 < column < grid.width,
    }
    slant = next((name for name, fits in slants.items() if fits), None)
    if slant is None or spot.group != GRID:
        raise item.error("no little killer starts at that cell.")
    view = Outside(spot.cell, SLANTS[slant])
    yield IssCall("little_killer", {"view": view, "total": item.number(item.argument(0))}, item.place)


def _named_lines(item: Item) -> Iterator[tuple[str, list[str]]]:
    """The lines of a custom constraint. An empty argument ends one, and so does `_name`, which names those after it."""
    name = ""
    for is_cell, run in groupby(item.arguments[1:], lambda argument: argument[:1] not in ("", "_")):
        if is_cell:
            yield name, list(run)
        else:
            name = next((unquote(argument[1:]) for argument in reversed(list(run)) if argument), name)


def _pairs(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    key = item.argument(0)
    if item.kind.startswith("Binary"):  # the older types swap two characters of Base64
        key = key.translate(str.maketrans("-_", "_-"))
    table = read_table(item, key, layout.geometry.digits, every=item.kind.endswith("X"))
    for name, names in _named_lines(item):
        yield IssCall(Custom(table, (item.kind, key), name), {"line": layout.geometry.spots(item, names)}, item.place)


def _machine(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    digits, key = layout.geometry.digits, (item.kind, item.argument(0))
    if key not in layout.machines:
        layout.machines[key] = read_machine(item, item.argument(0), digits[0])
    for name, names in _named_lines(item):
        line = [digits[-1] + 1 if cell == "-" else layout.geometry.spot(item, cell) for cell in names]
        yield IssCall(Custom(layout.machines[key], key, name), {"line": line}, item.place)


def _regex(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    from gridwright.formats.iss.patterns import compile_pattern, read_pattern

    pattern, key = read_pattern(item, item.argument(0)), (item.kind, item.argument(0))
    if key not in layout.machines:
        layout.machines[key] = compile_pattern(item, pattern, layout.geometry.digits)
    custom = Custom(layout.machines[key], key, "pattern", pattern)
    for names in filter(None, _split(item.arguments[1:], "")):
        yield IssCall(custom, {"line": layout.geometry.spots(item, names)}, item.place)


def _region_cells(item: Item, names: Sequence[str], layout: IssBoard) -> Spots:
    spots = layout.geometry.spots(item, names)
    if any(spot.group not in (GRID, REGIONS) for spot in spots):
        raise item.error("after its first cell it takes region cells, such as CC12.")
    return spots


def _chaos_clue(item: Item, layout: IssBoard) -> Iterator[IssCall]:
    if not layout.chaos or item.argument(1) not in ("", "0", "1"):
        raise item.error("it needs .ChaosConstruction, and takes a cell, 0 or 1, and region cells.")
    control, names = layout.geometry.spot(item, item.argument(0)), item.arguments[2:]
    parts = [[spot.cell for spot in _region_cells(item, part, layout)] for part in _split(names, "-") if part]
    if not parts and control.group != GRID:
        raise item.error("an extra variable has no place, so the clue must list its region cells.")
    yield (chaos_arrow if item.kind == "ChaosArrow" else chaos_count)(item, control, parts)


_READERS: dict[str, Callable[[Item, IssBoard], Iterator[IssCall]]] = {
    **dict.fromkeys(_PLAIN, _plain),
    **dict.fromkeys(_DOTS, _dots),
    **dict.fromkeys(_FROM_BOTH_ENDS, _from_both_ends),
    **dict.fromkeys(("Pair", "PairX", "Binary", "BinaryX"), _pairs),
    **dict.fromkeys(("ContainAtLeast", "ContainExact"), _contains),
    **dict.fromkeys(("ChaosArrow", "ChaosCount"), _chaos_clue),
    "Given": _given,
    "Whisper": _whisper,
    "Lockout": _lockout,
    "SumLine": _sum_line,
    "RegionSumLine": _region_sum,
    "PillArrow": _pill_arrow,
    "Cage": _cage,
    "AllDifferent": _all_different,
    "Sum": _sum,
    "LookAndSay": _look_and_say,
    "Quad": _quad,
    "SameValues": _same_values,
    "EqualSum": _equal_sum,
    "CountDistinct": _count_distinct,
    "Indexing": _indexing,
    "ConnectedValues": _connected,
    "Sandwich": _sandwich,
    "LittleKiller": _little_killer,
    "NFA": _machine,
    "Regex": _regex,
}
