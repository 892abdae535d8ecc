"""What a filled grid does not show: the unknowns that rules make. Each is checked before it is believed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from gridwright.grid.board import Grid, Onward
from gridwright.grid.cells import Cell
from gridwright.reference.values import Layer, List, Parts, Ring, Value, members
from gridwright.reference.words import Moves, areas, in_reading_order, onward

Address: TypeAlias = tuple[Hashable, ...]
"""Where an unknown is made: its clue or definition, then each call, and each loop's position, on the way to it."""


class Request(NamedTuple):
    """A word that needs a witness, with its arguments."""

    address: Address
    word: str
    arguments: Sequence[Any]
    options: Mapping[str, Any]


Witnesses: TypeAlias = Callable[[Request], Any]
"""Gives a value or a mapping from cells for `unknown`, lists of cells for `split`, positions for `choose`, cells for
`path`, pairs of them for `links` and numbers for `possible`. It raises Impossible if it has none."""


class Impossible(Exception):
    """The witness is not what its word asks for."""


def _require(holds: object, what: str) -> None:
    if not holds:
        raise Impossible(what)


def own_cells(whole: List) -> list[list[Cell]]:
    """A list of cells as one piece, or each of several lists without the cells that an earlier one holds."""
    if not isinstance(whole, Parts):
        return [sorted(set(whole))]
    return [sorted({cell for cell in members(part) if whole.homes[cell] == i}) for i, part in enumerate(whole)]


def _unknown(grid: Grid, witness: Any, values: List, per: List | None = None, empty: bool = False) -> Value:
    allowed = {*values, None} if empty else values.as_set
    if per is None:
        _require(witness in allowed, "an unknown is one of the values on offer")
        found: Value = witness
        return found
    if isinstance(per, Parts):
        chosen = {cell: witness.get(piece[0]) for piece in own_cells(per) for cell in piece}
    else:
        chosen = dict(zip(per, map(witness.get, per), strict=True))
    _require(allowed.issuperset(chosen.values()), "each value of a layer is one of those on offer")
    agree = chosen == witness or all(chosen.get(cell) == witness.get(cell) for cell in (*chosen, *witness))
    _require(agree, "a part has one value")
    return Layer(chosen.get)


def _split(
    grid: Grid,
    witness: Sequence[Sequence[Cell]],
    whole: List,
    moves: Moves | Onward | None = None,
    size: int | None = None,
    most: int | None = None,
    parts: int | None = None,
    connected: bool = True,
) -> Value:
    pieces = own_cells(whole)
    home = {cell: i for i, piece in enumerate(pieces) for cell in piece}
    _require(sorted(cell for part in witness for cell in part) == sorted(home), "each cell is in one part")
    for part in witness:
        _require(len({home[cell] for cell in part}) == 1, "a part lies within one of the lists that are split")
        _require(not connected or len(areas(grid, List(part), moves)) == 1, "each part is connected")
        _require(size in (None, len(part)) and len(part) <= (most or len(part)), "each part is of an allowed size")
    counts = [sum(home[part[0]] == i for part in witness) for i in range(len(pieces))]
    _require(parts is None or set(counts) <= {parts}, "there are so many parts")
    return in_reading_order(witness)


def _choose(grid: Grid, witness: Sequence[int], lists: List) -> Value:
    _require(all(0 <= position < len(lists) for position in witness), "only a list that is on offer is chosen")
    chosen = [members(lists[position]) for position in witness]
    cells = [cell for part in chosen for cell in set(part)]
    _require(all(chosen) and len(set(cells)) == len(cells), "the chosen lists have cells, and do not overlap")
    return List(sorted(chosen, key=min))


def places_among(grid: Grid, over: List | None) -> tuple[Cell, ...]:
    return grid.cells if over is None else tuple(sorted(filter(grid.has, over.as_set)))  # type: ignore[arg-type]


def _path(
    grid: Grid,
    witness: Sequence[Cell],
    moves: Moves | Onward | None = None,
    closed: bool = False,
    over: List | None = None,
) -> Value:
    _require(len(set(witness)) == len(witness) >= (3 if closed else 1), "a path has cells, and none twice")
    _require(set(witness) <= set(places_among(grid, over)), "a path keeps to its places")
    for cell, following in pairwise([*witness, *witness[:closed]]):
        _require(following in onward(grid, moves)(cell), "a path takes only its moves")
    return Ring(witness) if closed else List(witness)


def _links(
    grid: Grid,
    witness: Sequence[tuple[Cell, Cell]],
    moves: Moves | Onward | None = None,
    over: List | None = None,
    most: int = 1,
) -> Value:
    places, leads = places_among(grid, over), onward(grid, moves)
    ends: dict[Cell, list[Cell]] = {place: [] for place in places}
    for a, b in witness:
        _require(a != b and a in ends and b in ends, "a link joins two of its places")
        _require(b in leads(a) or a in leads(b), "a link is one move long")
        ends[a].append(b)
        ends[b].append(a)
        _require(ends[a].count(b) <= most, "two places have at most so many links")
    return Layer(lambda place: List(sorted(ends.get(place, ()))), places)


def _possible(grid: Grid, witness: Sequence[int], numbers: List) -> Value:
    _require(list(witness) == sorted({*witness, *numbers}), "the possible values include those that occur")
    return List(witness)


WITNESSED: dict[str, Callable[..., Value]] = {
    "unknown": _unknown,
    "split": _split,
    "choose": _choose,
    "path": _path,
    "links": _links,
    "possible": _possible,
}


def makes_sense(options: Mapping[str, Any]) -> bool:
    """A split into no parts or into any number of loose ones is blank, and so are links with no room."""
    counts = [options[name] for name in ("size", "most", "parts") if name in options]
    return all(n > 0 for n in counts) and (options.get("connected", True) or "parts" in options)
