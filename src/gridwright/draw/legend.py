"""Sorts a puzzle's clues into kinds, and sees that no two kinds look alike, even without colour."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count, cycle, product
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from gridwright.draw.colours import NAMED, SPARE, WHITE, find_colour, is_dark
from gridwright.draw.spots import Spot, drawn_parameter, filled_in, shown, spots, typed_spots
from gridwright.draw.style import FIELD, Style, check_layer, default_styles, named_in, place_kind, read_style
from gridwright.grid.board import Cells, Grid
from gridwright.grid.cells import Cell
from gridwright.grid.parts import components
from gridwright.language.clue import Clue, Named
from gridwright.language.rule import Rule
from gridwright.puzzle.layers import Role

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

_MARK_SHAPES = ("circle", "square", "diamond", "star")
_TAGS = "ABCDEFGHJKLMNPQRSTUWYZ"  # without those that read as a digit or an XV clue


class Drawn(NamedTuple):
    """One clue, and where each style draws it. A file's `marks` that no rule draws have no clue."""

    clue: Clue | None
    position: int | None  # in the model's clues
    places: tuple[tuple[Style, Spot], ...]


@dataclass
class Kind:
    """Clues that one sentence of the rules explains."""

    name: str
    rule: Rule | None
    styles: tuple[Style, ...]
    invented: bool  # whether we chose its look, so that the rule text must describe it
    clues: list[Drawn] = field(default_factory=list)
    tag: str = ""  # the capital letter on each of its clues
    lettered: bool = False  # whether a small letter ties together the parts of each clue that is scattered

    @property
    def places(self) -> list[tuple[Style, Spot]]:
        return [place for drawn in self.clues for place in drawn.places]


class Legend(NamedTuple):
    """The kinds in the order of the file, and the kind of drawing that a rule asks for each layer of the solution."""

    kinds: tuple[Kind, ...]
    layers: dict[str, str]


_LEGENDS: WeakKeyDictionary[Model, Legend] = WeakKeyDictionary()


def legend(model: Model) -> Legend:
    """Worked out once for a model, because a solve path draws it many times."""
    if model not in _LEGENDS:
        _LEGENDS[model] = _legend(model)
    return _LEGENDS[model]


def shading_notation(model: Model) -> str | None:
    """How the main shading is drawn, if there is one: `fill`, `outline` or a shape."""
    shading = model.main(Role.SHADE)
    return legend(model).layers.get(shading.name, "fill") if shading else None


def _legend(model: Model) -> Legend:
    rules = dict.fromkeys(clue.definition for clue in model.clues if clue.definition)
    styles = {rule: tuple(read_style(drawing, rule) for drawing in rule.drawings) for rule in rules}
    layers = {style.layer: style.kind for style in chain(*styles.values()) if style.layer}
    for style in chain(*styles.values()):
        check_layer(style, model.layers.get(style.layer))
    taken = {style.colour for style in chain(*styles.values())} | {named_in(rule.text, NAMED) for rule in rules}
    spare = cycle([colour for colour in SPARE if colour not in taken] or SPARE)
    colours: dict[Rule, str] = {}
    kinds: dict[object, Kind] = {}
    for index, clue in enumerate(model.clues):
        if (rule := clue.definition) is None or clue.absent:
            continue
        own = tuple(style for style in styles[rule] if not style.layer)
        invented = not own and _takes_places(rule)
        if invented:
            if rule not in colours:
                colours[rule] = (None if rule.made_from else colour_in_text(rule)) or next(spare)
            marks = " ".join(argument.name for argument in clue.arguments.values() if isinstance(argument, Named))
            own = default_styles(rule, colours[rule], named_in(marks, _MARK_SHAPES) or shape_in_text(rule))
        places = tuple((style, spot) for style in own for spot in spots(model.checked, clue, style))
        # Text that speaks of a local value, such as a count worked out from the grid, may differ between clues too.
        local = tuple(clue.shown.items()) if not any(style.fields for style in own) else ()
        key = (rule, own, tuple(unseen(clue, own).items()), local)
        kinds.setdefault(key, Kind(rule.name, rule, own, invented)).clues.append(Drawn(clue, index, places))
    _give_way(list(kinds.values()))
    found = [*kinds.values(), *_loose_marks(model, list(kinds.values()), spare)]
    _tag(found)
    for kind in found:
        scattered = any(is_scattered(drawn, model.grid) for drawn in kind.clues)
        kind.lettered = len(kind.clues) > 1 and scattered and not _names_itself(kind)
    return Legend(tuple(found), layers)


def _names_itself(kind: Kind) -> bool:
    """Whether each clue has a text of its own in all of its cells, as in Numberlink."""
    if [style.kind for style in kind.styles] not in (["text"], ["circle"], ["square"]):
        return False
    texts = {filled_in(kind.styles[0].text, drawn.clue.arguments) for drawn in kind.clues if drawn.clue}
    return len(texts - {""}) == len(kind.clues)


def _give_way(kinds: list[Kind]) -> None:
    """Drop each fallback drawing from the places where another clue is marked."""
    marked = {(spot.kind, frozenset(spot.cells)) for kind in kinds for style, spot in kind.places if not style.fallback}

    def stays(place: tuple[Style, Spot]) -> bool:
        style, spot = place
        return not style.fallback or (spot.kind, frozenset(spot.cells)) not in marked

    for kind in kinds:
        kind.clues = [drawn._replace(places=tuple(filter(stays, drawn.places))) for drawn in kind.clues]


def _takes_places(rule: Rule) -> bool:
    return any(place_kind(parameter.type) for parameter in rule.parameters)


def colour_in_text(rule: Rule) -> str | None:
    """The colour that a rule's text speaks of. Only a dot can be white or black and leave the digits readable."""
    dots = all(place_kind(parameter.type) in (None, "Edge", "Corner") for parameter in rule.parameters)
    return named_in(rule.text, [name for name in NAMED if dots or name not in ("white", "black")])


def is_scattered(drawn: Drawn, grid: Grid) -> bool:
    """Whether it may be unclear what belongs to this clue: it has separate parts, or is made of several lines."""
    lines = [spot for style, spot in drawn.places if style.kind == "line" and not style.head]
    return len(lines) > 1 or len(parts(drawn, grid)) > 1


def shape_in_text(rule: Rule) -> str | None:
    """The shape that a rule's text speaks of. In a rule on several cells, a square is more often a block of them."""
    several = any(place_kind(parameter.type) == "Cells" for parameter in rule.parameters)
    return named_in(rule.text, ("circle", "diamond") if several else _MARK_SHAPES)


def unseen(clue: Clue, styles: tuple[Style, ...]) -> dict[str, str]:
    """The arguments that the drawing does not show, which the rule text therefore must."""
    assert clue.definition
    seen = {name for style in styles for name in style.fields}
    for style in styles:
        if style.kind != "none":
            seen.update(re.findall(r"\w+", f"{drawn_parameter(clue, style)} {style.when}"))
    types = {parameter.name: parameter.type for parameter in clue.definition.parameters}
    return {
        name: shown(argument)
        for name, argument in clue.arguments.items()
        if name not in seen or (isinstance(argument, Named) and not any(typed_spots(argument, types[name])))
    }


def _loose_marks(model: Model, kinds: list[Kind], spare: Iterator[str]) -> Iterator[Kind]:
    """The file's `marks` that no clue draws: a definition may read them by name."""
    covered = [{cell for _, spot in kind.places for cell in spot.cells} for kind in kinds]
    decorated = {each.mark for each in model.document.decorations} | {item.name for item in model.document.unread}
    for name, cells in model.document.marks.items():
        if cells and name not in decorated and not any(drawn.issuperset(cells) for drawn in covered):
            shape, colour = named_in(name, _MARK_SHAPES), named_in(name, NAMED)
            style = Style(shape or "fill", colour or ("black" if shape else next(spare)), hollow=not colour)
            places = tuple((style, Spot("Cell", (cell,))) for cell in cells)
            yield Kind(name, None, (style,), not shape, [Drawn(None, None, places)])


def _look(kind: Kind) -> frozenset[object]:
    """What is left of a kind's look in a photocopy."""
    types = {parameter.name: parameter.type.kind for parameter in kind.rule.parameters} if kind.rule else {}
    look = set()
    for style, spot in kind.places:
        colour = find_colour(style.colour) or ""
        tone = (
            "" if style.hollow or style.kind == "cage" else colour == WHITE or (colour and is_dark(colour) and "dark")
        )
        text = FIELD.sub(lambda found: "a" if types[found[1]] == "str" else "1", style.text) or bool(spot.text)
        where = spot.kind if spot.kind in ("Edge", "Corner", "Outside") else ""
        plain = style._replace(colour="", text="", of="", when="", place=None)  # type: ignore[arg-type]
        look.add((plain, tone or "", text, where, all(spot.move)))
    return frozenset(look)


def _tag(kinds: list[Kind]) -> None:
    """Give a letter to each kind that could be taken for another. Kinds on the very same marks share theirs."""
    alike: dict[frozenset[object], dict[frozenset[Spot], list[Kind]]] = {}
    for kind in kinds:
        if kind.places and (kind.rule is None or _takes_places(kind.rule)):  # a diagonal explains itself
            where = frozenset(part for _, spot in kind.places for part in _singly(spot))
            alike.setdefault(_look(kind), {}).setdefault(where, []).append(kind)
    used: set[str] = set()
    for rivals in alike.values():
        for twins in rivals.values() if len(rivals) > 1 else ():
            name = twins[0].name.upper()
            initials = [word[0] for word in name.split("-") if word]
            allowed = _TAGS + "XV" * all(spot.kind == "Outside" for _, spot in twins[0].places)
            wishes = chain((letter for letter in (*initials, *name) if letter in allowed), letters(_TAGS))
            used.add(tag := next(wish for wish in wishes if wish not in used))
            for kind in twins:
                kind.tag = tag


def _singly(spot: Spot) -> list[Spot]:
    return [Spot("Cell", (cell,)) for cell in spot.cells] if spot.kind == "Cells" else [spot]


def letters(alphabet: str) -> Iterator[str]:
    """Each letter, then each two, and so on."""
    return ("".join(word) for length in count(1) for word in product(alphabet, repeat=length))


def pieces(style: Style, spot: Spot, grid: Grid) -> list[Cells]:
    """The cells of each separate figure that the style makes of the spot."""
    if style.kind in ("cage", "fill", "outline"):
        inside = set(spot.cells)
        found = components(sorted(inside), lambda c: inside.intersection(grid.steps()(c)))
        return [tuple(sorted(part)) for part in found]
    once = style.kind in ("line", "pill", "split") or style.at == "start" or (style.kind == "text" and style.at)
    return [spot.cells] if once or spot.kind in ("Edge", "Corner") else [(cell,) for cell in spot.cells]


def parts(drawn: Drawn, grid: Grid) -> list[tuple[Style, Spot]]:
    """The first figure of each part of a clue that touches none of its others."""
    figures = [
        (style, spot._replace(cells=cells)) for style, spot in drawn.places for cells in pieces(style, spot, grid)
    ]
    linked: dict[Cell, list[Cell]] = {}
    for _, spot in figures:
        for cell in spot.cells:
            linked.setdefault(cell, []).append(spot.cells[0])
            linked.setdefault(spot.cells[0], []).append(cell)
    part_of = {cell: part[0] for part in components(linked, linked.__getitem__) for cell in part}
    first: dict[Cell, tuple[Style, Spot]] = {}
    for style, spot in figures:
        first.setdefault(part_of[spot.cells[0]], (style, spot))
    return list(first.values())
