"""Running rules, which yields claims."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from gridwright import limits
from gridwright.compile.expressions import Code, Expressions, Names
from gridwright.compile.statements import Body
from gridwright.compile.values.choices import plain
from gridwright.compile.values.lists import Entry, gather, member_kind, named, truth
from gridwright.compile.values.partitions import Part
from gridwright.compile.values.positions import first_of
from gridwright.compile.values.sharing import shared_out
from gridwright.compile.values.unknowns import Layer, Require, coin
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.grid.board import Grid
from gridwright.ir.logic import all_of, both, defined, implies, negate
from gridwright.ir.nodes import And, Exists, Node, Not, Test, Value, kind_of
from gridwright.ir.scalars import only
from gridwright.ir.work import TooMuch, spend
from gridwright.language.definitions import Assignment
from gridwright.language.rule import Rule
from gridwright.language.scope import Scope, Setting
from gridwright.language.word import Word

_KINDS = {"Cell": ("cell",), "int": ("number", "test"), "str": ("text",), "bool": ("test",)}


class Asserted(NamedTuple):
    """One `assert` reached: where `guard` holds, so does `test`."""

    guard: Test
    test: Test
    words: str  # {name} stands for a local name
    names: Mapping[str, Value]
    rule: Rule | None  # None for what makes an unknown well formed
    line: int = 0


class Made(NamedTuple):
    """An unknown that a rule made, and the name that it was given."""

    name: str
    value: Value
    owner: object


class Impossible(Exception):
    """A clue on trial has reached a claim that cannot hold."""


class Interpreter:
    """The state of reading one puzzle's rules."""

    def __init__(self, setting: Setting) -> None:
        self.setting: Setting = setting
        self.grid: Grid = setting.grid
        self.scope = Scope(self)
        self.made: list[Made] = []
        self.structure: list[tuple[object, Asserted]] = []  # what keeps each owner's unknowns well formed
        self.worked_out: dict[object, Value] = {}
        self.conditions: list[Test] = []
        self.roving: list[tuple[Part, int]] = []  # the parts that loops are at, and how many unknowns there were then
        self._asserted: list[Asserted] = []
        self._owner: object = None
        self.testing = False  # whether claims are being gathered into a test, which may be false
        self._active: list[Rule] = []
        self._returns: list[tuple[int, list[Entry]]] = []  # for each formula under way, its depth and its returns
        # `fresh` at an unknown, and a way to guard a demand
        self._demands: list[tuple[int, Callable[[Test], None]]] = []
        self._declared: dict[Rule, list[Asserted]] = {}
        self._quantified = False
        self.fresh = 0  # counts the unknowns that are made, but not by work that is set apart
        self._on_trial: list[Asserted] | None = None

    @contextmanager
    def _apart(self, testing: bool = False) -> Iterator[list[Asserted]]:
        """Work that does not depend on the conditions around it, and whose claims are kept aside."""
        saved = self.conditions, self._asserted, self.testing, self._active, self._owner, self.roving
        self.conditions, self._asserted, self.testing, self._active = [], [], testing, list(self._active)
        progress = self.fresh, self._returns, self._demands
        self.roving, self._returns, self._demands = [], [], []
        try:
            yield self._asserted
        finally:
            self.fresh, self._returns, self._demands = progress
            self.conditions, self._asserted, self.testing, self._active, self._owner, self.roving = saved

    def clue(
        self, rule: Rule, arguments: Mapping[str, Value], owner: object, on_trial: bool = False
    ) -> tuple[list[Asserted], Names]:
        """One call's claims and local names. What it leaves in `structure` and `made` is marked with `owner`.

        `on_trial`, it raises Impossible at the first claim that cannot hold, and reads no further.
        """
        with self._apart() as asserted:
            self._on_trial = asserted if on_trial else self._on_trial
            self._owner, self._active = owner, []
            names = self._bind(rule, [], arguments)
            if rule.is_formula:
                result = self.apply(rule, [], arguments)
                if kind_of(result) not in ("test", "blank"):
                    raise PuzzleError(f"'{rule.name}' has a return, so it is a formula, not a rule.")
                self.claim(result is not None and result, rule, "", arguments, 0)
            else:
                self._obey(rule, names)
        if self._quantified:
            _check_existence(asserted)
        return asserted, names

    def holds(self, rule: Rule, arguments: Sequence[Value]) -> Test:
        """The rule as a test that may be negated."""
        with self._apart(testing=True):
            made = len(self.made)
            test: Test = self.apply(rule, arguments, {})
            if any(m.owner is Exists for m in self.made[made:]):
                raise PuzzleError(f"'{rule.name}' makes an unknown, so it cannot be required to be false.")
            if kind_of(test) != "test":
                raise PuzzleError(f"'{rule.name}' is a formula, not a rule.")
            return test

    def assign(self, assignment: Assignment) -> Names:
        """The values of a line at the top of the file."""
        compiler, tree = Expressions(assignment.source, own=True), assignment.tree
        names: Names = {}

        def evaluate(run: Interpreter, names: Names) -> None:
            value = plain(compiler.compile(tree.value)(run, {}))
            for target in tree.targets:
                compiler.binder(target)(names, value)

        with self._apart():
            self._owner, self._active, made = None, [], len(self.made)
            compiler.placed(tree, evaluate)(self, names)
            self.name_unknowns(made, assignment.names[0] if assignment.names else "")
        return names

    def evaluate(self, code: Code, names: Names) -> Value:
        with self._apart(testing=True):
            found = plain(code(self, names))
        return gather(found.entries) if getattr(found, "is_set", False) else found

    def under(self, condition: Test, code: Code, names: Names) -> Value:
        self.conditions.append(condition)
        result = code(self, names)
        self.conditions.pop()
        return result

    def claim(self, test: Test, rule: Rule, words: str, names: Mapping[str, Value], line: int) -> None:
        spend(4)
        guard = all_of(self.conditions)
        if test is False and guard is True and self._asserted is self._on_trial:
            raise Impossible
        # Each turn of a loop has unknowns of its own, so turns that made one need not agree.
        parts = [part for part, made in self.roving if made == len(self.made)]
        self._asserted.append(Asserted(guard, shared_out(test, parts) if parts else test, words, names, rule, line))

    def give(self, value: Value) -> None:
        start, returns = self._returns[-1]
        returns.append((all_of(self.conditions[start:]), value))

    def requirer(self) -> Require:
        """Where a new unknown sends the tests that make it well formed, now or later."""
        reached = [negate(returned) for _, returns in self._returns for returned, _ in returns]
        guard, owner, asserted, testing = all_of(self.conditions + reached), self._owner, self._asserted, self.testing
        fresh, demands = self.fresh, self._demands

        def require(test: Test, words: str) -> None:
            if test is True:
                return
            at = len(asserted if testing else self.structure)

            def place(claim: Asserted) -> None:
                if testing:
                    asserted[at : at + 1] = [claim]
                else:
                    self.structure[at : at + 1] = [(owner, claim)]

            place(claim := Asserted(guard, test, words, {}, None))
            demands.append((fresh, lambda wanted: place(claim._replace(guard=both(guard, wanted)))))

        return require

    def choice(self, code: Code, names: Names) -> Value:
        """The value of an operand of `or` or a member of a list, which may be a test that need not hold."""
        fresh, result = self.fresh, plain(code(self, names))
        return result if self.fresh == fresh else self._confined(result, fresh)

    def _confined(self, test: Value, since: int) -> Value:
        """A test that has made unknowns since `fresh` was `since`. Where they cannot be made it is just false.

        So they need be well formed only where the solver relies on the test. Any other value is left as it is.
        """
        own = [guard_by for fresh, guard_by in self._demands if fresh >= since]
        if not own or kind_of(test) != "test":
            return test
        self._demands[:] = [demand for demand in self._demands if demand[0] < since]
        wanted = coin(())
        for guard_by in own:
            guard_by(wanted)
        return self._there_is(both(wanted, test))

    def _there_is(self, test: Test) -> Test:
        if not isinstance(test, Node) or type(test) is Exists:
            return test
        self._quantified = True
        return Exists(test)

    def note_unknown(self, value: Value) -> Value:
        at = len(self.made)

        def disown(wanted: Test) -> None:
            """It may now be ill formed, so it is no more to be shown than one that a rule in a test makes."""
            self.made[at] = self.made[at]._replace(owner=Exists)

        if self._demands and self._demands[-1][0] == self.fresh:
            self._demands.append((self.fresh, disown))
        self.fresh += 1
        self.made.append(Made("", value, Exists if self.testing else self._owner))
        return value

    def name_unknowns(self, since: int, name: str) -> None:
        self.made[since:] = [made if made.name else made._replace(name=name) for made in self.made[since:]]

    def declare(self, name: str, value: Value, rule: Rule) -> None:
        if self.testing or all_of(self.conditions) is not True:
            raise PuzzleError(f"Whether '{name}' is declared cannot depend on something unknown.")
        self.scope.declare(name, plain(value), rule)

    def as_layer(self, value: Value) -> Value:
        """A formula of one cell as the layer of its results. Anything else is left as it is."""
        if not (isinstance(value, Rule) and value.is_formula):
            return value

        def result_at(cell: Value) -> Value:
            fresh, result = self.fresh, plain(self.apply(value, [cell], {}))
            self.worked_out[Layer, value].steady &= self.fresh == fresh
            return result

        if (Layer, value) not in self.worked_out:
            self.worked_out[Layer, value] = Layer(result_at)
        return self.worked_out[Layer, value]

    def apply(self, function: Value, arguments: Sequence[Value], by_name: Mapping[str, Value]) -> Value:
        """A call inside an expression."""
        if isinstance(function, Word):
            return function.call(self, arguments, by_name)
        if isinstance(function, Layer) and len(arguments) == 1 and not by_name:
            return function[arguments[0]]
        if not isinstance(function, Rule):
            advice = "Use square brackets." if kind_of(function) in ("list", "layer") else None
            if kind_of(function) == "list" and member_kind(function) == "cell":
                advice = "To ask whether a cell is in a list, write 'c in ...'."
            raise PuzzleError(f"This is {named(kind_of(function))}, which cannot be called.", suggestion=advice)
        names = self._bind(function, arguments, by_name)
        spend(sum([len(value) for value in names.values() if type(value) is tuple]) >> 4)
        key = (function, *names.values())
        if key in self.worked_out:
            return self.worked_out[key]
        made = len(self.made)
        result = self._formula(function, names) if function.is_formula else self._as_test(function, names)
        if len(self.made) == made:
            self.worked_out[key] = result
        return result

    def _formula(self, rule: Rule, names: Names) -> Value:
        self._returns.append((len(self.conditions), []))
        made = self.fresh
        self._enter(rule, names)
        result = first_of(returns := self._returns.pop()[1])
        # A test about unknowns of its own reads as "there is one such that", whether it is returned or asserted.
        if self.fresh > made and {kind_of(value) for _, value in returns} - {"blank"} == {"test"}:
            return only(defined(result), self._there_is(self._confined(truth(result), made)))
        return result

    def _as_test(self, rule: Rule, names: Names) -> Test:
        made = len(self.made)
        with self._apart(testing=True) as asserted:
            self._obey(rule, names)
        test = all_of([implies(claim.guard, claim.test) for claim in asserted])
        return self._there_is(test) if any(m.owner is Exists for m in self.made[made:]) else test

    def obey(self, rule: Value, arguments: Sequence[Value], by_name: Mapping[str, Value]) -> None:
        """A call on a line of its own: the rule's claims become the caller's."""
        if not isinstance(rule, Rule) or rule.is_formula:
            advice = "Did you mean to start it with 'assert'?"
            raise PuzzleError("This line works something out, but does nothing with it.", suggestion=advice)
        self._obey(rule, self._bind(rule, arguments, by_name))

    def _obey(self, rule: Rule, names: Names) -> None:
        if not rule.declares or rule.parameters:
            self._enter(rule, names)
            return
        if rule not in self._declared:
            with self._apart() as asserted:
                # What it declares outlives a trial run of its caller.
                self._owner = None if isinstance(self._owner, Rule) else self._owner
                self._enter(rule, names)
            self._declared[rule] = asserted
        guard = all_of(self.conditions)
        self._asserted += [claim._replace(guard=all_of((guard, claim.guard))) for claim in self._declared[rule]]

    def _enter(self, rule: Rule, names: Names) -> None:
        if rule in self._active:
            raise PuzzleError(f"'{rule.name}' ends up using itself, and a definition may not.")
        if len(self._active) >= limits.NESTING:
            raise TooMuch(f"Definitions call each other more than {limits.NESTING} deep.")
        body = _body(rule)
        spend(2 + body.size // 2)
        self._active.append(rule)
        body.run(self, names)
        self._active.pop()

    def _bind(self, rule: Rule, arguments: Sequence[Value], by_name: Mapping[str, Value]) -> Names:
        wanted = [parameter.name for parameter in rule.parameters]
        if len(arguments) > len(wanted):
            raise PuzzleError(f"'{rule.name}' takes at most {len(wanted)}, but is given {len(arguments)}.")
        given = dict(zip(wanted, arguments, strict=False))
        for name, value in by_name.items():
            if name in given or name not in wanted:
                cause = f"is given '{name}' twice" if name in given else f"has no '{name}'"
                raise PuzzleError(f"'{rule.name}' {cause}.", suggestion=did_you_mean(name, set(wanted) - set(given)))
            given[name] = value
        names: Names = {}
        for name, declared, default in rule.parameters:
            if name not in given and not default:
                raise PuzzleError(f"'{rule.name}' needs '{name}'.")
            names[name] = value = plain(given[name] if name in given else self._default(rule, name))
            if (
                declared.kind != "any"
                and value is not None
                and kind_of(value) not in _KINDS.get(declared.kind, ("list",))
            ):
                raise PuzzleError(
                    f"For '{name}', '{rule.name}' needs {declared}, but is given {named(kind_of(value))}."
                )
        return names

    def _default(self, rule: Rule, name: str) -> Value:
        if rule in self._active:
            raise PuzzleError(f"'{rule.name}' ends up using itself, and a definition may not.")
        self._active.append(rule)
        value = _body(rule).defaults[name](self, {})
        self._active.pop()
        return value


def _body(rule: Rule) -> Body:
    """The rule compiled, which is kept on it."""
    body: Body | None = vars(rule).get("body")
    if body is None:
        body = vars(rule)["body"] = Body(rule)
    return body


def _check_existence(asserted: Sequence[Asserted]) -> None:
    """Refuse a rule with unknowns of its own wherever its being false could help: no solver of ours can prove that."""
    seen: set[tuple[Node, bool | None]] = set()  # None stands for both ways, as in a sum
    for claim in asserted:
        stack: list[tuple[Test, bool | None]] = [(claim.test, True), (claim.guard, False)]
        while stack:
            node, positive = stack.pop()
            if not isinstance(node, Node) or (node, positive) in seen:
                continue
            seen.add((node, positive))
            if not isinstance(node, Exists) or positive:
                signed = positive is not None and isinstance(node, And | Not | Exists)
                stack += [(x, positive != isinstance(node, Not) if signed else None) for x in node.operands]
            else:
                cause = "A def that makes an unknown can only be required, alone or with 'and', 'or', 'any' and 'all'."
                error = PuzzleError(cause, suggestion="It cannot stand under 'not' or 'if', or be counted.")
                own = claim.rule and claim.rule.family is None
                raise error.at(claim.rule.source.place(claim.line)) if claim.rule and own else error
