"""The words for cells, areas and what the solver chooses."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING

from gridwright.compile.operators import NUMBERS, subscript
from gridwright.compile.values import geometry, partitions, shapes, unknowns
from gridwright.compile.values.choices import Either, for_each_option
from gridwright.compile.values.comparing import is_in, membership, related
from gridwright.compile.values.lists import filtered, gather, guarded_values, mask, member_kind, truth
from gridwright.compile.values.paths import Path
from gridwright.errors import PuzzleError
from gridwright.grid.cells import ORTHOGONAL, Cell, Move
from gridwright.ir.arithmetic import possible
from gridwright.ir.logic import agree, all_of, both, defined, implies
from gridwright.ir.nodes import Test, Value, bounds, check_span, kind_of, nodes_in
from gridwright.ir.tables import tabulate
from gridwright.ir.work import spend
from gridwright.language.word import Word, as_moves

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter


def _cell(run: Interpreter, r: Value, k: Value) -> Value:
    if bounds(r)[0] > run.grid.height or bounds(k)[0] > run.grid.width:
        return None
    return tabulate(lambda a, b: c if None not in (a, b) and (c := Cell(int(a), int(b))) in run.grid else None, r, k)


def _coordinate(axis: int) -> Callable[[Interpreter, Value], Value]:
    return lambda run, c: tabulate(lambda known: known and known[axis], c)


def _blocks(run: Interpreter, h: int, w: int) -> Value:
    if h < 1 or w < 1:
        raise PuzzleError("A block is at least 1 by 1.")
    spend(len(run.grid.cells) * min(h, run.grid.height) * min(w, run.grid.width) // 4)
    return run.grid.blocks(h, w)


def _ray(run: Interpreter, c: Value, move: Move) -> Value:
    if move == (0, 0):
        raise PuzzleError("A ray needs a move that goes somewhere.")
    return for_each_option(c, lambda known: run.grid.ray(known.step(move), move))


def _keys(run: Interpreter, key: Value) -> tuple[Callable[[Value], Test], Callable[[Value, Value], Test]]:
    """The test that a cell has a key, and that two have the same."""
    if kind_of(key) == "rule":

        def of(x: Value) -> Value:
            layer = run.as_layer(key)
            return layer[x] if layer is not key and kind_of(x) == "cell" else run.apply(key, [x], {})

        return lambda x: defined(of(x)), lambda a, b: related("==", of(a), of(b))
    if kind_of(key) == "list" and not isinstance(key, partitions.Partition) and member_kind(key) != "list":
        inside = membership(key)
        return lambda c: defined(key), lambda a, b: agree(inside(a), inside(b))
    key = partitions.as_partition(key) if kind_of(key) == "list" else key

    def alike(a: Value, b: Value) -> Test:
        if isinstance(key, partitions.Partition) and type(a) is Cell and type(b) is Cell:
            return key.together(a, b)
        return related("==", subscript(key, a), subscript(key, b))

    return lambda c: defined(subscript(key, c)), alike


def _areas(run: Interpreter, cells: Value, moves: Value = ORTHOGONAL, key: Value = None) -> Value:
    moves = as_moves(moves)
    found: Value
    if key is None:
        found = partitions.areas(cells, moves)
    elif (found := run.worked_out.get((_areas, cells, moves, key))) is None:
        keyed, alike = _keys(run, key)
        members = {c: test for c, inside in mask(cells).items() if (test := both(inside, keyed(c))) is not False}
        graph = partitions.graph_of(
            members, partitions.both_ways(moves), lambda a, b: all_of((members[a], members[b], alike(a, b)))
        )
        found = run.worked_out[_areas, cells, moves, key] = partitions.areas_of(graph)
        if isinstance(found, partitions.Areas) and isinstance(key, partitions.Areas) and key.most:
            found.most = key.most
            unknowns.keep_within(graph, 1, key.most, run.requirer())
    return _blank_with(found, both(defined(cells), key is None or defined(key)))


def _blank_with(parts: Value, exists: Test) -> Value:
    """Parts worked out from a list that may be blank. There are then none: only "how many" has to be made blank."""
    if exists is True:
        return parts
    found = copy(parts)
    found.exists = exists
    return found


def _runs(run: Interpreter, xs: Value, key: Value) -> Value:
    if kind_of(key) == "list" and member_kind(key) in NUMBERS and member_kind(xs) == "cell":
        advice = "Give a def that takes a cell and returns its number."
        raise PuzzleError("A list of numbers cannot be the key for cells.", suggestion=advice)
    found = geometry.runs(xs, *_keys(run, key))
    return found if defined(key) is True else filtered(found, lambda stretch: True, defined(key))


def _connected(run: Interpreter, cells: Value, moves: Value = ORTHOGONAL) -> Test:
    return both(defined(cells), partitions.connected(partitions.areas(cells, as_moves(moves))))


def _as_cells(xs: Value) -> Value:
    """A list of cells, which may be given as known offsets."""
    if type(xs) is tuple and all(type(x) is tuple and len(x) == 2 and set(map(type, x)) == {int} for x in xs):
        return tuple([Cell(*x) for x in xs])
    return xs


def _placements(run: Interpreter, offsets: Value, cells: Value) -> Value:
    form, room = mask(_as_cells(offsets)), mask(cells)
    if not form or nodes_in(form.values()):
        raise PuzzleError("A shape to place is a known list of offsets or cells, with at least one.")
    return gather(
        [(all_of([room[c] for c in laid]), laid) for laid in shapes.placements(tuple(form), room)], defined(cells)
    )


def _joined(run: Interpreter, whole: Value, a: Value, b: Value) -> Test:
    if type(a) is not Cell or type(b) is not Cell:
        return truth(for_each_option(a, lambda c: for_each_option(b, lambda d: _joined(run, whole, c, d))))
    if isinstance(whole, Path):
        return whole.links.get((a, b), False)
    if isinstance(whole, Either):
        return truth(whole.each(lambda branch: _joined(run, branch, a, b)))
    if not isinstance(whole, partitions.Partition) and member_kind(whole) == "cell":
        raise PuzzleError("'joined' needs a path() or a list of parts, but is given a plain list of cells.")
    parts = partitions.as_partition(whole)
    return (b.row - a.row, b.col - a.col) in (parts.moves or ORTHOGONAL) and parts.together(a, b)


def _unknown(run: Interpreter, values: Value, per: Value = None, empty: bool = False) -> Value:
    if member_kind(values) not in ("number", "test", "text", "cell"):
        advice = "To pick a list or a move, pick its position: xs[unknown(range(len(xs)))]."
        cause = "An unknown chooses from a list of numbers, texts or cells, with at least one."
        raise PuzzleError(cause, suggestion=advice if member_kind(values) == "list" else None)
    offered = guarded_values(values)
    choices = possible(offered)
    check_span(len(choices))
    choices += [None] * empty
    require = run.requirer()
    made = unknowns.hidden(choices) if per is None else unknowns.layer(choices, per, require)
    if nodes_in(offered):
        for value in [made] if per is None else map(made.at, run.grid.cells):
            require(implies(defined(value), is_in(value, values)), "an unknown is one of the values on offer")
    return run.note_unknown(made)


def _split(
    run: Interpreter,
    whole: Value,
    moves: Value = ORTHOGONAL,
    size: int | None = None,
    most: int | None = None,
    parts: int | None = None,
    connected: bool = True,
) -> Value:
    if any(n is not None and n < 1 for n in (size, most, parts)):
        raise PuzzleError("A split's size and number of parts are at least 1.")
    if parts is None and not connected:
        raise PuzzleError("Parts that need not be connected must be counted.", suggestion="Give parts=... too.")
    if (size, most, parts).count(None) < 2:
        raise PuzzleError("Give a split one of size, most and parts.", suggestion="Claim the rest with assert.")
    if parts is None:
        found = unknowns.split(whole, as_moves(moves), size or 1, size or most, run.requirer())
    else:
        found = unknowns.split_into(whole, as_moves(moves) if connected else (), parts, run.requirer())
    return run.note_unknown(_blank_with(found, defined(whole)))


def _path(run: Interpreter, moves: Value = ORTHOGONAL, closed: bool = False) -> Value:
    return run.note_unknown(Path(run.grid.cells, as_moves(moves), closed, run.requirer(), run.testing))


def _digit_range(run: Interpreter, n: int) -> Value:
    check_span(n)
    return run.setting.digits or tuple(range(1, n + 1))


GRID_WORDS = (
    Word("row(c)", "The cell's row, from 1.", _coordinate(0)),
    Word("col(c)", "The cell's column, from 1.", _coordinate(1)),
    Word("cell(r, k)", "The cell in row r and column k; blank off the grid.", _cell),
    Word("blocks(h, w)", "Every window of h rows and w columns.", _blocks),
    Word("ray(c, move)", "The cells beyond c in one direction, to the grid's edge.", _ray),
    Word(
        "near(from, moves=ORTHOGONAL)",
        "The cells one move from a cell or a list of cells, outside it.",
        lambda run, cells, moves=ORTHOGONAL: geometry.near(run.grid, cells, as_moves(moves)),
    ),
    Word(
        "sight(c, S, moves=ORTHOGONAL)",
        "The cell, then each straight ray from it for as long as it stays in S.",
        lambda run, c, cells, moves=ORTHOGONAL: geometry.sight(c, cells, as_moves(moves)),
    ),
    Word(
        "runs(xs, key)",
        "The longest stretches with one key[c], or all in or all out of a list of cells; round a closed path too. "
        "A blank key is in none.",
        _runs,
    ),
    Word(
        "areas(S, moves=ORTHOGONAL, key=None)", "The connected parts of S; with a key, those with one key[c].", _areas
    ),
    Word("connected(S, moves=ORTHOGONAL)", "Whether S has at most one part.", _connected, is_test=True),
    Word(
        "shape(xs)",
        "The shape of a list of cells or offsets. Shapes are equal when congruent, mirrored or turned.",
        lambda run, xs: shapes.shape(_as_cells(xs)),
    ),
    Word("rectangle(S)", "Whether the cells fill a rectangle.", lambda run, xs: shapes.rectangle(xs), is_test=True),
    Word("placements(offsets, S)", "Every way to lay a shape within S, turned or mirrored.", _placements),
    Word("joined(P, a, b)", "Whether two neighbours are in one part of P, or linked on a path.", _joined, is_test=True),
    Word(
        "usual_boxes(n)",
        "The squarest boxes of n cells that tile the grid, wide before tall; none if there are no such boxes.",
        lambda run, n: partitions.fixed(run.grid.standard_boxes(n) if 0 < n <= len(run.grid.cells) else ()),
    ),
    Word("clued(rule)", "The places where the rule has a clue.", lambda run, rule: run.setting.clued(rule)),
    Word("digit_range(n)", "The file's digits if it gives them, else 1 to n.", _digit_range),
    Word(
        "unknown(values, per=None, empty=False)",
        "A hidden value. With per, a layer: one for each cell of a list or each part of a partition, and blank "
        "elsewhere. With empty, it may be blank.",
        _unknown,
    ),
    Word(
        "split(whole, moves=ORTHOGONAL, size=None, most=None, parts=None, connected=True)",
        "A list of cells, or each of several, cut by the solver into connected parts: of one size, of at most some "
        "size, or so many.",
        _split,
        makes_unknown=True,
    ),
    Word(
        "choose(lists)",
        "Some of the lists of cells, picked by the solver so that none overlap.",
        lambda run, candidates: run.note_unknown(
            _blank_with(unknowns.choose(candidates, run.requirer()), defined(candidates))
        ),
    ),
    Word(
        "path(moves=ORTHOGONAL, closed=False)",
        "The cells of a path that the solver draws, in order.",
        _path,
        makes_unknown=True,
    ),
)
