"""The pieces that bodies are built from, each with its reader and its writer.

A writer need not check that a sign fits: every address is read back before it is handed out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gridwright.formats.genres import WAYS
from gridwright.formats.puzzlink.body import BASE36, Stream, in_base, with_skips
from gridwright.formats.sheet import Sign, Value, rooms_of
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import Cell

Signs = Sequence[Sign]

_WIDE = {"-": (2, 0), "+": (3, 0), "=": (3, 4096)}  # a prefix: how many hex digits follow, and what is added
_LETTERS = "FILNPTUVWXYZ"
_CIRCLES = ("", "white", "black")
_SUMS = BASE36[:20] + BASE36[10:].upper()
_RUN_CODES = {2: (360, 6), 3: (396, 4), 4: (460, 2)}  # by count of numbers: the first code, and the base of its digits


class Codec(NamedTuple):
    """`read` gets the signs of the earlier pieces too."""

    read: Callable[[Stream, Grid, Signs], Iterator[Sign]]
    write: Callable[[Grid, Signs], str]


def _optional(piece: Codec, kind: str) -> Codec:
    """A last piece that is left out when it would be empty."""
    return Codec(
        lambda body, grid, signs: piece.read(body, grid, signs) if body else iter(()),
        lambda grid, signs: piece.write(grid, signs) if any(sign.kind == kind for sign in signs) else "",
    )


def _by_cell(signs: Signs, *kinds: str) -> Mapping[Cell, Sign]:
    return {sign.cells[0]: sign for sign in signs if sign.kind in kinds}


def _cell_codes(grid: Grid, signs: Signs, kinds: Sequence[str], code: Callable[[Sign], str]) -> list[str]:
    here = _by_cell(signs, *kinds)
    return [code(here[c]) if c in here else "" for c in grid.cells]


def _read_hex(body: Stream) -> int | str:
    if body.takes("."):
        return "?"
    length, offset = _WIDE.get(body.takes("-+="), (1, 0))
    return body.number(16, length) + offset


def _hex(value: Value) -> str:
    if not isinstance(value, int):
        return "."
    prefix = "" if value < 16 else "-" if value < 256 else "+" if value < 4096 else "="
    length, offset = _WIDE.get(prefix, (1, 0))
    return prefix + in_base(value - offset, 16, length)


def _read_numbers(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    return (Sign("number", (c,), _read_hex(body)) for c in body.filled(grid.cells))


def _write_numbers(grid: Grid, signs: Signs) -> str:
    return with_skips(_cell_codes(grid, signs, ("number", "white"), lambda sign: _hex(sign.value)))


def _read_circled(body: Stream, grid: Grid, signs: Signs) -> Iterator[Sign]:
    return (Sign("white", sign.cells) if sign.value == "?" else sign for sign in _read_numbers(body, grid, signs))


def _read_letters(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    for c in body.filled(grid.cells):
        if body.takes("c"):
            yield Sign("dark", (c,))
        elif not body.takes("."):
            yield Sign("letter", (c,), _LETTERS[body.number(12)])


def _write_letters(grid: Grid, signs: Signs) -> str:
    def code(sign: Sign) -> str:
        return "c" if sign.kind == "dark" else in_base(_LETTERS.find(str(sign.value)), 12)

    return with_skips(_cell_codes(grid, signs, ("letter", "dark"), code))


def small_numbers(unknown: str) -> Codec:
    """Numbers to 4, each of which may also pass over two cells. A dot is a sign of the kind `unknown`."""

    def read(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
        passed = [0]
        for c in body.filled(grid.cells, after=lambda: passed[0]):
            if body.takes("."):
                passed[0] = 0
                yield Sign(unknown, (c,), "?" if unknown == "number" else None)
            else:
                passed[0], number = divmod(body.number(15), 5)
                yield Sign("number", (c,), number)

    def write(grid: Grid, signs: Signs) -> str:
        here, cells, codes, index = _by_cell(signs, "number", unknown), grid.cells, [], 0
        while index < len(cells):
            sign = here.get(cells[index])
            if sign and isinstance(sign.value, int):
                passed = next((n for n, c in enumerate(cells[index + 1 : index + 3]) if c in here), 2)
                codes.append(in_base(sign.value % 5 + 5 * passed, 16))
                index += passed
            else:
                codes.append("." if sign else "")
            index += 1
        return with_skips(codes)

    return Codec(read, write)


def _read_every_number(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    for c in body.filled(grid.cells, "."):
        yield Sign("number", (c,), "?" if body.takes("%@") else body.number(36, 2 if body.takes("-") else 1))


def _write_every_number(grid: Grid, signs: Signs) -> str:
    def code(sign: Sign) -> str:
        if not isinstance(sign.value, int):
            return "@"
        return in_base(sign.value, 36) if sign.value < 36 else "-" + in_base(sign.value, 36, 2)

    return with_skips(_cell_codes(grid, signs, ("number",), code), ".")


def _read_packed(body: Stream, count: int, base: int, each: int) -> list[int]:
    """`count` digits of that base, with `each` of them in a character."""
    packs = [body.number(base**each) for _ in range(0, count, each)]
    return [int(digit) for pack in packs for digit in in_base(pack, base, each)][:count]


def _packed(digits: Sequence[int], base: int, each: int) -> str:
    text = "".join(map(str, digits))
    return "".join(BASE36[int(text[i : i + each].ljust(each, "0"), base)] for i in range(0, len(text), each))


def _read_circles(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    colours = _read_packed(body, len(grid.cells), 3, 3)
    return (Sign(_CIRCLES[colour], (c,)) for c, colour in zip(grid.cells, colours, strict=True) if colour)


def _write_circles(grid: Grid, signs: Signs) -> str:
    return _packed([_CIRCLES.index(kind) for kind in _cell_codes(grid, signs, _CIRCLES, lambda sign: sign.kind)], 3, 3)


def _edge_lists(grid: Grid) -> list[list[Cells]]:
    return [[(c, c.step(move)) for c in grid.cells if c.step(move) in grid] for move in ((0, 1), (1, 0))]


def _read_borders(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    for edges in _edge_lists(grid):
        drawn = _read_packed(body, len(edges), 2, 5)
        yield from (Sign("border", edge) for edge, bit in zip(edges, drawn, strict=True) if bit)


def _write_borders(grid: Grid, signs: Signs) -> str:
    drawn = {sign.cells for sign in signs if sign.kind == "border"}
    return "".join(_packed([int(edge in drawn) for edge in edges], 2, 5) for edges in _edge_lists(grid))


def _read_room_numbers(body: Stream, grid: Grid, signs: Signs) -> Iterator[Sign]:
    return (Sign("number", (room[0],), _read_hex(body)) for room in body.filled(rooms_of(grid, signs)))


def _write_room_numbers(grid: Grid, signs: Signs) -> str:
    here = _by_cell(signs, "number")
    return with_skips([_hex(here[room[0]].value) if room[0] in here else "" for room in rooms_of(grid, signs)])


def _outside_places(grid: Grid) -> list[Outside]:
    sides = {"top": grid.width, "bottom": grid.width, "left": grid.height, "right": grid.height}
    return [grid.outside(side, number) for side, count in sides.items() for number in range(1, count + 1)]


def _read_outside(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    return (Sign("outside", (), _read_hex(body), place) for place in body.filled(_outside_places(grid)))


def _write_outside(grid: Grid, signs: Signs) -> str:
    here = {sign.outside: _hex(sign.value) for sign in signs}
    return with_skips([here.get(place, "") for place in _outside_places(grid)])


def _read_stars(body: Stream, _grid: Grid, _: Signs) -> Iterator[Sign]:
    stars = body.number(10)
    if body and not body.takes("/"):
        stars = 10 * stars + body.number(10)
        if body and body.take() != "/":
            raise body.damaged()
    yield Sign("stars", (), stars)


def _write_stars(_: Grid, signs: Signs) -> str:
    return f"{next(sign.value for sign in signs if sign.kind == 'stars')}/"


def _read_runs(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    for c in body.filled(grid.cells):
        first = "?" if body.takes(".") else body.number(16)
        if isinstance(first, str) or first <= 9:
            yield Sign("runs", (c,), (1, 1, 1, 1) if first == 9 else (first,))
            continue
        code = 36 * first + body.number(36)
        for count, (start, base) in _RUN_CODES.items():
            if start <= code < start + base**count:
                yield Sign("runs", (c,), tuple(int(digit) or "?" for digit in in_base(code - start, base, count)))
                break
        else:
            raise body.damaged()


def _runs_code(sign: Sign) -> str:
    runs = sign.value if isinstance(sign.value, tuple) else ()
    if runs == (1, 1, 1, 1):
        return "9"
    if len(runs) not in _RUN_CODES:
        return _hex(runs[0])[:1] if runs else ""
    start, base = _RUN_CODES[len(runs)]
    digits = "".join(str(run % base) if isinstance(run, int) else "0" for run in runs)
    return in_base(start + int(digits, base), 36, 2)


def _read_arrows(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    for c in body.filled(grid.cells, BASE36[10:]):
        if body.takes("+"):
            yield Sign("dark", (c,))
            continue
        extra, way = (2, body.number(5)) if body.takes("-") else divmod(body.number(10), 5)
        number = "?" if not extra and body.takes(".") else body.number(16, 1 + extra)
        if way:
            yield Sign(WAYS[way - 1], (c,), number)
        else:
            yield Sign("dark", (c,))
            if number != "?":
                yield Sign("number", (c,), number)


def _arrow_code(sign: Sign) -> str:
    if sign.kind == "dark":
        return "0."
    way = WAYS.index(sign.kind) + 1
    if isinstance(sign.value, int) and sign.value >= 16:
        return f"{way + 5}{in_base(sign.value, 16, 2)}"
    return f"{way}{_hex(sign.value)}"


def _frame_sums(grid: Grid, dark: Mapping[Cell, Sign]) -> list[tuple[str, Cell]]:
    """The runs whose sums stand above and left of the grid."""
    tops = [("sum-down", c) for c in grid.rows[0]]
    return [(kind, c) for kind, c in tops + [("sum-right", c) for c in grid.columns[0]] if c not in dark]


def _read_sum(body: Stream, kind: str, first: Cell) -> list[Sign]:
    code = body.take()
    if code not in _SUMS + "-":
        raise body.damaged()
    return [Sign(kind, (first,), _SUMS.index(code))] if code not in "0-" else []


def _read_sums(body: Stream, grid: Grid, _: Signs) -> Iterator[Sign]:
    signs = []
    for c in body.filled(grid.cells, BASE36[20:]):
        signs.append(Sign("dark", (c,)))
        if not body.takes("."):
            signs += _read_sum(body, "sum-down", c.step((1, 0))) + _read_sum(body, "sum-right", c.step((0, 1)))
    for kind, c in _frame_sums(grid, _by_cell(signs, "dark")):
        signs += _read_sum(body, kind, c)
    return iter(signs)


def _write_sums(grid: Grid, signs: Signs) -> str:
    sums = {(sign.kind, sign.cells[0]): _SUMS[sign.value % 46] for sign in signs if isinstance(sign.value, int)}

    def code(sign: Sign) -> str:
        below, beside = sign.cells[0].step((1, 0)), sign.cells[0].step((0, 1))
        both = sums.get(("sum-down", below), "-") + sums.get(("sum-right", beside), "-")
        return "." if both == "--" else both

    inner = with_skips(_cell_codes(grid, signs, ("dark",), code), BASE36[20:])
    return inner + "".join(sums.get(run, "-") for run in _frame_sums(grid, _by_cell(signs, "dark")))


NUMBERS = Codec(_read_numbers, _write_numbers)
SOME_NUMBERS = _optional(NUMBERS, "number")
CIRCLED_NUMBERS = Codec(_read_circled, _write_numbers)
EVERY_NUMBER = Codec(_read_every_number, _write_every_number)
ROOM_NUMBERS = Codec(_read_room_numbers, _write_room_numbers)
OUTSIDE_NUMBERS = Codec(_read_outside, _write_outside)
LETTERS = Codec(_read_letters, _write_letters)
CIRCLES = Codec(_read_circles, _write_circles)
BORDERS = Codec(_read_borders, _write_borders)
SOME_BORDERS = _optional(BORDERS, "border")
STARS = Codec(_read_stars, _write_stars)
SUMS = Codec(_read_sums, _write_sums)
RUNS = Codec(_read_runs, lambda grid, signs: with_skips(_cell_codes(grid, signs, ("runs",), _runs_code)))
ARROWS = Codec(
    _read_arrows, lambda grid, signs: with_skips(_cell_codes(grid, signs, ("dark", *WAYS), _arrow_code), BASE36[10:])
)
