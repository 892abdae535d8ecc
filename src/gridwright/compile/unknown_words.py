"""What the words that make an unknown compile to. Each also says how its witness is read from a filling."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from gridwright.compile.run import Run
from gridwright.compile.values import unknowns
from gridwright.compile.values.choices import blank_unless
from gridwright.compile.values.comparing import is_in
from gridwright.compile.values.links import Following, Linked
from gridwright.compile.values.lists import Mask, Senseless, guarded_values, mask
from gridwright.compile.values.partitions import Partition
from gridwright.compile.values.paths import Loop, Path
from gridwright.compile.values.positions import position_reader
from gridwright.compile.values.unknowns import Layer, Require
from gridwright.compile.values.value import Value, as_term
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Onward
from gridwright.grid.cells import Cell, Move
from gridwright.ir.logic import any_of, both, defined, implies, negate
from gridwright.ir.nodes import Scalar, Term, Test, check_span, nodes_in
from gridwright.ir.scalars import possible
from gridwright.language.word_types import depends_on_solution

Moves: TypeAlias = tuple[Move, ...] | Following | None

_ON_OFFER = "an unknown is one of the values on offer"


def _where(exists: Test, require: Require) -> Require:
    return lambda test, words: require(implies(exists, test), words)


def unknown(run: Run, values: Value, per: Value = None, empty: bool = False) -> Value:
    offered = guarded_values(values)
    choices: list[Scalar] = possible(offered)
    check_span(len(choices))
    exists = both(defined(values), per is None or defined(per))
    require = _where(exists, run.requirer())
    choices += [None] * bool(empty or not choices)
    if per is None:
        chosen: dict[Cell | None, Term] = {None: unknowns.hidden(choices)}
        needed: Test = True
    else:
        cells: Mask = per.members if isinstance(per, Partition) else mask(per)
        if any(cell.is_point for cell in cells):
            raise PuzzleError(
                "A layer has values in cells, and this has points.", suggestion="Make a list of unknowns."
            )
        made = unknowns.layer(choices, per, require)
        chosen, needed = {cell: as_term(made.at(cell)) for cell in cells}, choices == [None] and any_of(cells.values())
    if choices == [None] and not empty:
        require(negate(needed), _ON_OFFER)
    for value in dict.fromkeys(chosen.values()) if nodes_in(offered) else ():
        require(implies(defined(value), is_in(value, values)), _ON_OFFER)
    if per is None:
        return blank_unless(exists, run.note_unknown(chosen[None], lambda reader: reader(chosen[None])))
    if exists is not True:
        made = Layer({cell: blank_unless(exists, value) for cell, value in chosen.items()}.get, exists=exists)
    return run.note_unknown(made, lambda reader: {cell: reader(value) for cell, value in chosen.items()})


def _split(
    run: Run,
    whole: Value,
    moves: Moves = None,
    size: int | None = None,
    most: int | None = None,
    parts: int | None = None,
    connected: bool = True,
) -> Value:
    if any(n is not None and n < 1 for n in (size, most, parts)):
        raise Senseless("A split's size and number of parts are at least 1.")
    if parts is None and not connected:
        raise Senseless("Parts that need not be connected must be counted.", suggestion="Give parts=... too.")
    onward = _onward(run, "split", moves, whole.members if isinstance(whole, Partition) else mask(whole))
    if parts is None:
        found = unknowns.split(whole, onward, size or 1, size or most, run.requirer())
    else:
        found = unknowns.split_into(whole, onward if connected else None, parts, run.requirer())
    return run.note_unknown(found.blank_unless(defined(whole)), found.read)


def _choose(run: Run, lists: Value) -> Value:
    found, chosen = unknowns.choose(lists, run.requirer())
    position = position_reader(lists)
    return run.note_unknown(
        found.blank_unless(defined(lists)),
        lambda reader: [position(entry, reader) for entry, test in enumerate(chosen) if reader(test)],
    )


def _onward(run: Run, word: str, moves: Moves, places: Iterable[Cell]) -> Onward:
    if not isinstance(moves, Following):
        return run.grid.steps(moves)
    if any(test is not True for place in places for test in moves.tests(place).values()):
        raise depends_on_solution(word, "moves")
    return moves


def _places(run: Run, over: Value) -> Cells:
    return run.grid.cells if over is None else tuple(sorted(filter(run.grid.has, mask(over))))


def _path(run: Run, moves: Moves = None, closed: bool = False, over: Value = None) -> Value:
    places = _places(run, over)
    onward, optional = _onward(run, "path", moves, places), run.reached() is not True
    made = (Loop if closed else Path)(places, onward, run.requirer(), optional)
    return run.note_unknown(made, made.read)


def _links(run: Run, moves: Moves = None, over: Value = None, most: int = 1) -> Value:
    if most < 1:
        raise Senseless("Between two places there is room for at least one link.")
    check_span(most)
    places = _places(run, over)
    made = Linked(places, _onward(run, "links", moves, places), most)
    return run.note_unknown(made, made.read)


UNKNOWN_WORDS: dict[str, Callable[..., Value]] = {
    "unknown": unknown,
    "split": _split,
    "choose": _choose,
    "path": _path,
    "links": _links,
}
