"""A solution, whole or in part: what each layer holds in each of its places."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from gridwright.grid.cells import Cell
from gridwright.puzzle.document import LayerRows
from gridwright.puzzle.layers import EMPTY, UNDECIDED, Layer, Role, Tokens


class Solution(dict[str, list[str]]):
    """`tokens` holds what is decided, by layer and cell. As a dictionary it is the rows of text that users are given.

    >>> from gridwright import load
    >>> solution = load("size: 1x2\\nrules: [latin]\\ngivens: 2 .").solve().solution
    >>> solution, solution.tokens
    ({'digits': ['2 1']}, {'digits': {r1c1: '2', r1c2: '1'}})
    """

    tokens: Mapping[str, Tokens] = MappingProxyType({})

    @staticmethod
    def of(layers: Mapping[str, Layer], tokens: Mapping[str, Tokens]) -> Solution:
        solution = Solution({name: _rows(layers[name], decided) for name, decided in tokens.items()})
        solution.tokens = tokens
        return solution

    @staticmethod
    def read(layers: Mapping[str, Layer], rows: LayerRows | None) -> Solution:
        """Text as a solution. Whatever is no layer with cells is passed over."""
        if isinstance(rows, Solution):
            return rows
        known = [name for name in rows or () if name in layers and layers[name].role is not Role.LISTING]
        return Solution.of(layers, {name: _tokens(layers[name], (rows or {})[name]) for name in known})

    def only(self, names: Collection[str]) -> Solution:
        part = Solution({name: rows for name, rows in self.items() if name in names})
        part.tokens = {name: tokens for name, tokens in self.tokens.items() if name in names}
        return part

    def undecided(self, layer: Layer) -> list[Cell]:
        decided = self.tokens.get(layer.name, {})
        return [place for place in layer.places if place not in decided]


def _rows(layer: Layer, tokens: Tokens) -> list[str]:
    spelled = dict.fromkeys(layer.places, UNDECIDED) | dict(tokens)
    return [" ".join([spelled.get(place, EMPTY) for place in row]) for row in layer.frame]


def _tokens(layer: Layer, rows: Sequence[str]) -> Tokens:
    typed = {
        place: token
        for places, row in zip(layer.frame, rows, strict=False)
        for place, token in zip(places, row.split(), strict=False)
    }
    return {place: typed[place] for place in layer.places if typed.get(place, UNDECIDED) != UNDECIDED}


def parts_of(labels: Tokens) -> list[list[Cell]]:
    """The cells of each label, in reading order."""
    parts: dict[str, list[Cell]] = {}
    for cell in sorted(labels):
        if labels[cell] != EMPTY:
            parts.setdefault(labels[cell], []).append(cell)
    return list(parts.values())
