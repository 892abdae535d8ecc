"""The state of compiling one puzzle: the conditions in force, and the claims and unknowns so far."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from gridwright.compile.values.choices import if_else
from gridwright.compile.values.lists import Entry, truth
from gridwright.compile.values.partitions import Part
from gridwright.compile.values.sharing import shared_out
from gridwright.compile.values.unknowns import Layer, Require, bool_var
from gridwright.compile.values.value import Value
from gridwright.ir.logic import all_of, negate
from gridwright.ir.nodes import Reader, Test
from gridwright.language.notes import Notes
from gridwright.language.program import View
from gridwright.language.rule import Rule
from gridwright.language.scope import Scope
from gridwright.language.typecheck import Checked
from gridwright.meter import spend
from gridwright.puzzle.witness import Witness
from gridwright.shortcuts import OFF, Shortcut

Names: TypeAlias = dict[str, Value]
Code: TypeAlias = Callable[[Names], Value]


class Asserted(NamedTuple):
    """One `assert` reached: where `guard` holds, so does `test`."""

    guard: Test
    test: Test
    words: str  # {name} stands for a local name
    names: Mapping[str, Value] = {}
    rule: Rule | None = None  # None for what makes an unknown well formed
    notes: Notes | None = None
    line: int = 0


class Made(NamedTuple):
    """An unknown that a rule made, and the name that it was given."""

    name: str
    value: Value
    owner: Hashable
    optional: bool = False  # it stands in a test that may be false, and may then be ill formed


class Impossible(Exception):
    """A clue on trial has reached a claim that cannot hold."""


@dataclass
class Context:
    """Where the compiler is, within one clue or one definition that belongs to the whole puzzle."""

    owner: Hashable  # the clue, or None
    address: list[Hashable]  # as in `Witness`
    conditions: list[Test] = field(default_factory=list)
    claims: list[Asserted] = field(default_factory=list)
    first_condition: int = 0  # those before it stand outside the test that `claims` will make up
    parts_in_scope: list[Part] = field(default_factory=list)  # where the loops that repeat areas are
    returns: list[tuple[int, list[Entry]]] = field(default_factory=list)  # of each formula: its depth and its returns
    optional: int = 0  # how many tests that may be false are under way
    stops_at: list[Asserted] | None = None  # the claims of a clue on trial


class Run(Scope[Value]):
    def __init__(self, checked: Checked) -> None:
        super().__init__(checked.program)
        self.checked = checked
        self.context = Context(None, [])
        self.made: list[Made] = []
        self.witnesses: list[Witness] = []
        self.structure: list[tuple[Hashable, Asserted]] = []  # what keeps each owner's unknowns well formed
        self.worked_out: dict[Hashable, Value] = {}
        self._worked_out_in = {self.view: self.worked_out}

    def look_at(self, view: View) -> None:
        super().look_at(view)
        self.worked_out = self._worked_out_in.setdefault(view, {})

    @abstractmethod
    def call(self, rule: Rule, notes: Notes, given: Names) -> Value:
        """A formula's result, or whether a rule holds."""

    @abstractmethod
    def obey(self, rule: Rule, notes: Notes, given: Names) -> Names:
        """A call on a line of its own: the rule's claims become the caller's. Gives its local names."""

    @abstractmethod
    def as_layer(self, rule: Rule, notes: Notes) -> Layer:
        """A formula of one cell as the layer of its results."""

    @abstractmethod
    def clued(self, rule: Rule) -> Value: ...

    @contextmanager
    def apart(self, owner: Hashable, root: Hashable) -> Iterator[Context]:
        """Work that does not depend on the conditions around it, and whose claims are kept aside."""
        outer, self.context = self.context, Context(owner, [root])
        try:
            yield self.context
        finally:
            self.context = outer

    def under(self, condition: Test, code: Code, names: Names) -> Value:
        conditions = self.context.conditions
        conditions.append(condition)
        result = code(names)
        conditions.pop()
        return result

    def claim(self, asserted: Asserted) -> None:
        """Add a claim, under the conditions in force."""
        spend(4)
        context = self.context
        guard = all_of([*context.conditions[context.first_condition :], asserted.guard])
        if asserted.test is False and guard is True and context.claims is context.stops_at:
            raise Impossible
        test = asserted.test
        if context.parts_in_scope and Shortcut.SHARING not in OFF:
            test = shared_out(test, context.parts_in_scope)
        context.claims.append(
            asserted if guard is True and test is asserted.test else Asserted(guard, test, *asserted[2:])
        )

    def give(self, value: Value) -> None:
        depth, returns = self.context.returns[-1]
        returns.append((all_of(self.context.conditions[depth:]), value))

    def reached(self) -> Test:
        """The test that the definition gets this far."""
        context = self.context
        not_returned = [negate(returned) for _, returns in context.returns for returned, _ in returns]
        return all_of(context.conditions + not_returned)

    def requirer(self) -> Require:
        """Where a new unknown sends the tests that make it well formed, now or later."""
        guard, owner = self.reached(), self.context.owner

        def require(test: Test, words: str) -> None:
            if test is not True:
                self.structure.append((owner, Asserted(guard, test, words)))

        return require

    def may_fail(self, code: Code, names: Names, as_test: bool) -> Value:
        """A test that makes unknowns. They need be well formed only where the solver relies on the test."""
        wanted, before = bool_var(()), len(self.structure)
        self.context.optional += 1
        result = self.under(wanted, code, names)
        self.context.optional -= 1
        result = truth(result) if as_test else result
        return result if len(self.structure) == before else if_else(wanted, result, False)

    def note_witness(self, read: Callable[[Reader], object]) -> None:
        """Say how to find, in a filling, what the reference evaluator will ask for here."""
        self.witnesses.append(Witness(tuple(self.context.address), read))

    def note_unknown(self, value: Value, read: Callable[[Reader], object]) -> Value:
        self.note_witness(read)
        self.made.append(Made("", value, self.context.owner, self.context.optional > 0))
        return value

    def name_unknowns(self, since: int, name: str) -> None:
        self.made[since:] = [made if made.name else made._replace(name=name) for made in self.made[since:]]
