"""From what a player has marked to an attempt.

Marks map "kind:place" to a value: `digit:r1c1`, `shade:r1c1` (# or .), `box:r1c1` (o or x), `colour:r1c1` (keys of the
palette), `LAYER=:r1c1` for a puzzle's own layers, and `border:r1c1 r1c2` or `line:r1c1 r1c2` (- drawn, x ruled out).
A player leaves much unmarked, so there are two readings: the *open* one says only what is certain, and a *closed* one
takes the grid as finished.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from gridwright.draw.answer_marks import by_cell
from gridwright.draw.legend import legend
from gridwright.grid.cells import COMPASS, Cell, parse_cell
from gridwright.grid.parts import components
from gridwright.puzzle.document import Fact, Solution
from gridwright.puzzle.layers import EMPTY, UNDECIDED, Layer, Parts, Shading, Values
from gridwright.puzzle.lines import Line
from gridwright.puzzle.model import Model

Tokens = dict[Cell, str]


def tokens_of(layer: Layer) -> list[str]:
    """Every token of a layer but the empty one."""
    return [token for token in dict.fromkeys(t for atoms in layer.atoms.values() for t in atoms) if token != EMPTY]


def needed_layers(model: Model) -> tuple[str, ...]:
    """What a player must enter. Regions follow from the digits, so, as in other players, drawing them is optional."""
    return tuple(name for name in model.entered if name != "regions" or "digits" not in model.answer)


class Notation:
    """`givens` are those that the player can see. Each stands in place of whatever was written there in the dark."""

    def __init__(self, model: Model, marks: Mapping[str, str], givens: Mapping[Cell, int]) -> None:
        self._model, self._marks, self._givens, self._cells = model, marks, givens, model.grid.cells
        self.outlined = legend(model).layers.get("shading") == "outline"

    def _at(self, kind: str, *cells: Cell) -> str:
        return "".join(str(self._marks.get(f"{kind}:{' '.join(map(str, sorted(cells)))}", "")).split())

    def _as_rows(self, layers: Mapping[str, Tokens]) -> Solution:
        frame = self._model.grid.frame
        return {
            name: [" ".join(tokens.get(cell, UNDECIDED) for cell in row) for row in frame]
            for name, tokens in layers.items()
        }

    def open(self) -> Solution:
        return self._as_rows({name: self._certain(layer) for name, layer in self._model.layers.items()})

    def facts(self) -> Iterator[Fact]:
        """What is certain but cannot be said in rows: single borders, pieces of a line, and circles."""
        layers = self._model.layers
        parts = next((layers[name] for name in ("groups", "regions") if name in layers), None)
        line = next((layer for layer in layers.values() if isinstance(layer, Line)), None)
        for cell in self._cells:
            if "digits" in layers and self._at("box", cell) == "o" and EMPTY in layers["digits"].tokens(cell):
                yield Fact("digits", cell, EMPTY, False)
            for way, move in COMPASS.items():
                other = cell.step(move)
                if line and (piece := self._at("line", cell, other)) and way in line.atoms[cell]:
                    yield Fact(line.name, cell, way, piece == "-")
                if parts and (side := self._at("border", cell, other)) and str(other) in parts.atoms[cell]:
                    yield Fact(parts.name, cell, str(other), side != "-")

    def found_givens(self) -> list[Fact]:
        """The givens that the player worked out while the fog hid them."""
        givens = self._model.document.givens.items()
        return [Fact("digits", cell, str(digit)) for cell, digit in givens if self._at("digit", cell) == str(digit)]

    def wrong_outline(self, solution: Solution) -> list[Fact]:
        """Where the answer is drawn as a line round the shading: the borders and crosses that the solution lacks."""
        inside = {cell for cell, token in by_cell(solution)["shading"].items() if token == "#"}
        sides = ((cell, cell.step(move)) for cell in self._cells for move in COMPASS.values())
        return [
            Fact("shading", cell, str(other), side != "-")
            for cell, other in sides
            if (side := self._at("border", cell, other)) and (side == "-") != ((cell in inside) != (other in inside))
        ]

    def closed(self) -> Iterator[Solution]:
        """The finished grid. Parts may be shown by borders, by colours or by their sizes, so there may be several."""
        layers = {name: self._model.layers[name] for name in needed_layers(self._model)}
        seen = []
        for kind in ("", *(kind for kind in ("colour", "digit") if all(self._at(kind, c) for c in self._cells))):
            found = {name: self._finished(layer, kind) for name, layer in layers.items()}
            for name, labels in list(found.items()):
                if name == "groups" and "sizes" in self._model.layers:
                    sizes = {label: str(list(labels.values()).count(label)) for label in set(labels.values())}
                    found["sizes"] = {cell: EMPTY if label == EMPTY else sizes[label] for cell, label in labels.items()}
            if found not in seen:
                seen.append(found)
                yield self._as_rows(found)

    def _certain(self, layer: Layer) -> Tokens:
        if isinstance(layer, Parts):
            return self._coloured_regions(layer)
        if isinstance(layer, Line):
            exits = {cell: self._exits(cell) for cell in self._cells}
            off = {cell: EMPTY for cell in self._cells if self._at("box", cell) == "x" and not exits[cell]}
            return {cell: ways for cell, ways in exits.items() if len(ways) > 1} | off
        if isinstance(layer, Shading):
            marked = {
                cell: self._at("shade" if layer.name == "shading" else f"{layer.name}=", cell) for cell in self._cells
            }
            found = {cell: token for cell, token in marked.items() if token in ("#", EMPTY)}
            return self._across_sides(found) if layer.name == "shading" and self.outlined else found
        if layer.name == "digits" or (layer.name == "sizes" and "digits" not in self._model.layers):
            return self._digits(layer)
        if not isinstance(layer, Values):
            return {}
        known = tokens_of(layer)
        if layer.name == "colours":  # the palette starts with the puzzle's own colours
            known_by_key = {str(key): token for key, token in enumerate(known, 1)}
            return {c: known_by_key[key] for c in self._cells if (key := self._at("colour", c)) in known_by_key}
        return {cell: token for cell in self._cells if (token := self._at(f"{layer.name}=", cell)) in known}

    def _digits(self, layer: Layer) -> Tokens:
        found = {cell: digit for cell in self._cells if (digit := self._at("digit", cell)).isdecimal()}
        if layer.name == "digits":
            crossed = [c for c in self._cells if self._at("box", c) == "x" and EMPTY in layer.tokens(c)]
            return dict.fromkeys(crossed, EMPTY) | found | {cell: str(digit) for cell, digit in self._givens.items()}
        return found

    def _finished(self, layer: Layer, kind: str) -> Tokens:
        if isinstance(layer, Parts):
            return self._parts(layer, kind)
        if isinstance(layer, Line):
            return {cell: self._exits(cell) or EMPTY for cell in self._cells}
        if layer.name == "shading" and self.outlined:
            inside = self._inside() or {cell for cell in self._cells if self._at("shade", cell) == "#"}
            return {cell: "#" if cell in inside else EMPTY for cell in self._cells}
        unmarked = {cell: EMPTY for cell in self._cells if EMPTY in layer.tokens(cell)}
        if layer.name == "digits":  # a given need not be written in, even if the fog never left it
            unmarked |= {cell: str(digit) for cell, digit in self._model.document.givens.items()}
        return unmarked | self._certain(layer)

    def _exits(self, cell: Cell) -> str:
        return "".join(way for way, move in COMPASS.items() if self._at("line", cell, cell.step(move)) == "-")

    def _across_sides(self, known: Tokens) -> Tokens:
        """Inside and outside, carried over each side that is drawn or ruled out, starting from beyond the grid."""
        grid = self._model.grid
        beyond = [d for c in self._cells for move in COMPASS.values() if (d := c.step(move)) not in grid]
        return self._carried(dict.fromkeys(beyond, EMPTY) | known)

    def floating(self) -> Iterator[Tokens]:
        """Each patch of cells that marked sides tie to each other but not to the edge. It may as well be inside out."""
        done = set(self._certain(self._model.layers["shading"])) if self.outlined else set(self._cells)
        for cell in self._cells:
            if cell not in done and len(patch := self._carried({cell: "#"})) > 1:
                done.update(patch)
                yield patch

    def _carried(self, found: Tokens) -> Tokens:
        grid = self._model.grid
        for cell in (queue := list(found)):
            for other in grid.neighbours(cell):
                if other not in found and (side := self._at("border", cell, other)):
                    found[other] = "#" if (found[cell] == "#") != (side == "-") else EMPTY
                    queue.append(other)
        return {cell: token for cell, token in found.items() if cell in grid}

    def _inside(self) -> set[Cell]:
        """The cells within the drawn borders, if those close up and have no loose end."""
        grid, inside = self._model.grid, set()
        for row in grid.frame:
            within = False
            for cell in row:
                within ^= self._at("border", cell.step((0, -1)), cell) == "-"
                inside |= {cell} if within else set()
        sides = ((cell, cell.step(move)) for row in grid.frame for cell in row for move in COMPASS.values())
        closed = all((self._at("border", a, b) == "-") == ((a in inside) != (b in inside)) for a, b in sides)
        return inside if closed else set()

    def _parts(self, layer: Parts, kind: str) -> Tokens:
        """Cells are together where they can be, no border parts them, and their marks of this kind agree."""
        members = [c for c in self._cells if self._at("box", c) != "x" or EMPTY not in layer.tokens(c)]
        inside = set(members)

        def together(cell: Cell) -> Iterator[Cell]:
            for token, test in layer.atoms[cell].items():
                if (other := parse_cell(token)) and other in inside and test is not False:
                    beside = abs(cell.row - other.row) + abs(cell.col - other.col) == 1
                    agree = self._at(kind, cell) == self._at(kind, other)
                    if agree and (self._at("border", cell, other) != "-" if beside else self._at(kind, cell)):
                        yield other

        labels = {cell: str(n) for n, part in enumerate(components(members, together), 1) for cell in part}
        return {cell: labels.get(cell, EMPTY) for cell in self._cells}

    def _coloured_regions(self, layer: Parts) -> Tokens:
        """The groups of each outlined region that is wholly painted in the puzzle's own colours."""
        if layer.name != "groups" or "colours" not in self._model.layers:
            return {}
        painted, labels = self._certain(self._model.layers["colours"]), self._parts(layer, "colour")
        done = (cells for cells in self._model.outlines if all(cell in painted for cell in cells))
        return {cell: labels[cell] for cells in done for cell in cells}
