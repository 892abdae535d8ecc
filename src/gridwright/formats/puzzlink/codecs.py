"""The few ways in which a body lists what stands at each of some places, each with its reader and its writer.

A writer need not check that a sign fits: every address is read back before it is handed out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from gridwright.formats.puzzlink.stream import BASE36, SKIPS, Stream, in_base, with_skips
from gridwright.formats.sheet import Sign, Value
from gridwright.grid.board import Cells, Grid, Outside

Signs: TypeAlias = Sequence[Sign]
Places: TypeAlias = Callable[[Grid, Signs], Sequence[Cells | Outside]]
Symbol: TypeAlias = tuple[str, Value]
"""A sign without its place: its kind and its value."""


class Codec(NamedTuple):
    """One part of a body. `read` gets the signs of the earlier parts too."""

    read: Callable[[Stream, Grid, Signs], Iterable[Sign]]
    write: Callable[[Grid, Signs], str]


class Alphabet(NamedTuple):
    """How symbols are spelt. One that `letters` lacks is left to `read` and `write`; None says nothing.

    The n-th of `skips` passes over n places, and a letter in `passes` over so many after its own.
    """

    letters: Mapping[str, Symbol | None] = MappingProxyType({})
    read: Callable[[Stream], Symbol | None] | None = None
    write: Callable[[str, Value], str] = lambda kind, value: ""
    skips: str = SKIPS
    passes: Mapping[str, int] = MappingProxyType({})

    def decode(self, body: Stream, count: int) -> Iterator[tuple[int, Symbol]]:
        """The symbols at `count` places, each after its index."""
        index = 0
        while index < count:
            if not body:
                body.short = True
                return
            if skip := body.takes(self.skips):
                index += self.skips.index(skip) + 1
                continue
            if letter := body.takes("".join(self.letters)):
                symbol = self.letters[letter]
            elif self.read:
                symbol = self.read(body)
            else:
                body.take()
                raise body.damaged()
            if symbol:
                yield index, symbol
            index += 1 + self.passes.get(letter, 0)

    def spell(self, symbol: Symbol, room: int = 0) -> str:
        """The code that passes over most of the `room` empty places after it. Empty if the symbol has none."""
        fitting = [key for key, meant in self.letters.items() if meant == symbol and self.passes.get(key, 0) <= room]
        return max(fitting, key=lambda key: self.passes.get(key, 0)) if fitting else self.write(*symbol)

    def encode(self, symbols: Sequence[Symbol | None]) -> str:
        codes, index = [], 0
        while index < len(symbols):
            ahead = symbols[index + 1 : index + len(BASE36)]
            room = next((n for n, symbol in enumerate(ahead) if symbol), len(BASE36))
            codes.append(self.spell(symbol, room) if (symbol := symbols[index]) else "")
            index += 1 + self.passes.get(codes[-1], 0)
        return with_skips(codes, self.skips)


def sign_at(place: Cells | Outside, symbol: Symbol) -> Sign:
    kind, value = symbol
    return Sign(kind, (), value, place) if isinstance(place, Outside) else Sign(kind, place, value)


def sparse(places: Places, alphabet: Alphabet) -> Codec:
    """A code for each place that holds something, and a letter for each run of empty ones."""

    def read(body: Stream, grid: Grid, earlier: Signs) -> list[Sign]:
        spots = places(grid, earlier)
        return [sign_at(spots[index], symbol) for index, symbol in alphabet.decode(body, len(spots))]

    def write(grid: Grid, signs: Signs) -> str:
        symbols = ((sign.outside or sign.cells, (sign.kind, sign.value)) for sign in signs)
        here = {place: symbol for place, symbol in symbols if alphabet.spell(symbol)}
        return alphabet.encode([here.get(place) for place in places(grid, signs)])

    return Codec(read, write)


def packed(places: Places, *kinds: str | Symbol) -> Codec:
    """A digit for each place, which is 0 or counts into `kinds`: five to a character, or three to base 3."""
    symbols = [(kind, None) if isinstance(kind, str) else kind for kind in kinds]
    base = len(kinds) + 1
    each = 5 if base == 2 else 3

    def read(body: Stream, grid: Grid, earlier: Signs) -> list[Sign]:
        spots = places(grid, earlier)
        digits = "".join(in_base(body.number(base**each), base, each) for _ in range(0, len(spots), each))
        found = zip(spots, map(int, digits), strict=False)
        return [sign_at(place, symbols[digit - 1]) for place, digit in found if digit]

    def write(grid: Grid, signs: Signs) -> str:
        found = ((sign.outside or sign.cells, (sign.kind, sign.value)) for sign in signs)
        here = {place: symbols.index(symbol) + 1 for place, symbol in found if symbol in symbols}
        digits = "".join(str(here.get(place, 0)) for place in places(grid, signs))
        return "".join(BASE36[int(digits[i : i + each].ljust(each, "0"), base)] for i in range(0, len(digits), each))

    return Codec(read, write)


def together(*codecs: Codec) -> Codec:
    """One after the other."""

    def read(body: Stream, grid: Grid, earlier: Signs) -> list[Sign]:
        signs: list[Sign] = []
        for codec in codecs:
            signs += codec.read(body, grid, [*earlier, *signs])
        return signs

    return Codec(read, lambda grid, signs: "".join(codec.write(grid, signs) for codec in codecs))


def optional(codec: Codec, *kinds: str) -> Codec:
    """A last part that is left out when there is no sign of those kinds."""
    return Codec(
        lambda body, grid, signs: codec.read(body, grid, signs) if body else [],
        lambda grid, signs: codec.write(grid, signs) if any(sign.kind in kinds for sign in signs) else "",
    )


def translated(
    codec: Codec, outward: Callable[[Signs], Iterable[Sign]], inward: Callable[[Signs], Iterable[Sign]]
) -> Codec:
    """A codec whose signs go through `outward` once they are read, and through `inward` before they are written."""
    return Codec(
        lambda body, grid, earlier: outward(list(codec.read(body, grid, earlier))),
        lambda grid, signs: codec.write(grid, list(inward(signs))),
    )
