"""The places where a clue is drawn, and its arguments as they are shown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridwright.draw.style import FIELD, Style, place_kind
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import Cell, Move
from gridwright.language.clue import Argument, Clue, Direction, Hidden, Named, Size
from gridwright.language.rule import PLACES, Type
from gridwright.reference.known import known_values
from gridwright.reference.values import Value, truth

if TYPE_CHECKING:
    from gridwright.language.typecheck import Checked


class Spot(NamedTuple):
    """A Cell, Cells, Line, Edge, Corner or Outside. An Outside looks in at its one cell, by `move`."""

    kind: str
    cells: Cells
    move: Move = (0, 0)
    text: str = ""  # the values that share a tuple with it


def shown(argument: Argument) -> str:
    """An argument as a clue shows it.

    >>> shown((1, 2, Hidden("?", 0, None))), shown(None)
    ('1 2 ?', '')
    """
    if argument is None:
        return ""
    if isinstance(argument, bool):
        return "yes" if argument else "no"
    if isinstance(argument, Cell | Outside | Named | Hidden | Size | Direction | int | str):
        return str(argument)
    return (", " if any(type(item) is tuple for item in argument) else " ").join(map(shown, argument))


def filled_in(template: str, arguments: Mapping[str, Argument]) -> str:
    """The template with its arguments, or nothing when all of them are blank."""
    values = {name: shown(arguments.get(name)) for name in FIELD.findall(template)}
    return FIELD.sub(lambda found: values[found[1]], template).strip() if any(values.values()) or not values else ""


def typed_spots(argument: Argument, of: Type) -> Iterator[Spot]:
    """The places in an argument of that type."""
    if isinstance(argument, Outside):
        yield Spot("Outside", (argument.first,), argument.move)
    elif isinstance(argument, Cell):
        yield Spot("Cell", (argument,))
    elif isinstance(argument, Named):
        kind = place_kind(of) or "Cells"
        yield from (Spot("Cells" if kind == "Cell" else kind, cells) for cells in [argument.cells] if cells)
    elif type(argument) is not tuple:
        return
    elif of.kind in PLACES:
        yield from (Spot(of.kind, cells) for cells in [tuple(c for c in argument if isinstance(c, Cell))] if cells)
    elif of.kind == "list":
        for item in argument:
            yield from typed_spots(item, of.of[0])
    elif of.kind == "tuple":
        members = list(zip(argument, of.of, strict=True))
        text = " ".join(shown(item) for item, kind in members if not place_kind(kind))
        yield from (spot._replace(text=text) for item, kind in members for spot in typed_spots(item, kind))
    else:
        yield from _found(argument)


def _found(value: object) -> Iterator[Spot]:
    """The places in a value that has no declared type."""
    if isinstance(value, Cell):
        yield Spot("Cell", (value,))
    elif isinstance(value, Sequence) and not isinstance(value, str) and value:
        if all(isinstance(item, Cell) for item in value):
            yield Spot("Cells", tuple(value))
        else:
            for item in value:
                yield from _found(item)


def drawn_parameter(clue: Clue, style: Style) -> str:
    """What the style draws: the text of `of`, else the first parameter that is a place."""
    parameters = clue.definition.parameters if clue.definition else ()
    return style.of or next((p.name for p in parameters if place_kind(p.type)), "")


def spots(checked: Checked, clue: Clue, style: Style) -> list[Spot]:
    """The places where the style draws this clue."""
    if style.kind == "none" or style.layer or clue.definition is None:
        return []
    types = {parameter.name: parameter.type for parameter in clue.definition.parameters}
    of = drawn_parameter(clue, style)
    if not of or (style.when and not _holds(checked, clue, style)):
        return []
    if of in clue.arguments:
        return list(typed_spots(clue.arguments[of], types[of]))
    return [spot for value in _values(checked, clue, of, style) or () for spot in _found(value)]


def _holds(checked: Checked, clue: Clue, style: Style) -> bool:
    values = _values(checked, clue, style.when, style)
    if values is None:
        raise PuzzleError(f"@draw cannot show when '{style.when[:60]}', as that depends on the solution.", style.place)
    return any(map(truth, values))


def _values(checked: Checked, clue: Clue, expression: str, style: Style) -> list[Value] | None:
    try:
        return known_values(checked, clue, expression)
    except PuzzleError as error:
        raise PuzzleError(f"@draw cannot work out '{expression[:60]}': {error.cause}", style.place) from None
