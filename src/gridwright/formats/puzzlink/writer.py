"""Writes the puzz.link address of a puzzle that is exactly one classic genre."""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.genres import GENRES, WAYS, Genre
from gridwright.formats.publication import Publication, Written
from gridwright.formats.puzzlink.layouts import BOXED_SIDES, IMPLIED, LAYOUTS, ROOMS
from gridwright.formats.puzzlink.stream import Stream
from gridwright.formats.sheet import Sign, Value, rooms_of
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import Cell
from gridwright.grid.polyominoes import name_of, polyomino
from gridwright.language.clue import Argument, Clue, Hidden, Named

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

SITE = "https://puzz.link/p?"


def publish(publication: Publication) -> Written:
    note = "puzz.link checks an answer by its own rules for the genre, and has no title, author or solution code."
    return Written(write(publication.model), (note,))


def write(model: Model) -> str:
    """The address. It is read back first, so one that would say anything else is refused."""
    document = model.document
    genre = _genre_of(model)
    layout = LAYOUTS[genre.name]
    named = {clue.rule for clue in model.clues}
    flags = {
        flag: variant
        for flag, variant in layout.flags.items()
        if variant.rule in named or (variant.digits and variant.digits == document.digits)
    }
    known = {
        *genre.rules,
        *genre.meanings.values(),
        *(flag.rule for flag in flags.values()),
        IMPLIED.get(genre.name, ""),
        *(["given"] if all(fact.layer == genre.written for fact in document.layer_givens) else []),
    }
    extras = {
        **{f"the rule '{rule}'": True for rule in sorted(named - known)},
        "rules of the file's own": document.define or document.rulesets,
        "'all-given'": any(clue.absent for clue in model.clues),
        "holes": document.grid.holes and "holes" not in genre.meanings.values(),
        "fog": document.fog is not None,
        "decorations": document.decorations,
        "these regions": genre.name == "sudoku" and not _has_usual_boxes(model),
        "this range of digits": not flags and not _has_usual_digits(model, genre),
    }
    if found := [what for what, present in extras.items() if present]:
        raise _cannot_hold(genre, found[0])

    frame = Grid(document.grid.height, document.grid.width)
    signs = _signs(model, genre, frame)
    body = layout.codec.write(frame, signs)
    if changed := set(signs) ^ set(layout.codec.read(Stream(body), frame, [])):
        sign = next(iter(changed))
        raise _cannot_hold(genre, f"the clue at {sign.place}" if sign.place else f"this setting for its {sign.kind}")
    if body and not body[-1].isalnum():  # as the site does, since chat programs drop a last dot
        body += "/"
    return SITE + "/".join(filter(None, (layout.name, "".join(flags), str(frame.width), str(frame.height), body)))


def _cannot_hold(genre: Genre, what: str) -> PuzzleError:
    return PuzzleError(f"A puzz.link {genre.name} cannot hold {what}.", suggestion="Export it to penpa instead.")


def _genre_of(model: Model) -> Genre:
    named = {clue.rule for clue in model.clues}
    fitting = [GENRES[name] for name in LAYOUTS if named.issuperset(GENRES[name].rules)]
    if fitting:
        return min(fitting, key=lambda genre: len(named.difference(genre.rules, genre.meanings.values())))
    raise PuzzleError(
        f"puzz.link holds only its own genres, and these rules are none of them: {', '.join(sorted(named))}.",
        suggestion="Export it to penpa instead.",
    )


def _has_usual_boxes(model: Model) -> bool:
    grid = model.document.grid
    usual = set(map(frozenset, grid.standard_boxes(grid.width)))
    return grid.height == grid.width in BOXED_SIDES and set(map(frozenset, model.outlines)) == usual


def _has_usual_digits(model: Model, genre: Genre) -> bool:
    if genre.answer or not model.document.digits:
        return True
    try:
        return build(replace(model.document, digits=())).digits == model.digits
    except PuzzleError:
        return False


def _signs(model: Model, genre: Genre, frame: Grid) -> list[Sign]:
    """What is printed on the puzzle, as the reader would give it."""
    document = model.document
    signs = [Sign("dark", (c,)) for c in document.grid.holes]
    signs += [Sign("number", (c,), digit) for c, digit in document.givens.items()]
    signs += [Sign("letter", (fact.cell,), fact.token) for fact in document.layer_givens]
    for clue in model.clues:
        if clue.rule != "givens" and (kinds := [kind for kind, rule in genre.meanings.items() if rule == clue.rule]):
            whole = clue.rule in genre.rules
            signs += _whole_signs(clue, kinds[0], max(model.digits, default=0)) if whole else [_clue_sign(clue, kinds)]
    numbered = {sign.cells for sign in signs if sign.value is not None}
    signs = [sign for sign in signs if sign.value is not None or sign.kind != "dark" or sign.cells not in numbered]
    if genre.meanings.get("border") != "regions" or genre.name == "sudoku":
        return signs
    region = {c: number for number, cells in enumerate(model.outlines) for c in cells}
    signs += [Sign("border", (a, b)) for a, b in frame.edges if region.get(a) != region.get(b)]
    rooms = rooms_of(document.grid, signs)
    if len(rooms) != len(model.outlines) or len(region) != len(document.grid.cells):
        raise _cannot_hold(genre, "regions that are in pieces or leave cells out")
    if LAYOUTS[genre.name].codec is not ROOMS:
        return signs
    first = {c: room[0] for room in rooms for c in room}
    return [sign._replace(cells=(first[sign.cells[0]],)) if sign.kind == "number" else sign for sign in signs]


def _whole_signs(clue: Clue, kind: str, largest: int) -> list[Sign]:
    """The argument of a rule for the whole grid: its cells or edges, its shapes, or a number, by default `largest`."""
    assert clue.definition
    parameter = clue.definition.parameters[0]
    argument = clue.arguments.get(parameter.name)
    if kind == "shapes":
        assert parameter.default
        names = argument if isinstance(argument, tuple) else ast.literal_eval(parameter.default)
        return [Sign(kind, (), tuple(sorted(name_of(polyomino(str(name)) or ()) for name in names)))]
    if parameter.type.kind == "int":
        if isinstance(parameter.default, ast.Constant) and isinstance(parameter.default.value, int):
            largest = parameter.default.value
        return [Sign(kind, (), largest if argument is None else _value(argument))]
    items = argument.cells if isinstance(argument, Named) else argument if isinstance(argument, tuple) else ()
    return [Sign(kind.removeprefix("inner-"), _cells(item)) for item in items]


def _clue_sign(clue: Clue, kinds: list[str]) -> Sign:
    assert clue.definition
    place, *others = (clue.arguments.get(parameter.name) for parameter in clue.definition.parameters)
    value = _value(others[0] if len(others) == 1 else tuple(others) or None)
    if isinstance(place, Outside):
        return Sign(kinds[0], (), value, place)
    if kinds[0] == "arrows" and isinstance(value, tuple):
        value = tuple(sorted(value, key=lambda way: WAYS.index(way) if way in WAYS else 0))
    cells = _cells(place.cells if isinstance(place, Named) else place)
    kind = kinds[0].removeprefix("inner-")
    if kind == "greater" and isinstance(place, tuple) and place[0] != cells[0]:
        cells = cells[::-1]
    return Sign("white", cells) if "white" in kinds and value in (None, "?") else Sign(kind, cells, value)


def _cells(place: object) -> Cells:
    if isinstance(place, Cell):
        return (place,)
    return tuple(sorted(c for c in place if isinstance(c, Cell))) if isinstance(place, tuple) else ()


def _value(argument: Argument) -> Value:
    if argument is None or isinstance(argument, int):
        return argument
    if isinstance(argument, str | Hidden) or not isinstance(argument, tuple):
        return str(argument)
    return tuple(item if isinstance(item, int | None) else str(item) for item in argument)
