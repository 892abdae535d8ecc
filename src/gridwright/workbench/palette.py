"""What a hand can enter in each of a puzzle's layers, and how that looks."""

from __future__ import annotations

from collections.abc import Iterable

from gridwright.draw.answer_marks import ink_of
from gridwright.draw.legend import legend
from gridwright.draw.marks import Figure, Level, Mark, Point, Shape
from gridwright.draw.svg import Scene, svg
from gridwright.draw.symbols import symbol
from gridwright.grid.board import Grid
from gridwright.puzzle.layers import SHADED, Layer, Role
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model
from gridwright.workbench.notation import mark_kind, tokens_of
from gridwright.workbench.requests import Answer

_MIDDLE = Point(0, 0)


def digit_keys(model: Model) -> list[int]:
    """The digits of the grid, and those that only cells outside it take."""
    if "digits" not in model.layers:
        return []
    return list(dict.fromkeys([*model.digits, *sorted(set().union(*model.document.outer_digits.values()))]))


def line_layers(model: Model) -> list[Answer]:
    """Each line, with the places that each of its places can be linked to, and the `most` links side by side."""
    return [
        {
            "name": line.name,
            "kind": mark_kind(model, line),
            "colour": ink_of(model, line),
            "links": {str(place): list(map(str, others)) for place, others in line.links.items()},
            "most": max((len(tests) for others in line.links.values() for tests in others.values()), default=1),
        }
        for line in model.layers.values()
        if isinstance(line, Line)
    ]


def own_layers(model: Model) -> list[Answer]:
    """The layers in cells that have marks of their own. One that is `large` has the middle of each cell."""
    return [
        {
            "name": layer.name,
            "tokens": tokens_of(layer),
            "figures": figures_of(model, layer),
            "colour": ink_of(model, layer),
            "shades": layer.role is Role.SHADE,
            "large": layer is model.main(Role.VALUE),
        }
        for layer in model.layers.values()
        if layer.places and mark_kind(model, layer).endswith("=")
    ]


def figures_of(model: Model, layer: Layer) -> dict[str, str]:
    """A picture of each token that is no text, about the point (0, 0)."""
    colour = ink_of(model, layer)
    if layer.role is not Role.SHADE:
        symbols = {token: list(symbol(token, _MIDDLE, colour)) for token in tokens_of(layer)}
        return {token: _picture(figures) for token, figures in symbols.items() if figures}
    form = legend(model).layers.get(layer.name, "fill" if layer is model.main(Role.SHADE) else "circle")
    if form in ("fill", "outline"):
        return {}
    return {SHADED: _picture([Shape("circle" if form == "ship" else form, _MIDDLE, 0.74, colour)])}


def _picture(figures: Iterable[Figure]) -> str:
    return svg(Scene(Grid(1, 1), tuple(Mark(figure, Level.SHAPES, "key") for figure in figures)))
