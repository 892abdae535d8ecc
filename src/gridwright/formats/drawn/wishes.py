"""What each entry under `rules` wants of a drawing: the marks that its `@draw` shows, or those that it describes."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from gridwright.draw.legend import colour_in_text, shape_in_text
from gridwright.draw.style import FIELD, Style, default_styles, place_kind, read_style
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.formats.drawn.looks import ANYWHERE, ON_A_SPOT, Look, read_look
from gridwright.grid.board import SLANTS
from gridwright.language.rule import Parameter, Rule
from gridwright.puzzle.arguments import spelling
from gridwright.puzzle.document import Data, Entry, place_of

_WHERE = {"Edge": ("edge",), "Corner": ("corner",), "Vertex": ("corner",), "Point": ANYWHERE[:3]}
_A_PLACE = re.compile(r"(?i)\br\s?\d+(\.5)?\s?c\s?\d|^\s*(left|right|top|bottom)[ :-]*[a-z]* ?\d+\s*$")
_SIZES = {"tiny": "small", "small": "small", "large": "large"}


class Wish(NamedTuple):
    """One look that a rule takes. Each mark with it makes a call, which has the `given` arguments too."""

    rule: Rule
    given: Mapping[str, Data]
    parameter: Parameter  # that the mark fills
    look: Look
    others: tuple[tuple[str, Look], ...]  # what else must be drawn, each with the `of` that says where
    texts: tuple[str, ...]  # what the mark's text may say; the first that fits counts

    @property
    def place(self) -> str:
        return place_kind(self.parameter.type) or ""


def wishes_of(entry: Entry, rule: Rule, names: Collection[str]) -> list[Wish]:
    """No wishes if the entry says where its clues are. `names` are those of lists, such as `shaded`."""
    if not (places := [parameter for parameter in rule.parameters if place_kind(parameter.type)]):
        return []
    wishes = []
    items = [entry.arguments]
    if isinstance(entry.arguments, list) and entry.arguments and rule.parameters[0] == places[0]:
        items = entry.arguments
    for given in (given for item in items for given in _by_name(item, rule, names)):
        typed = {p.name: str(given[p.name]) for p in places if _describes(given.get(p.name), names)}
        wanted = [p for p in places if p.name in typed or p.name not in given]
        if wanted and (typed or wanted[0] == places[0]):
            looks = {name: read_look(text) for name in typed if isinstance(text := given[name], str)}
            wishes.append(_wish(rule, {name: given[name] for name in given if name not in typed}, wanted[0], looks))
        else:
            wishes.append(None)
    if any(wishes) and not all(wishes):
        raise PuzzleError("This entry has both cells and a description of marks.", entry.place, "Make two entries.")
    return [wish for wish in wishes if wish]


def _describes(data: Data, names: Collection[str]) -> bool:
    return isinstance(data, str) and not _A_PLACE.search(data) and spelling(data) not in map(spelling, names)


def _by_name(item: Data, rule: Rule, names: Collection[str]) -> Iterator[dict[str, Data]]:
    """The calls of one item, with their arguments named. Only what could describe marks is taken apart."""
    parameters = {spelling(parameter.name): parameter.name for parameter in rule.parameters}
    first, *rest = parameters.values()
    if item is None or item == []:
        yield {}
    elif not isinstance(item, Mapping):
        yield {first: item}
    elif any(spelling(key) in parameters for key in item):
        for key in item:
            if spelling(key) not in parameters:
                cause = f"'{rule.name}' has no argument '{key[:40]}'."
                raise PuzzleError(cause, place_of(key), did_you_mean(key, parameters.values()))
        yield {parameters[spelling(key)]: value for key, value in item.items()}
    else:
        for key, value in item.items():
            if value is not None and not rest and _describes(key, names):
                raise PuzzleError(f"'{rule.name}' takes only '{first}'.", place_of(key))
            yield {first: key} | ({rest[0]: value} if rest and value is not None else {})


def styles_of(rule: Rule) -> list[Style]:
    """What the rule draws for each of its clues. With no `@draw`, it has a colour only if its text names one."""
    styles = [style for drawing in rule.drawings if not (style := read_style(drawing, rule)).layer]
    if not styles:
        made_up = default_styles(rule, colour_in_text(rule) or "", shape_in_text(rule))
        needed = [parameter.name for parameter in rule.parameters if not parameter.default]
        plain = (style._replace(hollow=False, text=style.text.strip("•")) for style in made_up)
        styles = [style for style in plain if style.at != "start" and style.of in needed]
    return [style for style in styles if not (style.fallback or style.when or style.kind == "none")]


def look_of(style: Style, place: str, rule: Rule) -> Look:
    kind = "arrow" if style.head else style.kind
    if style.kind == "outline":
        kind = "border" if place == "Edge" else "drawing"
    elif style.towards and place == "Cell":
        kind = "pointer"
    size = "small" if style.at else _SIZES.get(style.size, "")
    return Look(kind, _where(place, rule), style.colour, size, style.text, style.towards, style.hollow)


def _where(place: str, rule: Rule) -> tuple[str, ...]:
    """Clues outside are all drawn alike, so a rule's example tells whether they look along a slant."""
    if place != "Outside":
        return _WHERE.get(place, ("cell",))
    example = " ".join(part.example for part in (rule, *rule.made_from) if not part.changes).strip()
    return ("slanted",) if any(slant in example for slant in SLANTS) else ("outside",) if example else ANYWHERE[3:]


def _wish(rule: Rule, given: dict[str, Data], parameter: Parameter, typed: dict[str, Look]) -> Wish | None:
    places = {p.name: kind for p in rule.parameters if (kind := place_kind(p.type))}
    drawn: list[tuple[str, Look]] = []
    for style in styles_of(rule):
        of = style.of or next(iter(places))
        if of not in given and style.towards not in ("in", "out"):
            drawn.append((of, look_of(style, places.get(of, "Cell"), rule)))
    own = next((look for of, look in drawn if of == parameter.name), None)
    shown = next((look.text for of, look in drawn if of == parameter.name and look.text), "")
    for name, look in typed.items():
        look = _as_typed(look, places[name], rule, own if name == parameter.name else None)
        # The new look stands for all that was drawn there. Shapes at the ends stay, in any colour.
        ends = look.kind in ("line", "thermo", "arrow")
        drawn = [(of, other._replace(colour="")) for of, other in drawn if of != name and (ends or of in places)] + [
            (name, look)
        ]
    main = next((pair for pair in drawn if pair[0] == parameter.name), None)
    if main is None:
        return None if parameter.default else _no_look(rule, given, parameter)
    drawn.remove(main)
    look = main[1]
    if look.words and look.kind in ("thermo", "arrow") and not drawn:
        drawn.append((f"{parameter.name}[0]", Look("circle", ("cell",), hollow=look.kind == "arrow")))
    elsewhere = {name for _, other in drawn for name in FIELD.findall(other.text)}
    taken = {*given, *places, *elsewhere, *FIELD.findall(look.colour + look.towards)}
    texts = [look.text] if look.text else [shown] * bool(shown and look.words) + [_values(rule, taken, shown)]
    texts = [text if given.keys().isdisjoint(FIELD.findall(text)) else "" for text in texts]
    look = look._replace(kind="line") if look.kind == "thermo" else look
    return Wish(rule, given, parameter, look, tuple(drawn), tuple(texts))


def _no_look(rule: Rule, given: dict[str, Data], parameter: Parameter) -> Wish:
    """A wish that no mark meets, for a rule whose drawing does not show its place plainly."""
    return Wish(rule, given, parameter, Look(""), (), ())


def _as_typed(look: Look, place: str, rule: Rule, own: Look | None) -> Look:
    """A typed look, with what the parameter's type and the rule's own drawing say besides."""
    for name in FIELD.findall(look.text):
        if all(parameter.name != name for parameter in rule.parameters):
            raise PuzzleError(f"'{rule.name}' has no argument '{name[:40]}' for the text of its marks.")
    if look.kind == "arrow" and place == "Cell":
        look = look._replace(kind="pointer")
    if look.kind == "pointer":
        ways = (p.name for p in rule.parameters if "Direction" in str(p.type))
        look = look._replace(towards=(own and own.towards) or "".join(f"{{{name}}}" for name in list(ways)[:1]))
    if own and "{" in own.colour and not look.colour:
        look = look._replace(colour=own.colour)
    return look._replace(where=look.where or _where(place, rule)) if look.kind in ON_A_SPOT else look


def _values(rule: Rule, taken: set[str], shown: str) -> str:
    """The arguments that a mark's text must give where no drawing says how: those needed, or else one that may be."""
    free = [p for p in rule.parameters if p.name not in taken and p.type.kind != "bool"]
    needed = [p for p in free if not p.default or p.name in FIELD.findall(shown)]
    blank = [p for p in free if getattr(p.default, "id", "") == "blank"]
    return " ".join(f"{{{p.name}}}" for p in needed or blank[:1])
