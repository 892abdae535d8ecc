"""From what a player has marked to an attempt.

Marks map "kind:place" to a value: `digit:r1c1`, `shade:r1c1` (# or .), `box:r1c1` (o or x), `colour:r1c1` (keys of the
palette), and `border:r1c1 r1c2` or `line:r1c1 r1c2` (- drawn, = drawn twice, x ruled out). Each serves the main layer
of its role. Any other layer has marks of its own: `LAYER=:r1c1` in cells, or `LAYER-:r1c1 r1c2` for lines.
Where a cell can hold two digits, `digit` has both, with a space between them.
A player leaves much unmarked, so there are two readings: the *open* one says only what is certain, and a *closed* one
takes the grid as finished.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from gridwright.draw.legend import shading_notation
from gridwright.grid.cells import Cell, parse_cell
from gridwright.grid.parts import components
from gridwright.puzzle.document import SIDES, Fact
from gridwright.puzzle.layers import EMPTY, SHADED, Layer, Parts, Role, Sizes, Tokens, Values
from gridwright.puzzle.lines import Line, Paths
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution

_LINKS = {"x": 0, "-": 1, "=": 2, "≡": 3}


def tokens_of(layer: Layer) -> list[str]:
    """Every token of a layer but the empty one."""
    return [token for token in dict.fromkeys(t for atoms in layer.atoms.values() for t in atoms) if token != EMPTY]


def needed_layers(model: Model) -> tuple[str, ...]:
    """What a player must enter. Regions follow from the digits, so, as in other players, drawing them is optional."""
    return tuple(name for name in model.entered if name != "regions" or "digits" not in model.answer)


def second_digits(model: Model) -> Layer | None:
    digits = model.layers.get("digits")
    return digits.second if isinstance(digits, Values) else None


def mark_kind(model: Model, layer: Layer) -> str:
    """The kind of mark in which a layer is entered."""
    usual = {Role.SHADE: "shade", Role.LINE: "line", Role.COLOUR: "colour"}
    if layer.role is Role.PART:
        return "border"
    if layer.name == "digits" or layer.role is Role.SIZE or layer is second_digits(model):
        return "digit"
    if layer.role in usual and layer is model.main(layer.role):
        return usual[layer.role]
    return f"{layer.name}-" if layer.role is Role.LINE else f"{layer.name}="


class Notation:
    """`givens` are those that the player can see. Each stands in place of whatever was written there in the dark."""

    def __init__(self, model: Model, marks: Mapping[str, str], givens: Mapping[Cell, int]) -> None:
        self._model, self._marks, self._givens, self._grid = model, marks, givens, model.grid
        self._cells = model.grid.cells
        self._layers = [layer for layer in model.layers.values() if layer.role is not Role.LISTING]
        # The shading that is entered as the line round it, if there is one.
        self.outlined = model.main(Role.SHADE) if shading_notation(model) == "outline" else None

    def _at(self, kind: str, *cells: Cell) -> str:
        return "".join(str(self._marks.get(f"{kind}:{' '.join(map(str, sorted(cells)))}", "")).split())

    def _shown(self, kind: str, cell: Cell) -> str:
        """A mark, or the given that stands in the place of a digit."""
        return str(self._givens[cell]) if kind == "digit" and cell in self._givens else self._at(kind, cell)

    def open(self) -> Solution:
        return Solution.of(self._model.layers, {layer.name: self._certain(layer) for layer in self._layers})

    def facts(self) -> Iterator[Fact]:
        """What is certain but cannot be said in rows: single borders, pieces of a line, and circles."""
        layers = self._model.layers
        parts = layers.get("groups") or self._model.main(Role.PART)
        for cell in self._cells:
            if "digits" in layers and self._at("box", cell) == "o" and EMPTY in layers["digits"].tokens(cell):
                yield Fact("digits", cell, EMPTY, False)
            for other in self._grid.neighbours(cell) if parts else ():
                if parts and (side := self._at("border", cell, other)) and str(other) in parts.atoms[cell]:
                    yield Fact(parts.name, cell, str(other), side != "-")
        for line in (layer for layer in self._layers if isinstance(layer, Line)):
            for place in line.places:
                for other, count in self._drawn(line, place).items():
                    yield Fact(line.name, place, line.way(place, other) * max(count, 1), count > 0)

    def _drawn(self, line: Line, place: Cell) -> Counter[Cell]:
        """How many links are marked from a place to each that it can be linked to. A cross is 0."""
        marked = {other: self._at(mark_kind(self._model, line), place, other) for other in line.links[place]}
        return Counter({other: _LINKS[mark] for other, mark in marked.items() if mark in _LINKS})

    def pencilled(self) -> Iterator[Fact]:
        """The digits that the centre marks of an open cell leave out."""
        layer = self._model.layers.get("digits")
        for cell in self._cells if layer and all(0 <= digit <= 9 for digit in self._model.digits) else ():
            if (
                layer
                and (marks := self._at("centre", cell))
                and not self._at("digit", cell)
                and cell not in self._givens
            ):
                left_out = (token for token in layer.tokens(cell) if token not in marks and token != EMPTY)
                yield from (Fact(layer.name, cell, token, False) for token in left_out if len(token) == 1)

    def outline(self) -> Iterator[Fact]:
        """Where the answer is drawn as a line round the shading: the sides that are drawn, or crossed."""
        for cell, other in self._grid.edges if self.outlined else ():
            if side := self._at("border", cell, other):
                yield Fact(SIDES, cell, str(other), side == "-")

    def found_givens(self) -> list[Fact]:
        """The givens that the player worked out while the fog hid them."""
        givens = self._model.document.givens.items()
        return [Fact("digits", cell, str(digit)) for cell, digit in givens if self._at("digit", cell) == str(digit)]

    def _sides(self) -> Iterator[tuple[Cell, Cell]]:
        return ((cell, other) for cell in self._cells for other in self._grid.steps()(cell))

    def wrong_outline(self, solution: Solution) -> list[Fact]:
        """Where the answer is drawn as a line round the shading: the borders and crosses that the solution lacks."""
        assert self.outlined
        inside = {cell for cell, token in solution.tokens[self.outlined.name].items() if token == SHADED}
        return [
            Fact(self.outlined.name, cell, str(other), side != "-")
            for cell, other in self._sides()
            if (side := self._at("border", cell, other)) and (side == "-") != ((cell in inside) != (other in inside))
        ]

    def closed(self) -> Iterator[Solution]:
        """The finished grid. Parts may be shown by borders, by colours or by their sizes, so there may be several."""
        layers = [layer for layer in self._layers if layer.name in needed_layers(self._model)]
        seen = []
        for kind in ("", *(kind for kind in ("colour", "digit") if all(self._shown(kind, c) for c in self._cells))):
            found = {layer.name: self._finished(layer, kind) for layer in layers}
            for sizes in (layer for layer in self._layers if isinstance(layer, Sizes) and layer.parts.name in found):
                labels = found[sizes.parts.name]
                counts = Counter(labels.values())
                found[sizes.name] = {c: EMPTY if label == EMPTY else str(counts[label]) for c, label in labels.items()}
            if found not in seen:
                seen.append(found)
                yield Solution.of(self._model.layers, found)

    def _certain(self, layer: Layer) -> dict[Cell, str]:
        given = {fact.cell: fact.token for fact in self._model.document.layer_givens if fact.layer == layer.name}
        return {**self._marked(layer), **(given if layer.exclusive and self._model.document.fog is None else {})}

    def _marked(self, layer: Layer) -> Tokens:
        kind = mark_kind(self._model, layer)
        if isinstance(layer, Parts):
            return self._coloured_regions(layer)
        if isinstance(layer, Line):
            return self._settled_places(layer)
        if layer.role is Role.SHADE:
            marked = {cell: self._at(kind, cell) or self._at(f"{layer.name}=", cell) for cell in self._cells}
            found = {cell: token for cell, token in marked.items() if token in (SHADED, EMPTY)}
            return self._across_sides(found) if layer is self.outlined else found
        if kind == "digit":
            return self._digits(layer) if layer.role is Role.VALUE or "digits" not in self._model.layers else {}
        known = tokens_of(layer)
        if kind == "colour":  # the palette starts with the puzzle's own colours
            known_by_key = {str(key): token for key, token in enumerate(known, 1)}
            return {c: known_by_key[key] for c in self._cells if (key := self._at("colour", c)) in known_by_key}
        return {cell: token for cell in self._cells if (token := self._at(kind, cell)) in known}

    def _settled_places(self, line: Line) -> Tokens:
        """The places that are crossed out, or that have as many links as any can have."""
        found = {}
        for place in line.places:
            ends = list(self._drawn(line, place).elements())
            if isinstance(line, Paths) and len(ends) >= line.exit_counts[-1]:
                found[place] = line.token(place, ends)
            elif not ends and self._at("box", place) == "x":
                found[place] = EMPTY
        return found

    def _digits(self, layer: Layer) -> Tokens:
        written = {cell: str(self._marks.get(f"digit:{cell}", "")).split() for cell in self._cells}
        if layer is second_digits(self._model):
            seconds = {cell: both[1] for cell, both in written.items() if len(both) > 1 and both[1].isdecimal()}
            return {cell: digit for cell, digit in seconds.items() if cell not in self._givens}
        found = {cell: some[0] for cell, some in written.items() if some and some[0].removeprefix("-").isdecimal()}
        if layer.role is Role.VALUE:
            crossed = [c for c in self._cells if self._at("box", c) == "x" and EMPTY in layer.tokens(c)]
            return dict.fromkeys(crossed, EMPTY) | found | {cell: str(digit) for cell, digit in self._givens.items()}
        return found

    def _finished(self, layer: Layer, kind: str) -> Tokens:
        if isinstance(layer, Parts):
            return self._parts(layer, kind)
        if isinstance(layer, Line):
            ends = {place: list(self._drawn(layer, place).elements()) for place in layer.places}
            return {place: layer.token(place, some) if some else EMPTY for place, some in ends.items()}
        if layer is self.outlined:
            inside = self._inside() or {cell for cell in self._cells if self._at("shade", cell) == SHADED}
            return {cell: SHADED if cell in inside else EMPTY for cell in self._cells}
        unmarked = {cell: EMPTY for cell in self._cells if EMPTY in layer.tokens(cell)}
        # A given need not be written in, even if the fog never left it.
        unmarked |= {fact.cell: fact.token for fact in self._model.document.layer_givens if fact.layer == layer.name}
        if layer.name == "digits":
            unmarked |= {cell: str(digit) for cell, digit in self._model.document.givens.items()}
        return unmarked | self._certain(layer)

    def _across_sides(self, known: Tokens, unmarked: str = "") -> Tokens:
        """Inside and outside, carried over each side that is drawn or ruled out, starting from beyond the grid."""
        beyond = {other: EMPTY for _, other in self._sides() if other not in self._grid}
        return self._carried({**beyond, **known}, unmarked)

    def floating(self) -> Iterator[Tokens]:
        """Each patch of cells that marked sides tie to each other but not to the edge. It may as well be inside out."""
        done = set(self._certain(self.outlined)) if self.outlined else set(self._cells)
        for cell in self._cells:
            if cell not in done and len(patch := self._carried({cell: SHADED})) > 1:
                done.update(patch)
                yield patch

    def _carried(self, found: dict[Cell, str], unmarked: str = "") -> Tokens:
        for cell in (queue := list(found)):
            for other in self._grid.neighbours(cell):
                if other not in found and (side := self._at("border", cell, other) or unmarked):
                    found[other] = SHADED if (found[cell] == SHADED) != (side == "-") else EMPTY
                    queue.append(other)
        return {cell: token for cell, token in found.items() if cell in self._grid}

    def _inside(self) -> set[Cell]:
        """The cells within the drawn borders, if those close up and have no loose end."""
        inside = {cell for cell, token in self._across_sides({}, unmarked="x").items() if token == SHADED}
        closed = all((self._at("border", a, b) == "-") == ((a in inside) != (b in inside)) for a, b in self._sides())
        return inside if closed else set()

    def _parts(self, layer: Parts, kind: str) -> Tokens:
        """Cells are together where they can be, no border parts them, and their marks of this kind agree."""
        members = [c for c in self._cells if self._at("box", c) != "x" or EMPTY not in layer.tokens(c)]
        inside = set(members)

        def together(cell: Cell) -> Iterator[Cell]:
            for token, test in layer.atoms[cell].items():
                if (other := parse_cell(token)) and other in inside and test is not False:
                    beside = other in self._grid.neighbours(cell)
                    agree = self._shown(kind, cell) == self._shown(kind, other)
                    if agree and (self._at("border", cell, other) != "-" if beside else self._shown(kind, cell)):
                        yield other

        labels = {cell: str(n) for n, part in enumerate(components(members, together), 1) for cell in part}
        return {cell: labels.get(cell, EMPTY) for cell in self._cells}

    def _coloured_regions(self, layer: Parts) -> Tokens:
        """The groups of each outlined region that is wholly painted in the puzzle's own colours."""
        colours = self._model.main(Role.COLOUR)
        if layer.name != "groups" or not colours:
            return {}
        painted, labels = self._certain(colours), self._parts(layer, "colour")
        done = (cells for cells in self._model.outlines if all(cell in painted for cell in cells))
        return {cell: labels[cell] for cells in done for cell in cells}
