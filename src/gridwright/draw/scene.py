"""Puts a puzzle's scene together: grid, clues, what is written in, highlights and fog."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from gridwright.draw.answer_marks import DIGIT, AnswerPainter, HiddenValue, has_badge, ink_of
from gridwright.draw.board_marks import board_marks
from gridwright.draw.clue_marks import CluePainter
from gridwright.draw.colours import ALERT, ANSWER, BLACK, FAINT, FOG, NAMED, WHITE, find_colour, is_dark, mixed
from gridwright.draw.decorations import decoration_marks
from gridwright.draw.geometry import text_width
from gridwright.draw.layout import Layout
from gridwright.draw.legend import Legend, legend, shading_notation
from gridwright.draw.marks import Border, Fill, Level, Mark, Point, Shape, Stroke, Text
from gridwright.draw.seating import fitted
from gridwright.draw.svg import Scene
from gridwright.grid.cells import Cell, parse_cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import SIDES, Fact, LayerRows
from gridwright.puzzle.layers import Role
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.solution import Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model

Candidates = Mapping[str, Mapping[Cell, Sequence[str]] | Mapping[str, Sequence[str]]]

_NOTICE = "#d98a00"
_GROUNDS = "#3f7fc4"
_KEY_TEXT = 0.3
_PRINTED = ("clue", "tag", "given", "decoration")  # the roles of what fog hides


def scene(
    model: Model,
    solution: LayerRows | None = None,
    *,
    hidden: Iterable[HiddenValue] = (),
    candidates: Candidates | None = None,
    known: Iterable[Fact] = (),
    clues: Iterable[Clue] = (),
    cells: Iterable[Cell] = (),
    facts: Iterable[Fact] = (),
    grounds: Iterable[Cell] = (),
    alert: bool = False,
    lit: Iterable[Cell] | None = None,
    heading: bool = False,
    caption: str = "",
    key: bool = True,
) -> Scene:
    """The puzzle, with a solution that may be partial, and with `clues`, `cells` and `facts` picked out.

    `known` facts are drawn but not picked out. `grounds` are the cells from which the facts follow.
    With `lit`, all other cells lie in fog.

    >>> from gridwright.formats.read import read
    >>> from gridwright.compile.build import build
    >>> model = build(read("size: 4x4\\nrules: [sudoku, cage: {r1c1 r1c2: 3}]"))
    >>> [mark.figure.text for mark in scene(model).marks if isinstance(mark.figure, Text)]
    ['3']
    """
    kinds, facts, known, hidden = legend(model), list(facts), list(known), list(hidden)
    clue_painter = CluePainter(model, kinds)
    board = board_marks(model.grid, model.outlines, is_dotted(model))
    marks = [*board, *decoration_marks(model.document), *clue_painter.marks(), *_givens(model, clue_painter)]
    fog = set() if lit is None else set(model.grid.cells).difference(lit)
    in_sight = (fact for fact in model.document.layer_givens if fact.cell not in fog)
    told = [fact for fact in (*in_sight, *model.document.trials, *known, *facts) if fact.layer in model.layers]
    decided, undecided = _written(model, solution, candidates, told)
    struck: dict[Cell, set[str]] = {}
    for fact in facts:
        if not fact.holds and model.layers.get(fact.layer) is (model.main(Role.VALUE) or model.main(Role.SIZE)):
            struck.setdefault(fact.cell, set()).add(fact.token)
    answers = AnswerPainter(model, clue_painter, kinds.layers, decided, fog)
    marks += [
        *answers.layers(),
        *answers.links([fact for fact in told if not model.layers[fact.layer].exclusive]),
        *answers.sides(fact for fact in (*known, *facts) if fact.layer == SIDES),
        *answers.candidates(undecided, struck),
        *answers.hidden(hidden),
    ]
    marks = _highlighted(marks, model, list(clues), [*cells, *(fact.cell for fact in facts)], alert, list(grounds))
    if fog:
        marks = _fogged(marks, fog, clue_painter.layout)
    if key:
        badges = dict.fromkeys(value.name for value in hidden if has_badge(value))
        marks += _key(
            model, marks, [*_key_entries(kinds), *_inks(model, decided), *(("#", ANSWER, name) for name in badges)]
        )
    drawn = dict.fromkeys(mark for mark in marks if not isinstance(mark.figure, Fill) or mark.figure.cells)
    title, author = (model.document.title, model.document.author) if heading else ("", "")
    ordered = tuple(sorted(drawn, key=lambda mark: mark.level))
    return Scene(model.grid, ordered, str(title), str(author), caption)


def is_dotted(model: Model) -> bool:
    """Whether the answer is drawn on the grid's lines."""
    line = model.main(Role.LINE)
    on_corners = line is not None and model.main(Role.VALUE) is None and set(line.places) <= set(model.grid.corners)
    return on_corners or shading_notation(model) == "outline"


def _givens(model: Model, painter: CluePainter) -> Iterator[Mark]:
    index = {clue.cells[0]: i for i, clue in enumerate(model.clues) if clue.rule == "givens" and clue.cells}
    for cell, digit in model.document.givens.items():
        colour = WHITE if is_dark(painter.grounds.get(cell, WHITE)) else BLACK
        text = Text(str(digit), painter.layout.at(cell), fitted(str(digit), DIGIT, 0.76), colour, bold=True)
        yield Mark(text, Level.WRITING, "given", index.get(cell))


def _written(
    model: Model, solution: LayerRows | None, candidates: Candidates | None, facts: list[Fact]
) -> tuple[dict[str, dict[Cell, str]], dict[str, dict[Cell, Sequence[str]]]]:
    """What is decided in each layer that has cells, and the candidates of the cells that are not."""
    layers = {name: layer for name, layer in model.layers.items() if not isinstance(layer, Listing)}
    decided = {name: dict(tokens) for name, tokens in Solution.read(layers, solution).tokens.items() if name in layers}
    single = {name for name, layer in layers.items() if layer.exclusive}
    undecided: dict[str, dict[Cell, Sequence[str]]] = {}
    for layer, cell, token, holds in facts:
        if model.layers[layer].role is Role.SHADE and not holds:
            token, holds = "#" if token == "." else ".", True
        if holds and layer in single:
            decided.setdefault(layer, {}).setdefault(cell, token)
    for layer, cells in (candidates or {}).items():
        for name, tokens in cells.items() if layer in single else ():
            found = name if isinstance(name, Cell) else parse_cell(name)
            if found and len(tokens) == 1:
                decided.setdefault(layer, {}).setdefault(found, tokens[0])
            elif found and tokens and found not in decided.get(layer, ()):
                undecided.setdefault(layer, {})[found] = tokens
    return decided, undecided


def _highlighted(
    marks: list[Mark], model: Model, clues: list[Clue], cells: list[Cell], alert: bool, grounds: list[Cell]
) -> list[Mark]:
    """Clues get a pale ground and coloured text; cells get a stronger ground and a frame, which shows in grey too.

    If there are `grounds`, those get the pale ground instead, in another colour.
    """
    colour = ALERT if alert else _NOTICE
    wash = NAMED["red" if alert else "yellow"]
    picked = set(clues)
    chosen = {index for index, clue in enumerate(model.clues) if clue in picked}
    under, framed = _cells_of(model, (cell for clue in clues for cell in clue.cells)), _cells_of(model, cells)
    pale, thin = (NAMED["blue"], _GROUNDS) if grounds else (wash, colour)
    under = _cells_of(model, grounds) or under
    added = [
        Mark(Fill(under, mixed(pale, WHITE, 0.7)), Level.GROUND, "highlight"),
        Mark(Fill(framed, mixed(wash, WHITE, 0.45)), Level.GROUND, "highlight"),
    ]
    if under:
        added.append(Mark(Border(under, thin, 0.03, 0.045), Level.OVER, "highlight"))
    if framed:
        added.append(Mark(Border(framed, colour, 0.07, 0.05), Level.OVER, "highlight"))
    return added + [_recoloured(mark, mixed(colour, BLACK, 0.2)) if mark.clue in chosen else mark for mark in marks]


def _cells_of(model: Model, places: Iterable[Cell]) -> tuple[Cell, ...]:
    found = (cell for place in places for cell in (model.grid.cells_around(place) or [place]))
    return tuple(sorted({cell for cell in found if model.grid.spans(cell) and not cell.is_point}))


def _recoloured(mark: Mark, colour: str) -> Mark:
    if isinstance(mark.figure, Text) and mark.figure.colour != WHITE:
        return mark._replace(figure=mark.figure._replace(colour=colour, bold=True))
    return mark


def _fogged(marks: list[Mark], fog: Collection[Cell], layout: Layout) -> list[Mark]:
    """Fog over those cells, without the clues that lie wholly under it."""

    def hides(point: Point) -> bool:
        around = (layout.cell_at(point.moved(move, 0.01)) for move in ((-1, -1), (-1, 1), (1, -1), (1, 1)))
        return all(layout.grid.wrapped(cell) in fog for cell in around)

    def is_hidden(mark: Mark) -> bool:
        figure = mark.figure
        if mark.role not in _PRINTED:
            return False
        if isinstance(figure, Fill | Border):
            return all(cell in fog for cell in figure.cells)
        return all(map(hides, figure.points if isinstance(figure, Stroke) else [figure.at]))

    def in_sight(mark: Mark) -> Mark:
        written = mark.role not in (*_PRINTED, "grid", "outline")
        return mark._replace(level=Level.COVER) if written and mark.level < Level.COVER else mark

    cover = Mark(Fill(tuple(sorted(fog)), FOG), Level.COVER, "fog")
    return [cover, *(in_sight(mark) for mark in marks if not is_hidden(mark))]


def _key_entries(kinds: Legend) -> Iterator[tuple[str, str, str]]:
    for kind in kinds.kinds:
        if kind.tag:
            colour = find_colour(kind.styles[0].colour) or WHITE
            yield kind.tag, colour, kind.name.replace("-", " ").replace("_", " ")


def _inks(model: Model, drawn: Collection[str]) -> Iterator[tuple[str, str, str]]:
    """The layers that only their colour tells from another."""
    for name in drawn:
        if (colour := ink_of(model, model.layers[name])) != ANSWER:
            yield "", colour, name.replace("_", " ")


def _key(model: Model, marks: list[Mark], entries: list[tuple[str, str, str]]) -> Iterator[Mark]:
    """Each letter or badge with the name of what it stands for, in rows under the grid."""
    lowest = [mark.figure.at.y + 0.5 for mark in marks if isinstance(mark.figure, Text) and mark.role in _PRINTED]
    at = Point(0, max([Layout(model.grid).corner.y, *lowest]) + 0.45)
    for letter, colour, name in entries:
        length = 0.46 + text_width(name, _KEY_TEXT)
        if at.x and at.x + length > model.grid.width:
            at = Point(0, at.y + 0.45)
        middle = at.moved((0, 0.18))
        yield Mark(Shape("circle", middle, 0.34, colour, FAINT * (colour == WHITE)), Level.WRITING, "key")
        yield Mark(Text(letter, middle, 0.24, WHITE if is_dark(colour) else BLACK, bold=True), Level.WRITING, "key")
        yield Mark(Text(name, at.moved((0, 0.44)), _KEY_TEXT, BLACK, "start"), Level.WRITING, "key")
        at = at.moved((0, length + 0.25))
