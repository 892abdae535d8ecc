"""What `@draw` may say, and the drawing of a rule that has none."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from gridwright.draw.colours import NAMED, find_colour
from gridwright.errors import NOWHERE, Place, PuzzleError, did_you_mean
from gridwright.grid.cells import WAYS, Move
from gridwright.language.rule import PLACES, Drawing, Rule, Type
from gridwright.puzzle.layers import Layer, Role

_FILLED = ("circle", "square", "diamond", "star", "bulb", "triangle", "tent", "tree", "mine")
SHAPES = (*_FILLED, "cross", "pill", "chevron")
KINDS = ("line", "cage", "outline", "fill", *SHAPES, "text", "split", "ship", "none")
SIZES = ("tiny", "small", "medium", "large")
SEATS: dict[str, Move] = {
    "top-left": (-1, -1), "top-right": (-1, 1), "bottom-left": (1, -1), "bottom-right": (1, 1),
    "top": (-1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1),
}  # fmt: skip
LAYER_KINDS = {
    Role.SHADE: ("fill", *_FILLED, "ship", "outline"),
    Role.PART: ("outline",),
    Role.LINE: ("line",),
    Role.VALUE: ("text",),
}
FIELD = re.compile(r"\{(\w+)\}")

_SWITCHES = ("hollow", "dashed", "head", "extend", "fallback")
_CHOICES: dict[str, Collection[str]] = {
    "size": SIZES,
    "at": SEATS,
    "towards": ("in", "out", *WAYS),
}
_OPTIONS = ("text", "of", "when", "layer", *_CHOICES, *_SWITCHES)
_TAKE_FIELDS = ("colour", "text", "towards")


class Style(NamedTuple):
    """One `@draw`, checked. In `colour`, `text` and `towards`, {name} stands for an argument."""

    kind: str
    colour: str = ""
    text: str = ""
    of: str = ""
    when: str = ""
    size: str = ""
    at: str = ""
    towards: str = ""
    layer: str = ""
    hollow: bool = False
    dashed: bool = False
    head: bool = False
    extend: bool = False
    fallback: bool = False  # drawn only where no other clue is
    place: Place = NOWHERE

    @property
    def fields(self) -> list[str]:
        """The parameters whose values it shows."""
        return FIELD.findall(f"{self.text} {self.colour} {self.towards}")


def _refuse(what: str, typed: object, known: Collection[str], place: Place) -> PuzzleError:
    hint = did_you_mean(str(typed), known) or (f"Choose from: {', '.join(known)}." if known else None)
    return PuzzleError(f"@draw has no {what} '{str(typed)[:40]}'.", place, hint)


def read_style(drawing: Drawing, rule: Rule) -> Style:
    """The style that a `@draw` asks for, or an error at the decorator."""
    place = drawing.place
    if drawing.kind not in KINDS:
        raise _refuse("kind", drawing.kind, KINDS, place)
    for name, value in drawing.options.items():
        if name not in _OPTIONS:
            raise _refuse("option", name, _OPTIONS, place)
        if (name in _SWITCHES) != isinstance(value, bool):
            wanted = "True or False" if name in _SWITCHES else "text in quotes"
            raise PuzzleError(f"The option '{name}' of @draw takes {wanted}.", place)
    words = {name: str(value) for name, value in drawing.options.items() if name not in _SWITCHES}
    words["colour"] = drawing.colour or ""
    _check_words(words, rule, place)
    if drawing.kind == "ship" and "layer" not in words:
        raise PuzzleError("Only a shading can be drawn as ships.", place, 'Add layer="shading".')
    switches = {name: bool(drawing.options.get(name)) for name in _SWITCHES}
    return Style(drawing.kind, place=place, **words, **switches)  # type: ignore[arg-type]


def check_layer(style: Style, layer: Layer | None) -> None:
    """Refuse a drawing that does not suit its layer. A ruleset may draw one that this puzzle lacks."""
    if layer and style.kind not in LAYER_KINDS.get(layer.role, ()):
        raise _refuse(f"way to show {layer.name} as a", style.kind, LAYER_KINDS.get(layer.role, ()), style.place)


def _check_words(words: Mapping[str, str], rule: Rule, place: Place) -> None:
    parameters = [parameter.name for parameter in rule.parameters]
    for name, value in words.items():
        fields = FIELD.findall(value) if name in _TAKE_FIELDS else []
        for field in fields:
            if field not in parameters:
                raise _refuse("parameter", field, parameters, place)
        if not fields and name in _CHOICES and value not in _CHOICES[name]:
            raise _refuse(f"'{name}' value", value, _CHOICES[name], place)
        if not fields and name == "colour" and value and not find_colour(value):
            raise _refuse("colour", value, NAMED, place)


def place_kind(of: Type) -> str | None:
    """The kind of place that a type holds, however deep in lists.

    >>> place_kind(Type("list", (Type("Line"),))), place_kind(Type("int"))
    ('Line', None)
    """
    return of.kind if of.kind in PLACES else next(filter(None, map(place_kind, of.of)), None)


def named_in(words: str, names: Collection[str]) -> str | None:
    """The first of `names`, singular or plural, that the words mention.

    >>> named_in("Digits on Gray squares are even.", NAMED), named_in("big_circles", SHAPES)
    ('grey', 'circle')
    """
    forms = {name + ending: name for name in names for ending in ("", "s", "es", "d")}
    found = (forms[word] for word in re.findall("[a-z]+", words.lower().replace("gray", "grey")) if word in forms)
    return next(found, None)


def default_styles(rule: Rule, colour: str, shape: str | None) -> tuple[Style, ...]:
    """Every place that the rule takes, drawn as its type suggests. The first shows the values that must be given."""
    values = [p.name for p in rule.parameters if not place_kind(p.type) and p.default is None and p.type.kind != "bool"]
    ways = [p.name for p in rule.parameters if p.type.kind == "Direction"][:1]
    text = " ".join(f"{{{name}}}" for name in values if name not in ways)
    towards = "".join(f"{{{name}}}" for name in ways)
    styles: list[Style] = []
    for parameter in rule.parameters:
        kind, name = place_kind(parameter.type), parameter.name
        # A second place of the same kind must look different from the first, since their order may matter.
        again = any(place_kind(p.type) == kind for p in rule.parameters[: rule.parameters.index(parameter)])
        if kind == "Line":
            styles.append(Style("line", colour, text, name, dashed=again))
            styles.append(Style("circle", colour, of=name, size="medium", at="start"))
        elif kind == "Cells" and not shape:
            styles.append(Style("fill" if again else "cage", colour, text, name))
        elif kind == "Cell" and towards and not text:
            styles.append(Style("chevron", colour, of=name, towards=towards))
        elif kind == "Outside" or (kind == "Cell" and text and not shape):
            styles.append(Style("text", "", text or "•", name, towards=towards))
        elif kind:
            form = "square" if again else shape or "circle"
            styles.append(Style(form, colour, text, name, hollow=kind in ("Cell", "Cells")))
        text = "" if kind else text
    return tuple(styles)
