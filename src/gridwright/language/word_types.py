"""The type of each word's result, from the types of its arguments. A `key` comes as the type of what it gives."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.errors import PuzzleError
from gridwright.language.value_types import (
    BLANK,
    CELL,
    CELLS,
    LISTS,
    NUMBER,
    NUMBERS,
    OWN_UNKNOWN,
    SHAPE,
    SOLUTION,
    TEST,
    ValueType,
    check_comparable,
    check_sortable,
    common_type,
    depending,
    layer_of,
    list_of,
    pair_of,
    written_list,
)

Result = Callable[..., ValueType]
_FOUND = OWN_UNKNOWN | SOLUTION  # the solver's drawings and divisions are no mere choice from a list


def _anything(*types: ValueType) -> int:
    return pair_of(types).anything


def _at_least_one(number: ValueType, cause: str) -> None:
    if number.constant is not None and number.constant < 1:
        raise PuzzleError(cause)


def gives(result: ValueType) -> Result:
    """For a word whose result has one type, and may depend on all its arguments."""
    return lambda *types, **options: depending(result, _anything(*types, *options.values()))


def length(xs: ValueType) -> ValueType:
    return depending(NUMBER, xs.membership)


def every_or_some(xs: ValueType) -> ValueType:
    check_testable(xs.member)
    return depending(TEST, xs.anything)._replace(there_is=xs.says_there_is())


def check_testable(found: ValueType) -> None:
    if found.kind in ("layer", "rule", "mixed"):
        raise PuzzleError(f"A test is needed here, but this is {found}.")


def extreme(*values: ValueType, key: ValueType | None = None) -> ValueType:
    xs = candidates(*values)
    check_sortable(key or xs.member)
    return depending(xs.member._replace(constant=None), _anything(xs, key or BLANK))


def candidates(*values: ValueType) -> ValueType:
    """The list that `min` or `max` picks from."""
    if len(values) == 1 and values[0].kind not in (*LISTS, "blank"):
        raise PuzzleError("This needs a list, or two values or more.")
    return values[0] if len(values) == 1 else written_list(list(values))


def numbers_up_to(*numbers: ValueType) -> ValueType:
    if len(numbers) > 3:
        raise PuzzleError("'range' takes a start, a stop and a step at most.")
    if len(numbers) == 3 and numbers[2].constant == 0:
        raise PuzzleError("The step of a range cannot be 0.")
    return list_of(NUMBER, _anything(*numbers))


def zipped(*lists: ValueType) -> ValueType:
    depends = common_type([list_of(BLANK, xs.membership) for xs in lists]).depends
    return list_of(depending(pair_of(xs.member for xs in lists), depends), depends)


def enumerated(xs: ValueType, start: ValueType = NUMBER) -> ValueType:
    depends = xs.membership | start.depends
    return list_of(pair_of((depending(NUMBER, depends), xs.member)), depends)


def same_members(xs: ValueType) -> ValueType:
    return list_of(xs.member, xs.membership, "line" if xs.kind == "line" else "list")


def in_order(xs: ValueType, key: ValueType | None = None, reverse: ValueType = TEST) -> ValueType:
    check_sortable(key or xs.member)
    return list_of(xs.member, xs.membership | (key or xs.member).anything)


def as_set(xs: ValueType) -> ValueType:
    check_comparable(xs.member, xs.member)
    return list_of(xs.member, xs.anything, "set")


def ring(xs: ValueType) -> ValueType:
    check_comparable(xs.member, xs.member)
    return list_of(xs.member, xs.anything, same_members(xs).kind)


def possible(numbers: ValueType) -> ValueType:
    return list_of(NUMBER)


def index(xs: ValueType, x: ValueType) -> ValueType:
    check_comparable(xs.member, x)
    return depending(NUMBER, _anything(xs, x))


def members_compared(xs: ValueType) -> ValueType:
    check_comparable(xs.member, xs.member)
    return depending(TEST, xs.anything)


def steps(xs: ValueType, n: ValueType = NUMBER._replace(constant=2)) -> ValueType:  # noqa: B008
    _at_least_one(n, "A step needs at least one member.")
    member = depending(xs.member, xs.membership)
    step = pair_of([member] * n.constant) if n.constant and n.constant < 20 else list_of(member, n.depends)
    return list_of(step, xs.membership | n.depends)


def pairs(xs: ValueType) -> ValueType:
    return list_of(pair_of((xs.member, xs.member)), xs.membership)


def accepts(xs: ValueType, rules: ValueType, starts: ValueType, ends: ValueType) -> ValueType:
    if not xs.holds(*NUMBERS, "text") and xs.kind != "blank":
        raise PuzzleError("An automaton reads numbers or texts.")
    return depending(TEST, xs.anything)


def blocks(h: ValueType, w: ValueType) -> ValueType:
    for side in (h, w):
        _at_least_one(side, "A block is at least 1 by 1.")
    return list_of(CELLS, _anything(h, w))


def runs(xs: ValueType, key: ValueType) -> ValueType:
    check_comparable(key, key)
    depends = xs.membership | key.anything
    return list_of(list_of(depending(xs.member, xs.membership), depends, same_members(xs).kind), depends)


def areas(cells: ValueType, moves: ValueType = BLANK, key: ValueType = BLANK) -> ValueType:
    check_comparable(key, key)
    depends = _anything(cells, moves, key)
    return list_of(list_of(CELL, depends), depends)


def areas_of_a_line(line: ValueType, cuts: ValueType) -> ValueType:
    depends = _anything(line, cuts)
    return list_of(list_of(CELL, depends), depends)


def shape(xs: ValueType) -> ValueType:
    if not xs.holds("cell") and xs.kind != "blank":
        if not xs.member.holds(*NUMBERS):
            raise PuzzleError(f"'shape' needs a list of cells or offsets, but is given {xs.described()}.")
        if xs.anything:
            raise PuzzleError("A shape's offsets cannot depend on the solution.", suggestion="Give it cells.")
    return depending(SHAPE, xs.anything)


def unknown(values: ValueType, per: ValueType | None = None, empty: ValueType = TEST) -> ValueType:
    if not values.holds(*NUMBERS, "text", "cell") and values.kind != "blank":
        advice = "To pick a list or a move, pick its position: xs[unknown(range(len(xs)))]."
        cause = "An unknown chooses from a list of numbers, texts or cells, with at least one."
        raise PuzzleError(cause, suggestion=advice if values.holds(*LISTS) else None)
    value = depending(ValueType(values.member.kind), OWN_UNKNOWN | _anything(values, per or BLANK))
    return value if per is None else layer_of(value)


def split(whole: ValueType, moves: ValueType = BLANK, connected: ValueType = TEST, **sizes: ValueType) -> ValueType:
    _known_moves("split", moves)
    for size in sizes.values():
        _at_least_one(size, "A split's size and number of parts are at least 1.")
    if len(sizes) > 1:
        raise PuzzleError("Give a split one of size, most and parts.", suggestion="Claim the rest with assert.")
    if connected.constant == 0 and "parts" not in sizes:
        raise PuzzleError("Parts that need not be connected must be counted.", suggestion="Give parts=... too.")
    return list_of(list_of(CELL, _FOUND), _FOUND)


def choose(lists: ValueType) -> ValueType:
    if lists.member.anything:
        raise PuzzleError("Each list to choose from must hold known cells.")
    return list_of(lists.member if lists.is_parts else CELLS, _FOUND)


def path(moves: ValueType = BLANK, closed: ValueType = TEST, over: ValueType = CELLS) -> ValueType:
    _known_moves("path", moves)
    return list_of(CELL, _FOUND, "line")


def links(moves: ValueType = BLANK, over: ValueType = CELLS, most: ValueType = NUMBER) -> ValueType:
    _known_moves("links", moves)
    _at_least_one(most, "Between two places there is room for at least one link.")
    return layer_of(list_of(CELL, _FOUND))


def stacked(first: ValueType, second: ValueType) -> ValueType:
    value = common_type([first.member, second.member])
    if value.kind not in (*NUMBERS, "text", "blank"):
        raise PuzzleError("Only two layers of numbers, or two of texts, can be stacked.")
    return layer_of(depending(value, SOLUTION))


def _known_moves(word: str, moves: ValueType) -> None:
    if moves.anything:
        raise depends_on_solution(word, "moves")


def depends_on_solution(word: str, parameter: str) -> PuzzleError:
    advice = "Ask it for each value in turn, under an 'if' or with any(...)."
    if parameter == "over":
        advice = "Draw it over all cells, and then claim where it runs: 'p = path()' and 'assert not p - shaded'."
    return PuzzleError(f"For '{word}', '{parameter}' cannot depend on the solution.", suggestion=advice)
