"""Running definitions, and the built-in names that they read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast

from gridwright.compile.expressions import Expressions
from gridwright.compile.operators import operation
from gridwright.compile.run import Asserted, Names, Run
from gridwright.compile.statements import Body
from gridwright.compile.unknown_words import unknown
from gridwright.compile.values import partitions
from gridwright.compile.values.choices import as_members, filtered, plain
from gridwright.compile.values.comparing import without
from gridwright.compile.values.lists import Ring, truth
from gridwright.compile.values.positions import first_of
from gridwright.compile.values.unknowns import Layer
from gridwright.compile.values.value import Value
from gridwright.errors import Place, PuzzleError
from gridwright.grid.cells import Cell
from gridwright.ir.logic import all_of, defined, implies, negate
from gridwright.ir.nodes import Test
from gridwright.language.answer import left_out
from gridwright.language.definitions import Assignment
from gridwright.language.notes import Notes
from gridwright.language.program import board_value
from gridwright.language.rule import Rule
from gridwright.language.typecheck import Checked
from gridwright.language.words import Word
from gridwright.meter import spend
from gridwright.shortcuts import OFF, Shortcut


class Interpreter(Run):
    """Runs rules and formulas. Where the clues come from is left to `Compiler`."""

    def __init__(self, checked: Checked) -> None:
        super().__init__(checked)
        self.needed: dict[tuple[str, bool], Place] = {}  # names that the definitions run so far may read
        self.latest_names: dict[Rule, Names] = {}  # for the text of a changed rule, which mentions its parts' names
        self._bodies: dict[Notes, Body] = {}
        self._run_once: dict[Rule, tuple[list[Asserted], Names]] = {}

    def call(self, rule: Rule, notes: Notes, given: Names) -> Value:
        if notes.needs_witness or Shortcut.CALL_CACHE in OFF:
            return self._formula(rule, notes, given) if rule.is_formula else self._as_test(rule, notes, given)
        spend(sum([len(value) for value in given.values() if type(value) is tuple]) >> 4)
        key = (notes, *given.items())
        if key not in self.worked_out:
            result = self._formula(rule, notes, given) if rule.is_formula else self._as_test(rule, notes, given)
            self.worked_out[key] = result
        return self.worked_out[key]

    def _formula(self, rule: Rule, notes: Notes, given: Names) -> Value:
        context = self.context
        context.returns.append((len(context.conditions), []))
        self._enter(rule, notes, given)
        return first_of(context.returns.pop()[1])

    def _as_test(self, rule: Rule, notes: Notes, given: Names) -> Test:
        context = self.context
        outer = context.claims, context.first_condition, context.parts_in_scope
        context.claims, context.first_condition, context.parts_in_scope = [], len(context.conditions), []
        self.obey(rule, notes, given)
        test = all_of([implies(claim.guard, claim.test) for claim in context.claims])
        context.claims, context.first_condition, context.parts_in_scope = outer
        return test

    def obey(self, rule: Rule, notes: Notes, given: Names) -> Names:
        if not rule.runs_once:
            return self._enter(rule, notes, given)
        claims, names = self._once(rule)
        for asserted in claims:
            self.claim(asserted)
        return names

    def _once(self, rule: Rule) -> tuple[list[Asserted], Names]:
        if rule not in self._run_once:
            with self.apart(self.lasting_owner(), rule) as context, self.within(self.program.view_of(rule)):
                names = self._enter(rule, self.checked.once_for_all(rule), {})
            self._run_once[rule] = context.claims, names
        return self._run_once[rule]

    def lasting_owner(self) -> object:
        """Who owns the unknowns of a rule that declares, which outlive its caller."""
        return self.context.owner

    def _enter(self, rule: Rule, notes: Notes, given: Names) -> Names:
        if notes not in self._bodies:
            self._bodies[notes] = Body(self, notes, rule)
            self._prepare(notes)
        body = self._bodies[notes]
        spend(2 + body.size // 2)
        names = {**given, **{name: plain(default({})) for name, default in body.defaults.items()}}
        body.execute(names)
        self.latest_names[rule] = names
        return names

    def _prepare(self, notes: Notes) -> None:
        """See to what must not depend on which unknown conditions turn out to be settled."""
        self.needed = notes.needs | self.needed
        for rule in notes.declarers:
            self._once(rule)

    def as_layer(self, rule: Rule, notes: Notes) -> Layer:
        if (Layer, notes) not in self.worked_out:
            self.worked_out[Layer, notes] = Layer(lambda cell: plain(self.call(rule, notes, rule.bind([cell], {}))))
        layer = self.worked_out[Layer, notes]
        assert isinstance(layer, Layer)
        return layer

    def shown(self, value: Value) -> Value:
        """A formula of one cell as a layer. Anything else is left as it is."""
        return self.as_layer(value, self.checked.as_layer(value)) if isinstance(value, Rule) else value

    def layer(self, name: str) -> Layer:
        found = self.shown(self.shared(name))
        if not isinstance(found, Layer):
            raise PuzzleError(f"'{name}' must be a layer.", suggestion="Make one with unknown([...], per=grid).")
        return found

    def run_assignment(self, assignment: Assignment) -> Mapping[str, Value]:
        notes, tree = self.checked.assignments[assignment], assignment.tree
        compiler, made = Expressions(self, notes, assignment.source, own=True), len(self.made)

        def assign(names: Names) -> None:
            value = plain(compiler.compile(tree.value)({}))
            for target in tree.targets:
                compiler.binder(target)(names, value)

        names: Names = {}
        with self.apart(None, assignment):
            self._prepare(notes)
            compiler.placed(tree, assign)(names)
        self.name_unknowns(made, assignment.names[0] if assignment.names else "")
        return names

    def constant(self, value: Cell | Rule | Word) -> Value:
        return value

    def stands_for_layer(self, name: str, meaning: Value) -> bool:
        return name in self.checked.file_layers

    def restricted(self, meaning: Value, are_parts: bool) -> Value:
        if meaning is None or not are_parts:
            return operation("&", on_lists=True)(meaning, self.grid.cells)
        less = operation("-", on_lists=True)
        return filtered(as_members(meaning), lambda part: negate(truth(less(part, self.grid.cells))))

    def _digits(self) -> Value:
        """An unknown digit in every cell. Some cells may have digits of their own to choose from."""
        odd = {} if self.is_declared("digits") else self.program.odd_digits
        taken = {cell for cells in odd.values() for cell in cells}
        usual = tuple(cell for cell in self.grid.cells if cell not in taken)
        values: dict[Cell, Value] = {}
        for n, (digits, cells) in enumerate([(as_members(self.shared("digits")), usual), *odd.items()]):
            with self.apart(None, "digit") as context:
                context.address.append(n)
                layer = unknown(self, digits, per=cells)
            self.made.pop()
            if not odd or not isinstance(layer, Layer):
                return layer
            values |= {cell: layer.at(cell) for cell in cells}
        return Layer(values.get)

    def default(self, name: str) -> Value:
        grid = self.grid
        if name == "digit":
            return self._digits()
        if name == "filled":
            return filtered(grid.cells, lambda cell: defined(self.layer("digit")[cell]))
        if name in ("shaded", "unshaded"):
            other = as_members(self.other_shade(name))
            return None if other is None else without(grid.cells, other)
        if name == "outlines":
            return partitions.fixed(self.program.outlines)
        if name == "printed_digits":
            return "digits" in left_out(self.checked)
        if name in ("rows", "columns") and grid.wraps[name == "rows"]:
            return tuple(Ring([(True, cell) for cell in line]) for line in getattr(grid, name))
        return cast(Value, board_value(name, grid, self.program))
