"""Writes the puzz.link address of a puzzle that is exactly one classic genre."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridwright.errors import PuzzleError
from gridwright.formats.genres import GENRES, Genre
from gridwright.formats.publication import Publication, Written
from gridwright.formats.puzzlink.body import Stream
from gridwright.formats.puzzlink.layouts import BOXED_SIDES, LAYOUTS, SOME_SHADED
from gridwright.formats.puzzlink.reader import signs_in
from gridwright.formats.sheet import Sign, Value, rooms_of
from gridwright.grid.board import Cells, Grid, Outside
from gridwright.grid.cells import Cell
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
        SOME_SHADED.get(genre.name),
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
    for what in filter(extras.get, extras):
        raise _cannot_hold(genre, what)

    frame = Grid(document.grid.height, document.grid.width)
    signs = _signs(model, genre, frame)
    body = "".join(piece.write(frame, signs) for piece in layout.pieces)
    for sign in set(signs) ^ set(signs_in(Stream(body), layout, frame)):
        raise _cannot_hold(genre, f"the clue at {sign.place}" if sign.place else "this number of stars")
    if body and not body[-1].isalnum():  # as the site does, since chat programs drop a last dot
        body += "/"
    return SITE + "/".join(filter(None, (layout.name, "".join(flags), str(frame.width), str(frame.height), body)))


def _cannot_hold(genre: Genre, what: str) -> PuzzleError:
    return PuzzleError(f"A puzz.link {genre.name} cannot hold {what}.", suggestion="Export it to penpa instead.")


def _genre_of(model: Model) -> Genre:
    named = {clue.rule for clue in model.clues}
    for genre in GENRES.values():
        if named.issuperset(genre.rules):
            return genre
    raise PuzzleError(
        f"puzz.link holds only its own genres, and these rules are none of them: {', '.join(sorted(named))}.",
        suggestion="Export it to penpa instead.",
    )


def _has_usual_boxes(model: Model) -> bool:
    grid = model.document.grid
    usual = set(map(frozenset, grid.standard_boxes(grid.width)))
    return grid.height == grid.width in BOXED_SIDES and set(map(frozenset, model.outlines)) == usual


def _has_usual_digits(model: Model, genre: Genre) -> bool:
    grid = model.document.grid
    largest = {"kakuro": 9, "fillomino": len(grid.cells)}.get(genre.name, max(grid.height, grid.width))
    return genre.name == "hitori" or model.document.digits in ((), tuple(range(1, largest + 1)))


def _signs(model: Model, genre: Genre, frame: Grid) -> list[Sign]:
    """What is printed on the puzzle, as the reader would give it."""
    document = model.document
    signs = [Sign("dark", (c,)) for c in document.grid.holes]
    signs += [Sign("number", (c,), digit) for c, digit in document.givens.items()]
    for clue in model.clues:
        if clue.rule != "givens" and (kinds := [kind for kind, rule in genre.meanings.items() if rule == clue.rule]):
            signs += _clue_signs(clue, kinds, whole=clue.rule in genre.rules)
    numbered = {sign.cells for sign in signs if sign.value is not None}
    signs = [sign for sign in signs if sign.kind not in ("dark", "white") or sign.cells not in numbered]
    if genre.meanings.get("border") != "regions" or genre.name == "sudoku":
        return signs
    region = {c: number for number, cells in enumerate(model.outlines) for c in cells}
    signs += [Sign("border", (a, b)) for a, b in frame.edges if region.get(a) != region.get(b)]
    rooms = rooms_of(frame, signs)
    if len(rooms) != len(model.outlines) or len(region) != len(frame.cells):
        raise _cannot_hold(genre, "regions that are in pieces or leave cells out")
    first = {c: room[0] for room in rooms for c in room}
    return [sign._replace(cells=(first[sign.cells[0]],)) if sign.kind == "number" else sign for sign in signs]


def _clue_signs(clue: Clue, kinds: list[str], *, whole: bool) -> Iterator[Sign]:
    place, *others = clue.arguments.values() or [None]
    value = _value(others[0]) if others else None
    if isinstance(place, int | Hidden):
        yield Sign(kinds[0], (), _value(place))
    elif isinstance(place, Outside):
        yield Sign(kinds[0], (), value, place)
    elif whole:
        for item in place.cells if isinstance(place, Named) else place if isinstance(place, tuple) else ():
            yield Sign(kinds[0].removeprefix("inner-"), _cells(item))
    elif "white" in kinds and value in (None, "?"):
        yield Sign("white", _cells(place))
    else:
        yield Sign(kinds[0], _cells(place), value)


def _cells(place: object) -> Cells:
    if isinstance(place, Cell):
        return (place,)
    return tuple(sorted(c for c in place if isinstance(c, Cell))) if isinstance(place, tuple) else ()


def _value(argument: Argument) -> Value:
    if argument is None or isinstance(argument, int):
        return argument
    if isinstance(argument, str | Hidden) or not isinstance(argument, tuple):
        return str(argument)
    return tuple(item if isinstance(item, int) else str(item) for item in argument)
