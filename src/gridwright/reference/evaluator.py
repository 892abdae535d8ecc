"""Whether a filled grid, with its witnesses, keeps a puzzle's rules."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.language.answer import left_out
from gridwright.language.clue import Argument, Clue, Direction, Hidden, Named
from gridwright.language.definitions import Assignment
from gridwright.language.notes import Notes
from gridwright.language.program import View, board_value
from gridwright.language.rule import Rule
from gridwright.language.scope import Scope
from gridwright.language.typecheck import Checked
from gridwright.language.words import Word
from gridwright.reference.frame import Frame, Names
from gridwright.reference.values import Layer, List, Ring, Value, listed, members, operated
from gridwright.reference.witnesses import WITNESSED, Address, Impossible, Request, Witnesses, makes_sense
from gridwright.reference.words import in_reading_order, words_on


class IllFormed(Exception):
    """An unknown of the whole puzzle is not what its word asks for."""


class Evaluator(Scope[Value]):
    """One filling of a puzzle. Without `witnesses` there is none, and only what is known anyway has a value.

    >>> from gridwright import load
    >>> checked = load("size: 1x2\\nrules: [latin]").model().checked
    >>> Evaluator(checked, lambda request: {Cell(1, 1): 2, Cell(1, 2): 2}).fault()
    "'latin' asserts distinct(digit[line])"
    """

    def __init__(self, checked: Checked, witnesses: Witnesses | None = None) -> None:
        super().__init__(checked.program)
        self.checked, self._witnesses, self.has_filling = checked, witnesses, witnesses is not None
        self._words: dict[View, Mapping[str, Callable[..., Value]]] = {}
        self._broken: dict[Clue, list[str]] = {}
        self._once: dict[Rule, Frame] = {}
        self._layer_values: dict[tuple[Notes, View, Cell], Frame] = {}
        self._clued: dict[Rule, List] = {}

    def fault(self, clues: Iterable[Clue] | None = None) -> str | None:
        """What the filling breaks of these clues, by default of all, or None if it keeps them."""
        try:
            for clue in self.program.clues if clues is None else clues:
                if broken := self.broken(clue):
                    return f"'{clue.rule}' asserts {broken[0]}"
            for name in self.program.own:
                self.look_up(name, own=True)
        except IllFormed as error:
            return str(error)
        return None

    def broken(self, clue: Clue) -> list[str]:
        """The claims of a clue that fail."""
        if clue not in self._broken:
            self._broken[clue] = []
            try:
                self._broken[clue] = list(self._claims_broken(clue))
            except Impossible as error:
                if any(clue in clues for clues in self.program.declarers.values()):
                    raise IllFormed(*error.args) from None
                self._broken[clue] = [f"that {error}"]
        return self._broken[clue]

    def _claims_broken(self, clue: Clue) -> Iterator[str]:
        rule = clue.definition
        if rule is None:
            layer, cell = self.layer("digit"), clue.cells[0]
            if layer.at(cell) != clue.arguments["digit"] or (layer.second and layer.second.at(cell) is not None):
                yield f"a given in {clue.cells[0]}"
            return
        for view in self.program.views(clue):
            with self.within(view):
                if not clue.absent:
                    yield from self._fails(clue, self.arguments(clue), (clue, *view))
                for place in self.program.unclued(rule, self.grid) if clue.absent else ():
                    if not self._fails(clue, {rule.parameters[0].name: as_value(place)}, (clue, *view, place)):
                        yield f"that it fails at {place}"

    def _fails(self, clue: Clue, given: Names, address: Address) -> list[str]:
        assert clue.definition
        frame = self.run(clue.definition, self.checked.notes_on(clue), given, address)
        return ["what it returns"] if clue.definition.is_formula and not frame.result else frame.broken

    def arguments(self, clue: Clue, hidden: bool = True) -> Names:
        """Without `hidden`, a hidden number is blank."""
        numbers = count()

        def value(argument: Argument) -> Value:
            if isinstance(argument, Hidden):
                return self._hidden((clue, next(numbers)), argument) if hidden else None
            if isinstance(argument, Named):
                marked = argument.name in self.program.marks
                return self.mark(argument.name) if marked else self.look_up(argument.name, own=True)
            if isinstance(argument, Direction):
                return List(argument.move)
            if isinstance(argument, Outside):
                return List(self.grid.view_from(argument))
            if isinstance(argument, tuple) and not isinstance(argument, Cell):
                return listed(map(value, argument))
            return argument

        return {name: value(argument) for name, argument in clue.arguments.items()}

    def _hidden(self, address: Address, number: Hidden) -> int | None:
        if not self._witnesses:
            return None
        found: int = self._witnesses(Request(address, "hidden", [number], {}))
        if not number.low <= found <= (found if number.high is None else number.high):
            raise Impossible(f"the hidden number is {number}")
        return found

    def run(self, rule: Rule, notes: Notes, given: Mapping[str, Value], address: Address) -> Frame:
        cell = next(iter(given.values()), None) if len(rule.parameters) == 1 else None
        if type(cell) is not Cell or not rule.is_formula or notes.needs_witness:
            return self._run(rule, notes, given, address)
        # A formula of one cell is a layer, which has one value in each cell.
        if (place := (notes, self.view, cell)) not in self._layer_values:
            self._layer_values[place] = self._run(rule, notes, given, address)
        return self._layer_values[place]

    def _run(self, rule: Rule, notes: Notes, given: Mapping[str, Value], address: Address) -> Frame:
        if rule.runs_once and rule in self._once:
            return self._once[rule]
        frame = Frame(self, notes, rule.family is None, (rule,) if rule.runs_once else address, rule)
        if rule.runs_once:
            self._once[rule] = frame
        for other in notes.declarers:
            self.run(other, self.checked.once_for_all(other), {}, ())
        try:
            defaults = {
                p.name: frame.evaluate(p.default, {}) for p in rule.parameters if p.default and p.name not in given
            }
            if rule.runs_once:
                with self.within(self.program.view_of(rule)):
                    frame.execute(rule.tree.body, {})
            else:
                frame.execute(rule.tree.body, {**given, **defaults})
        except Impossible as error:
            if rule.runs_once:
                raise IllFormed(*error.args) from None
            raise
        return frame

    def word(self, word: Word, address: Address, arguments: Sequence[Any], options: Mapping[str, Any]) -> Value:
        if word.name == "clued":
            return self._places(arguments[0])
        if not word.needs_witness:
            if self.view not in self._words:
                self._words[self.view] = words_on(self.grid, self.program.digits)
            return self._words[self.view][word.name](*arguments, **options)
        return self._witnessed(Request(address, word.name, arguments, options))

    def _witnessed(self, request: Request) -> Value:
        if not self._witnesses or not makes_sense(request.options):
            return None
        return WITNESSED[request.word](self.grid, self._witnesses(request), *request.arguments, **request.options)

    def _places(self, rule: Rule) -> List:
        if rule not in self._clued:
            firsts = (next(iter(self.arguments(clue, hidden=False).values())) for clue in self.program.clues_of(rule))
            self._clued[rule] = listed(dict.fromkeys(firsts))
        return self._clued[rule]

    def layer(self, name: str) -> Layer:
        return self.as_layer(self.shared(name))

    def as_layer(self, value: Value) -> Layer:
        """A layer, or a formula of one cell with its results."""
        if isinstance(value, Rule):
            notes = self.checked.as_layer(value)
            return Layer(lambda cell: self.run(value, notes, value.bind([cell], {}), ()).result)
        return value if isinstance(value, Layer) else Layer(lambda cell: None)

    def expression(self, node: ast.expr, notes: Notes, clue: Clue) -> Value:
        """The value of an expression over a clue's arguments."""
        rule, names = clue.definition, self.arguments(clue)
        frame = Frame(self, notes, not rule or rule.family is None, ())
        for name, _, default in rule.parameters if rule else ():
            if default and name not in names:
                names[name] = frame.evaluate(default, {})
        found: Value = frame.evaluate(node, names)
        return found

    def run_assignment(self, assignment: Assignment) -> Mapping[str, Value]:
        names: Names = {}
        notes = self.checked.assignments[assignment]
        for other in notes.declarers:
            self.run(other, self.checked.once_for_all(other), {}, ())
        try:
            Frame(self, notes, True, (assignment,)).execute([assignment.tree], names)
        except Impossible as error:
            raise IllFormed(*error.args) from None
        return names

    def run_declarer(self, clue: Clue) -> None:
        self.broken(clue)

    def constant(self, value: Cell | Rule | Word) -> Value:
        return value

    def mark(self, name: str) -> Value:
        return List(self.program.marks[name])

    def stands_for_layer(self, name: str, meaning: Value) -> bool:
        return name in self.checked.file_layers

    def restricted(self, meaning: Value, are_parts: bool) -> Value:
        cells = List(self.grid.cells)
        if are_parts and isinstance(meaning, List):
            return listed([part for part in members(meaning) if not operated("-", part, cells)])
        return operated("&", meaning, cells)

    def _digits(self) -> Value:
        """An unknown digit in every cell. Some cells may have digits of their own to choose from."""
        odd = {} if self.is_declared("digits") else self.program.odd_digits
        taken = {cell for cells in odd.values() for cell in cells}
        usual = List([cell for cell in self.grid.cells if cell not in taken])
        offers = [(self.shared("digits"), usual), *[(List(digits), List(cells)) for digits, cells in odd.items()]]
        layers = [
            self.as_layer(self._witnessed(Request(("digit", n), "unknown", [digits], {"per": cells})))
            for n, (digits, cells) in enumerate(offers)
        ]
        if not odd:
            return layers[0]
        return Layer(lambda cell: next((digit for layer in layers if (digit := layer.at(cell)) is not None), None))

    def default(self, name: str) -> Value:
        grid = self.grid
        if name == "digit":
            if self.is_declared("digits") and name in self.defaults:  # the rule that declares them has made the layer
                return self.defaults[name]
            try:
                return self._digits()
            except Impossible as error:
                raise IllFormed(*error.args) from None
        if name == "filled":
            digit = self.layer("digit")
            return List([cell for cell in grid.cells if digit.at(cell) is not None])
        if name in ("shaded", "unshaded"):
            return operated("-", List(grid.cells), self.other_shade(name))
        if name == "outlines":
            return in_reading_order(self.program.outlines)
        if name == "printed_digits":
            return "digits" in left_out(self.checked)
        if name in ("rows", "columns") and grid.wraps[name == "rows"]:
            return List(map(Ring, getattr(grid, name)))
        return as_value(board_value(name, grid, self.program))


def as_value(known: Any) -> Value:
    """Plain tuples, at any depth, as lists."""
    found: Value = List(map(as_value, known)) if type(known) is tuple else known
    return found
