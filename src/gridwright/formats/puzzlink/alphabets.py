"""How numbers, letters and other symbols are spelt in a body."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gridwright.formats.genres import WAYS
from gridwright.formats.puzzlink.codecs import Alphabet, Symbol
from gridwright.formats.puzzlink.stream import BASE36, SKIPS, Stream, in_base
from gridwright.formats.sheet import Value

LONG_SKIPS = BASE36[10:]
HIDDEN: Symbol = ("number", "?")

# For each prefix of a larger number: how many hex digits follow, and what is added to them.
_WIDE = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "%": (3, 8192), "*": (4, 12240), "$": (5, 77776)}
_STARTS = {"": 0, "-": 16, "+": 256, "=": 4096, "@": 8192, "*": 12240, "$": 77776}
_SIDES = ("grey", "white", "black")

RunCodes = Mapping[int, tuple[str, int, int]]
"""By count of numbers: a prefix, the first code, and the base in which the numbers are its digits."""


def read_hex(body: Stream) -> int | str:
    if body.takes("."):
        return "?"
    length, offset = _WIDE.get(body.takes("".join(_WIDE)), (1, 0))
    return body.number(16, length) + offset


def hex_code(value: Value) -> str:
    """
    >>> [hex_code(value) for value in (12, 300, 9000, "?")]
    ['c', '+12c', '@328', '.']
    """
    if not isinstance(value, int):
        return "."
    prefix = [prefix for prefix, start in _STARTS.items() if start <= max(value, 0)][-1]
    length, offset = _WIDE.get(prefix, (1, 0))
    return prefix + in_base(value - offset, 16, length)


def numbers(kind: str = "number", letters: Mapping[str, Symbol | None] | None = None, skips: str = SKIPS) -> Alphabet:
    """Numbers in hex, with a dot for a question mark."""
    return Alphabet(
        letters or {},
        lambda body: (kind, read_hex(body)),
        lambda found, value: hex_code(value) if found == kind and isinstance(value, int | str) else "",
        skips,
    )


def listed(kind: str, values: Sequence[Value], first: int = 0) -> dict[str, Symbol]:
    """A letter for each value, counting from `first`."""
    return {BASE36[first + number]: (kind, value) for number, value in enumerate(values)}


def digits(most: int, letters: Mapping[str, Symbol | None]) -> Alphabet:
    """Numbers of one digit, which leaves all the letters to skip with."""
    return Alphabet({**listed("number", range(most + 1)), **letters}, skips=LONG_SKIPS)


def small_numbers(unknown: Symbol | None = HIDDEN, kind: str = "number") -> Alphabet:
    """Numbers to 4, each of which may also pass over two places."""
    return Alphabet({**listed(kind, [*range(5)] * 3), ".": unknown}, passes={BASE36[n]: n // 5 for n in range(15)})


def _read_two_colours(body: Stream) -> Symbol:
    code = read_hex(body)
    if isinstance(code, str):
        raise body.damaged()
    return ("white", "black")[code % 2], code // 2 or None


def _two_colours(kind: str, value: Value) -> str:
    return hex_code(2 * (value if isinstance(value, int) else 0) + (kind == "black")) * (kind in ("white", "black"))


def _read_base_36(body: Stream) -> Symbol:
    return "number", body.number(36, 2 if body.takes("-") else 1)


def _in_base(base: int, kind: str, found: str, value: Value) -> str:
    if found != kind or not isinstance(value, int):
        return ""
    return in_base(value, base) if value < base else "-" + in_base(value, base, 2)


def _read_arrow(body: Stream) -> tuple[str | None, int | str]:
    extra, way = (2, body.number(5)) if body.takes("-") else divmod(body.number(10), 5)
    number = "?" if not extra and body.takes(".") else body.number(16, 1 + extra)
    return WAYS[way - 1] if way else None, number


def _arrow(way: Value, number: Value) -> str:
    code = WAYS.index(way) + 1 if way in WAYS else 0
    if isinstance(number, int) and number >= 16:
        return f"{code + 5}{in_base(number, 16, 2)}"
    return f"{code}{hex_code(number)}"


def _read_pointer(body: Stream) -> Symbol:
    way, number = _read_arrow(body)
    return (way, number) if way else ("dark", None) if number == "?" else ("number", number)


def _read_any_pointer(body: Stream) -> Symbol | None:
    way, number = _read_arrow(body)
    return ("pointer", (number, way)) if way else None if number == "?" else ("number", number)


def _any_pointer(kind: str, value: Value) -> str:
    return _arrow(value[1], value[0]) if kind == "pointer" and isinstance(value, tuple) else ""


def _read_wall(body: Stream) -> Symbol:
    colour = _SIDES[body.number(3)]
    way, number = _read_arrow(body)
    if number == "?":
        return "wall", (colour, None, None)
    return ("wall", (colour, number, way)) if way else ("number", number)


def _wall(kind: str, value: Value) -> str:
    if kind != "wall" or not isinstance(value, tuple) or value[0] not in _SIDES:
        return ""
    return f"{_SIDES.index(value[0])}{_arrow(value[2], value[1])}"


def _read_compass(body: Stream) -> Symbol:
    return "compass", tuple(None if (number := read_hex(body)) == "?" else number for _ in WAYS)


def _compass(kind: str, value: Value) -> str:
    return "".join(map(hex_code, value)) if kind == "compass" and isinstance(value, tuple) else ""


def runs(codes: RunCodes, letters: Mapping[str, Symbol]) -> Alphabet:
    """Up to four numbers in a cell, where a digit 0 is a question mark."""

    def read(body: Stream) -> Symbol:
        prefix, code = body.takes("+-"), body.number(36, 2)
        for count, (wanted, start, base) in codes.items():
            if prefix == wanted and start <= code < start + base**count:
                return "runs", tuple(int(digit) or "?" for digit in in_base(code - start, base, count))
        raise body.damaged()

    def write(kind: str, value: Value) -> str:
        if kind != "runs" or not isinstance(value, tuple) or len(value) not in codes:
            return ""
        prefix, start, base = codes[len(value)]
        spelt = "".join(str(run % base) if isinstance(run, int) else "0" for run in value)
        return prefix + in_base(start + int(spelt, base), 36, 2)

    return Alphabet({**listed("runs", [(n,) for n in range(9)]), ".": ("runs", ("?",)), **letters}, read, write)


def _ways_in(bits: int) -> tuple[str, ...]:
    return tuple(way for place, way in enumerate(WAYS) if bits >> place & 1)


TWO_COLOURS = Alphabet({}, _read_two_colours, _two_colours)
BASE_36 = Alphabet({"@": HIDDEN, "%": HIDDEN}, _read_base_36, lambda *symbol: _in_base(36, "number", *symbol), ".")
BASE_32 = Alphabet(
    {},
    lambda body: ("outside", body.number(32, 2 if body.takes("-") else 1)),
    lambda *symbol: _in_base(32, "outside", *symbol),
    skips=" ",
)
POINTERS = Alphabet(
    {},
    lambda body: ("dark", None) if body.takes("+") else _read_pointer(body),
    lambda kind, value: _arrow(kind, value) if kind in (*WAYS, "dark") else "",
    LONG_SKIPS,
)
ANY_POINTERS = Alphabet({}, _read_any_pointer, _any_pointer, LONG_SKIPS)
WALLS = Alphabet({}, _read_wall, _wall, LONG_SKIPS)
COMPASSES = Alphabet({"_": ("dark", None)}, _read_compass, _compass)
TAPA_RUNS = runs({2: ("", 360, 6), 3: ("", 396, 4), 4: ("", 460, 2)}, {"9": ("runs", (1, 1, 1, 1))})
LOOP_RUNS = runs({2: ("", 360, 8), 3: ("+", 36, 7), 4: ("-", 36, 6)}, {})
ARROW_SETS = Alphabet({**listed("arrows", [_ways_in(bits) for bits in range(1, 16)], 1), ".": ("white", None)})
TREES = Alphabet(
    dict.fromkeys(BASE36[:18], ("tree", None)), skips=BASE36[18:], passes={BASE36[n]: n for n in range(18)}
)
# The colour of a galaxy's dot only paints a picture once it is solved, so an address is written with white ones.
DOTS = Alphabet(dict.fromkeys(BASE36[:16], ("dot", None)), passes={BASE36[n]: n // 2 for n in range(16)})
BLACK_DOTS = DOTS._replace(letters=listed("white", [None] * 16) | dict.fromkeys(BASE36[1:16:2], ("dot", None)))
