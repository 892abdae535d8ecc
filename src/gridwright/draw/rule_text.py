"""Words a puzzle's rules in full: each kind of clue once, with whatever its drawing leaves unsaid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridwright.draw.legend import Kind, Legend, legend, shading_notation, unseen
from gridwright.draw.plurals import in_number
from gridwright.draw.spots import drawn_parameter, shown, typed_spots
from gridwright.draw.style import FIELD, Style, place_kind
from gridwright.grid.tilings import SQUARE
from gridwright.language.clue import Argument, Clue, Hidden, Named
from gridwright.language.rule import Rule
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.puzzle.wording import in_words, slot_words

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

FOG_TEXT = "The grid starts in fog, which hides its clues. A correct digit clears the fog from the cells around it."
TRIGGER_TEXT = "The grid starts in fog, which hides its clues. Only certain correct digits clear it, not always nearby."


def rules_text(model: Model) -> list[str]:
    """The rules as a solver reads them, a paragraph each.

    >>> from gridwright.formats.read import read
    >>> from gridwright.compile.build import build
    >>> rules_text(build(read("size: 4x4\\nrules: [sudoku, x-pair: [r1c1 r1c2, r3c3 r4c3]]")))[1:]
    ['Digits joined by an X sum to 10.']
    """
    kinds = legend(model)
    complete = {clue.definition for clue in model.clues if clue.absent}
    paragraphs = []
    for kind in kinds.kinds:
        sentences = list(_sentences(kind, kinds))
        sentences += _where([drawn.clue for drawn in kind.clues if drawn.clue], model)
        if kind.rule and kind.rule in complete:
            sentences.append("All such clues are given: where there is none, this does not hold.")
        paragraphs.append(" ".join(sentences))
    paragraphs += _whole_puzzle(model, kinds)
    if digits := _digits(model, " ".join(paragraphs)):
        first = next((i for i, paragraph in enumerate(paragraphs) if "digit" in paragraph), None)
        paragraphs = [f"{paragraph} {digits}" if i == first else paragraph for i, paragraph in enumerate(paragraphs)]
        if first is None:
            paragraphs.append(digits)
    return list(dict.fromkeys(filter(None, paragraphs)))


def unworded(model: Model) -> list[str]:
    """The rules in use that have no docstring, and so no words."""
    rules = [kind.rule for kind in legend(model).kinds if kind.rule] + _own_value(model)
    return list(dict.fromkeys(rule.name for rule in rules if not rule.text.strip()))


def _own_value(model: Model) -> list[Rule]:
    """The file's own `value`, which changes what every clue means."""
    rule = model.definitions.get("value")
    return [rule] if rule and rule.family is None else []


def _title(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").strip().capitalize()


def _sentences(kind: Kind, kinds: Legend) -> Iterator[str]:
    looks = [_described(kind)] * kind.invented + [f"marked {kind.tag}"] * bool(kind.tag)
    if kind.rule is None:
        if looks:
            yield f"{_title(kind.name)}: {', '.join(looks)}."
        return
    clues = [drawn.clue for drawn in kind.clues if drawn.clue]
    text = " ".join(kind.rule.text.split())
    if looks:
        yield f"{_title(kind.name)} ({', '.join(looks)}){':' if text else '.'}"
    elif not text:
        yield f"{_title(kind.name)}."
    varying: list[str] = []

    def value(found: re.Match[str]) -> str:
        name = found[1]
        values = {slot_words(clue, name) for clue in clues}
        if len(values) == 1 and not any(isinstance(clue.arguments.get(name), Hidden) for clue in clues):
            return values.pop() or name.upper()
        varying.append(name)
        return name.upper()

    if text:
        yield in_number(FIELD.sub(value, text))
    numbers = list(dict.fromkeys(name for style in kind.styles for name in style.fields))
    if any(name in numbers for name in varying) or (kind.invented and len(numbers) > 1):
        yield f"Each clue shows its {', then '.join(name.upper() for name in numbers)}."
    else:
        hidden = [
            f"{name.upper()} is {slot_words(clues[0], name)}."
            for name in dict.fromkeys(varying)
            if name in clues[0].arguments
        ]
        yield from hidden
    for style, on in dict.fromkeys((style, spot.kind) for style, spot in kind.places if style.fallback):
        yield f"{_title(drawn_parameter(clues[0], style))}: {_noun(style, on)}."
    yield from _unsaid(kind, clues[0], kinds)
    if kind.lettered:
        yield "Marks with the same small letter belong to one clue."


def _unsaid(kind: Kind, clue: Clue, kinds: Legend) -> Iterator[str]:
    """The arguments that neither the drawing nor the docstring gives, unless they go without saying."""
    assert kind.rule
    marked = {frozenset(spot.cells) for other in kinds.kinds for _, spot in other.places}
    hidden = unseen(clue, kind.styles)
    for parameter in kind.rule.parameters:
        words, argument = hidden.get(parameter.name), clue.arguments.get(parameter.name)
        if not words or f"{{{parameter.name}}}" in kind.rule.text or _is_default(parameter.default, argument):
            continue
        places = [frozenset(spot.cells) for spot in typed_spots(argument, parameter.type)]
        if (places and marked.issuperset(places)) or words in clue.shown.values():
            continue
        listed = place_kind(parameter.type) or isinstance(argument, Named)
        yield f"{_title(parameter.name)}: {words if listed else _spoken(argument)}."


def _spoken(argument: Argument) -> str:
    return shown(argument) if isinstance(argument, bool) else in_words(argument)


def _is_default(default: object, argument: Argument) -> bool:
    return hasattr(default, "value") and str(default.value) == str(argument)


def _noun(style: Style, on: str) -> str:
    colour = f"{style.colour} " if style.colour else ""
    if style.kind == "text":
        return "clues outside the grid" if on == "Outside" else "numbers in cells"
    if style.kind == "line":
        return f"{'dashed ' * style.dashed}{colour}lines that start at a dot"
    if style.kind == "fill":
        return f"{colour}cells"
    where = {"Edge": " between cells", "Corner": " on corners"}.get(on, "")
    return f"{colour}{style.kind}s{where}"


def _described(kind: Kind) -> str:
    nouns = {style.of: _noun(style, spot.kind) for style, spot in kind.places if style.at != "start"}
    if len(nouns) > 1:
        return "; ".join(f"{name}: {noun}" for name, noun in nouns.items())
    return "".join(nouns.values()) or "not drawn"


def _digits(model: Model, said: str) -> str:
    """Which digits there are, unless they run from 1 to the length of a side, or beyond it by the rules' own choice."""
    digits, grid = model.digits, model.grid
    side = grid.longest_line if grid.subgrids else max(grid.height, grid.width)
    if "digits" not in model.answer or not digits:
        return ""
    plain = digits == tuple(range(1, len(digits) + 1))
    if plain and (len(digits) == side or (len(digits) > side and not model.document.digits)):
        return ""
    words = f"{digits[0]} to {digits[-1]}" if len(digits) == digits[-1] - digits[0] + 1 > 2 else in_words(digits)
    return "" if words in said else f"The digits are {words}."


def _board(model: Model) -> Iterator[str]:
    grid = model.grid
    if grid.tiling is not SQUARE:
        yield "The cells are hexagons, each with up to six neighbours. Columns run in both slanting directions."
    if grid.wrap:
        lines = {"rows": "row", "columns": "column", "both": "row and column"}[grid.wrap]
        yield f"The grid wraps round: the two ends of each {lines} touch."
    if len(grid.subgrids) > 1:
        yield f"There are {len(grid.subgrids)} grids, each with its own rows and columns."
    if grid.outer_cells and "digits" in model.answer:
        yield "Fill in the dashed cells outside the grid too. They are in no row or column."


def _where(clues: list[Clue], model: Model) -> Iterator[str]:
    """The grids that a rule is kept to. A clue with a place shows that by itself."""
    grids = [model.grid.grids[name] for clue in clues if not clue.cells for name in clue.grids]
    if grids and all(clue.grids for clue in clues):
        named = [f"from {grid.origin} to {grid.frame[-1][-1]}" for grid in dict.fromkeys(grids)]
        yield f"This holds only in the {'grid' if len(named) == 1 else 'grids'} {in_words(tuple(named))}."


def _whole_puzzle(model: Model, kinds: Legend) -> Iterator[str]:
    document = model.document
    yield from (" ".join(rule.text.split()) for rule in _own_value(model))
    yield from _board(model)
    if document.grid.holes - document.grid.gaps and not any(
        style.kind == "split" for kind in kinds.kinds for style in kind.styles
    ):
        yield "Black cells are no part of the grid."
    yield from _given_marks(model)
    yield from _hidden_numbers(model)
    if document.fog is not None:
        yield TRIGGER_TEXT if document.fog_triggers else FOG_TEXT


def _given_marks(model: Model) -> Iterator[str]:
    """What the marks mean that stand for givens other than digits."""
    for fact in model.document.layer_givens:
        layer, name = model.layers[fact.layer], _title(fact.layer).lower()
        is_main, is_empty = layer is model.main(layer.role), fact.token == EMPTY
        if layer.role is Role.SHADE and is_empty:
            notation = shading_notation(model) if is_main else None
            meanings = {"fill": "is not shaded", "outline": "is outside the outline", None: f"is not among the {name}"}
            yield f"A cell with a small dot {meanings.get(notation, 'stays empty')}."
        elif layer.role is Role.VALUE and is_main and is_empty:
            yield "A cell with a small cross stays empty."
        elif layer.role is Role.VALUE and not is_main and not is_empty:
            yield f"Some cells have their {name} given, as a symbol or as small text."


def _hidden_numbers(model: Model) -> Iterator[str]:
    def texts(argument: Argument) -> list[str]:
        if isinstance(argument, Hidden):
            return [argument.text]
        return [text for item in argument for text in texts(item)] if type(argument) is tuple else []

    typed = {text for clue in model.clues for argument in clue.arguments.values() for text in texts(argument)}
    if "?" in typed:
        yield "A ? stands for any whole number, and each ? may be a different one."
    if bounds := sorted(typed - {"?"}):
        yield f"A clue such as {bounds[0]} stands for some whole number within that bound."
