"""The parts of a body that are more than one symbol for each place: lists beside the grid, sums, settings, shapes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from gridwright.formats.puzzlink import places
from gridwright.formats.puzzlink.alphabets import numbers
from gridwright.formats.puzzlink.codecs import Alphabet, Codec, Signs, Symbol, sparse, translated
from gridwright.formats.puzzlink.stream import BASE36, Stream, in_base
from gridwright.formats.sheet import Sign, Value
from gridwright.grid.board import Grid, Outside
from gridwright.grid.cells import Cell
from gridwright.grid.polyominoes import PENTOMINOES, TETROMINOES, name_of, polyomino

Slots = Sequence[Value]
"""What stands beside one row or column, from the grid outwards."""

_SUMS = BASE36[:20] + BASE36[10:].upper()


def _fleet(longest: int) -> tuple[str, ...]:
    return tuple(str(length) for length in range(1, longest + 1) for _ in range(longest + 1 - length))


_BANKS = {
    "p": tuple(PENTOMINOES),
    "t": tuple(TETROMINOES),
    "d": tuple(name for name in TETROMINOES for _ in range(2)),
    "z": (),
}
_FLEETS = {**_BANKS, "c": _fleet(3), "d": _fleet(4), "e": _fleet(5)}


def _slots(
    kind: str, depth: Callable[[int], int], value: Callable[[Slots], Value], slots: Callable[[Value], Slots]
) -> Codec:
    """Several numbers above each column and left of each row. `depth` says how many, from the length of the line."""

    def lines(grid: Grid) -> list[tuple[Outside, int]]:
        return [(at, depth(grid.height if at.move[0] else grid.width)) for at in places.two_sides(grid, ())]

    def read(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
        found = dict(numbers().decode(body, sum(count for _, count in lines(grid))))
        start = 0
        for place, count in lines(grid):
            meant = value([found[index][1] if index in found else None for index in range(start, start + count)])
            if meant is not None:
                yield Sign(kind, (), meant, place)
            start += count

    def write(grid: Grid, signs: Signs) -> str:
        here = {sign.outside: slots(sign.value) for sign in signs if sign.kind == kind}
        every = (slot for at, count in lines(grid) for slot in [*here.get(at, ()), *[None] * count][:count])
        return numbers().encode([None if slot is None else ("number", slot) for slot in every])

    return Codec(read, write)


def lists(*, empty_means_none: bool) -> Codec:
    """A list of numbers for each line. Without any, the line has no clue, or else the clue that it holds nothing."""

    def value(slots: Slots) -> Value:
        found = tuple(slot for slot in reversed(slots) if isinstance(slot, int | str))
        return () if found == (0,) else found if found or empty_means_none else None

    def slots(clue: Value) -> Slots:
        return clue[::-1] if isinstance(clue, tuple) and (clue or empty_means_none) else [0]

    return _slots("list", lambda length: (length + 1) // 2, value, slots)


def _poles(slots: Slots) -> Value:
    minus, plus = (slot if isinstance(slot, int) else None for slot in slots)
    return None if plus is None and minus is None else (plus, minus)


def setting(kind: str) -> Codec:
    """A number for the whole puzzle, and a slash."""

    def read(body: Stream, _grid: Grid, _: Signs) -> list[Sign]:
        number = body.number(10)
        if body and not body.takes("/"):
            number = 10 * number + body.number(10)
            body.expect("/")
        return [Sign(kind, (), number)]

    return Codec(read, lambda _, signs: "".join(f"{sign.value}/" for sign in signs if sign.kind == kind))


def small_or_large(small: Codec, large: Codec) -> Codec:
    """The codec for numbers of one digit or, after a minus sign, that for any."""

    def write(grid: Grid, signs: Signs) -> str:
        fits = all(not isinstance(sign.value, int) or sign.value < 10 for sign in signs)
        return small.write(grid, signs) if fits else "-" + large.write(grid, signs)

    return Codec(lambda body, grid, signs: (large if body.takes("-") else small).read(body, grid, signs), write)


def _read_slash(body: Stream, _grid: Grid, _: Signs) -> list[Sign]:
    body.expect("/")
    return []


def _read_shape(body: Stream) -> str:
    width, height, bits = body.number(36), body.number(36), ""
    while body and not body.takes("/"):
        bits += in_base(body.number(32), 2, 5)
    offsets = [divmod(index, width) for index, bit in enumerate(bits[: width * height]) if bit == "1"]
    if not offsets:
        raise body.damaged()
    return name_of(offsets)


def _shape_code(name: Value) -> str:
    offsets = polyomino(str(name)) or ((0, 0),)
    height, width = (max(offset[axis] for offset in offsets) + 1 for axis in (0, 1))
    bits = "".join(str(int((r, k) in offsets)) for r in range(height) for k in range(width))
    packs = "".join(BASE36[int(bits[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(bits), 5))
    return in_base(width, 36) + in_base(height, 36) + packs.rstrip("0")


def with_shapes(clues: Codec, *, fleets: bool = False) -> Codec:
    """The clues, if any, and then the shapes to place: a usual set by its letter, or each as a picture."""
    banks = _FLEETS if fleets else _BANKS

    def read(body: Stream, grid: Grid, earlier: Signs) -> list[Sign]:
        signs = [] if body.text.startswith("/") else list(clues.read(body, grid, earlier))
        body.expect("/")
        if not body.takes("/"):
            count = next(iter(setting("shapes").read(body, grid, earlier))).value
            assert isinstance(count, int)
            names = tuple(_read_shape(body) for _ in range(count))
        elif (letter := body.take()) in banks:
            names = banks[letter]
        else:
            raise body.damaged()
        return [*signs, Sign("shapes", (), tuple(sorted(names)))]

    def write(grid: Grid, signs: Signs) -> str:
        names = next(sign.value for sign in signs if sign.kind == "shapes")
        assert isinstance(names, tuple)
        usual = [f"/{letter}" for letter, bank in banks.items() if tuple(sorted(bank)) == names]
        return "/".join([clues.write(grid, signs), *(usual or [str(len(names)), *map(_shape_code, names)])])

    return Codec(read, write)


def _read_sum(body: Stream) -> int | None:
    code = body.take()
    if code not in _SUMS + "-":
        raise body.damaged()
    return None if code in "0-" else _SUMS.index(code)


def _sum_code(total: Value) -> str:
    return _SUMS[total % len(_SUMS)] if isinstance(total, int) else "-"


_SUM_PAIRS = Alphabet(
    {".": ("dark", (None, None))},
    lambda body: ("dark", (_read_sum(body), _read_sum(body))),
    lambda _, both: "".join(map(_sum_code, both)) if isinstance(both, tuple) else "",
    BASE36[20:],
)


def _runs_after(dark: Cell) -> list[tuple[str, Cell]]:
    return [("sum-down", dark.step((1, 0))), ("sum-right", dark.step((0, 1)))]


def _runs_from_frame(grid: Grid, signs: Signs) -> list[tuple[str, Cell]]:
    dark = {sign.cells[0] for sign in signs if sign.kind == "dark"}
    firsts = [("sum-down", c) for c in grid.rows[0]] + [("sum-right", c) for c in grid.columns[0]]
    return [(kind, c) for kind, c in firsts if c not in dark]


def _read_sums(body: Stream, grid: Grid, _earlier: Signs) -> list[Sign]:
    signs = []
    for index, (_, both) in _SUM_PAIRS.decode(body, len(grid.cells)):
        assert isinstance(both, tuple)
        signs.append(Sign("dark", (grid.cells[index],)))
        signs += [Sign(kind, (c,), n) for (kind, c), n in zip(_runs_after(grid.cells[index]), both, strict=True) if n]
    return signs + [Sign(kind, (c,), n) for kind, c in _runs_from_frame(grid, signs) if (n := _read_sum(body))]


def _write_sums(grid: Grid, signs: Signs) -> str:
    sums = {(sign.kind, sign.cells[0]): sign.value for sign in signs if isinstance(sign.value, int)}
    dark = {sign.cells[0] for sign in signs if sign.kind == "dark"}
    pairs: list[Symbol | None] = [
        ("dark", tuple(map(sums.get, _runs_after(c)))) if c in dark else None for c in grid.cells
    ]
    return _SUM_PAIRS.encode(pairs) + "".join(_sum_code(sums.get(run)) for run in _runs_from_frame(grid, signs))


def _gathered(signs: Signs) -> Iterator[Sign]:
    numbered = sorted((sign.value, sign.cells[0]) for sign in signs if isinstance(sign.value, int))
    for number, same in groupby(numbered, key=lambda pair: pair[0]):
        yield Sign("group", tuple(cell for _, cell in same), number)
    yield from (sign for sign in signs if not isinstance(sign.value, int))


def _scattered(signs: Signs) -> Iterator[Sign]:
    for sign in signs:
        yield from [Sign("number", (c,), sign.value) for c in sign.cells] if sign.kind == "group" else [sign]


def grouped(codec: Codec) -> Codec:
    """Numbers that only name a group of cells: all those with one number make one sign."""
    return translated(codec, _gathered, _scattered)


def _larger_first(signs: Signs) -> list[Sign]:
    return [Sign("greater", sign.cells[::-1]) if sign.kind == "less" else sign for sign in signs]


def _in_reading_order(signs: Signs) -> list[Sign]:
    backwards = (sign.cells[::-1] for sign in signs if sign.kind == "greater" and sign.cells[0] > sign.cells[-1])
    return [*signs, *(Sign("less", edge) for edge in backwards)]


_SIGNS = numbers("difference", {"g": ("less", None), "h": ("greater", None)}, BASE36[18:])

SUMS = Codec(_read_sums, _write_sums)
SLASH = Codec(_read_slash, lambda _grid, _: "/")
POLE_COUNTS = _slots("poles", lambda _: 2, _poles, lambda clue: clue[::-1] if isinstance(clue, tuple) else ())
INEQUALITIES = translated(sparse(places.edges, _SIGNS), _larger_first, _in_reading_order)
