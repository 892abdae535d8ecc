"""From clues to claims."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from gridwright.compile.expressions import Expressions
from gridwright.compile.hidden_numbers import terms_within, useful_bound
from gridwright.compile.interpreter import Interpreter
from gridwright.compile.run import Asserted, Made, Names
from gridwright.compile.values.choices import plain
from gridwright.compile.values.lists import Items, listed, truth
from gridwright.compile.values.unknowns import Stacked, hidden
from gridwright.compile.values.value import Value, as_term
from gridwright.compile.wording import AssertedClaim
from gridwright.errors import PuzzleError
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.ir.logic import both, defined, negate
from gridwright.ir.nodes import Test, check_span
from gridwright.ir.scalars import equals
from gridwright.language.clue import Argument, Clue, Direction, Hidden, Named
from gridwright.language.program import declarers_under
from gridwright.language.rule import SLOT, Rule
from gridwright.language.scope import LAYER_NAMES
from gridwright.language.typecheck import Checked
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.witness import Witness
from gridwright.puzzle.wording import in_words

Numbers = Callable[[Hidden], Value]
"""What stands for each hidden number of a clue."""
_TRIAL = "trial"  # owns what a clue on trial makes


class OpenLists(NamedTuple):
    """Lists that stand in for typed ones, so that the solver can place the clues too."""

    marks: Mapping[str, Items] = {}
    arguments: Mapping[tuple[Rule, str], Items] = {}
    clued: Mapping[Rule, Items] = {}


class Compiler(Interpreter):
    """The interpreter, with one puzzle's clues. A clue that declares a shared name runs as soon as that is needed."""

    def __init__(self, checked: Checked, open_lists: OpenLists | None = None) -> None:
        super().__init__(checked)
        self.reads_clues: set[Rule] = set()  # rules whose clues other claims depend on, so deleting is not switching
        self.silent: set[Clue] = set()  # clues that claim nothing which could be false
        self._open = open_lists or OpenLists()
        self._claims: dict[Clue, list[Claim]] = {}
        self._structure: list[Claim] = []
        self._on_trial: tuple[Clue, Numbers] | None = None
        self._foreseen: set[str] = set()

    def foresee(self, declared: Mapping[str, Value]) -> None:
        """Take the known values that some clues will declare, so that those need not run for others to read them."""
        self.declared.update(declared)
        self._foreseen.update(declared)

    def declare(self, name: str, meaning: Value, rule: Rule) -> None:
        if name in self._foreseen:
            self._foreseen.remove(name)
        else:
            super().declare(name, meaning, rule)

    def structural_claims(self) -> Sequence[Claim]:
        """Those so far. Reading more clues may add to them."""
        for owner, asserted in self.structure[len(self._structure) :]:
            clue = owner if isinstance(owner, Clue) else None
            self._structure.append(Claim(clue, asserted.guard, asserted.test, asserted.words, structural=True))
        return self._structure

    def claims_of(self, clue: Clue) -> list[Claim]:
        """What a clue claims, leaving out what is true anyway. It need not be one of the puzzle's own."""
        if clue not in self._claims:
            self._claims[clue] = []
            try:
                self._claims[clue] = [claim for claim in self._read(clue) if claim.test is not True]
                self._look_up_needed()
            except PuzzleError as error:
                raise error.about(clue.rule).at(clue.place) from None
        return self._claims[clue]

    def run_declarer(self, clue: Clue) -> None:
        self.claims_of(clue)

    def _look_up_needed(self) -> None:
        """Between clues, when every rule that is under way has declared what it will."""
        while self.needed and not self.context.address:
            (name, own), place = self.needed.popitem()
            try:
                self.look_up(name, own)
            except PuzzleError as error:
                raise error.at(place) from None

    def finish(self) -> None:
        """Work out the file's names that no clue has needed."""
        for name in self.program.own:
            self.look_up(name, own=True)
        self._look_up_needed()

    def _read(self, clue: Clue) -> list[Claim]:
        rule = clue.definition
        if rule is None:
            cell, digit = clue.cells[0], clue.arguments["digit"]
            assert isinstance(digit, int)
            test = equals(as_term((layer := self.layer("digit"))[cell]), digit)
            if isinstance(layer, Stacked):  # a given stands alone in its cell
                test = both(test, negate(defined(layer.second[cell])))
            return [Claim(clue, True, test, f"{cell} is a given {digit}")]
        if clue.absent:
            self.reads_clues.add(rule)
            return list({claim.test: claim for claim in self._absent(clue, rule)}.values())
        numbers = count()
        stand_in = self._on_trial[1] if self._on_trial else lambda number: self._hidden(clue, number, next(numbers))
        stops = bool(self._on_trial and clue is self._on_trial[0])
        asserted, names = self._run(clue, stand_in, clue, stops)
        for part in rule.made_from:
            names = self.latest_names.get(part, {}) | names
        clue.shown.update({name: self.in_words(names[name]) for name in SLOT.findall(rule.text) if name in names})
        if all(one.test is True for one in asserted):
            self.silent.add(clue)
        return [AssertedClaim(clue, one, self.in_words) for one in asserted]

    def _run(self, clue: Clue, stand_in: Numbers, owner: object, on_trial: bool) -> tuple[list[Asserted], Names]:
        """A clue's claims and local names. `on_trial`, it raises Impossible at the first that cannot hold."""
        rule, notes = clue.definition, self.checked.notes_on(clue)
        assert rule
        numbers: list[Value] = []

        def number(at: Iterator[int], hidden: Hidden) -> Value:
            """A hidden number is the same in each grid."""
            if (position := next(at)) == len(numbers):
                numbers.append(stand_in(hidden))
            return numbers[position]

        claims: list[Asserted] = []
        for view in self.program.views(clue):
            with self.within(view):
                names = self._arguments(clue, partial(number, count()))
                with self.apart(owner, owner) as context:
                    context.address += view
                    context.stops_at = context.claims if on_trial else None
                    if rule.is_formula:
                        self.claim(Asserted(True, truth(plain(self.call(rule, notes, names))), "", names, rule))
                    else:
                        names = self.obey(rule, notes, names)
            claims += context.claims
        return claims, names

    def _absent(self, clue: Clue, rule: Rule) -> Iterator[Claim]:
        """The other half of `all-given`: the rule is false wherever it has no clue."""
        notes = self.checked.notes_on(clue)
        for view in self.program.views(clue):
            with self.within(view):
                for place in self.program.unclued(rule, self.grid):
                    with self.apart(clue, clue) as context:
                        context.address += [*view, place]
                        holds = truth(plain(self.call(rule, notes, rule.bind([place], {}))))
                    cells = " ".join(map(str, [place] if isinstance(place, Cell) else sorted(place)))
                    yield Claim(clue, True, negate(holds), f"there is no '{rule.name}' at {cells}")

    def _arguments(self, clue: Clue, stand_in: Numbers) -> Names:
        def value(argument: Argument) -> Value:
            if isinstance(argument, Hidden):
                return stand_in(argument)
            if isinstance(argument, Named):
                marked = argument.name in self.program.marks
                return self.mark(argument.name) if marked else self.look_up(argument.name, own=True)
            if isinstance(argument, Direction):
                return argument.move
            if isinstance(argument, Outside):
                return self.grid.view_from(argument)
            if isinstance(argument, tuple) and not isinstance(argument, Cell):
                return listed([item if type(item) is Cell else value(item) for item in argument])
            return str(argument) if isinstance(argument, str) else argument

        given = {name: value(argument) for name, argument in clue.arguments.items()}
        return given | {name: xs for (rule, name), xs in self._open.arguments.items() if rule is clue.definition}

    def _hidden(self, clue: Clue, number: Hidden, position: int) -> Value:
        high = useful_bound(clue, number, self._trial) if number.high is None else number.high
        if high < number.low:
            raise PuzzleError(f"No number from 0 up is '{number.text}'.")
        check_span(high - number.low)
        value = hidden(range(number.low, high + 1), clue.cells[:1])
        self.made.append(Made(number.text, value, clue))
        self.witnesses.append(Witness((clue, position), lambda reader: reader(value)))
        return value

    def _trial(self, clue: Clue, stand_in: Numbers) -> Sequence[Value]:
        """Everything that the clue's numbers could bear on. Raises Impossible if the clue cannot hold."""
        assert clue.definition
        if not all(rule.runs_once for rule in declarers_under(clue.definition, self.program.own)):
            # The numbers may reach what it declares, which every other clue may read. It can run only once here.
            other = Compiler(self.checked, self._open)
            other._on_trial = clue, stand_in
            claims = [claim for one in (clue, *self.program.clues) for claim in other.claims_of(one)]
            other.finish()
            names = [name for name in (*LAYER_NAMES, *self.checked.found_by_solver) if other.is_shown(name)]
            terms = [term for name in names for term in terms_within(other.shown(other.meaning(name)), other.grid)]
            return [*_tests([*claims, *other.structural_claims()]), *terms]
        kept, made, witnesses = len(self.structure), len(self.made), len(self.witnesses)
        try:
            found = self._run(clue, stand_in, _TRIAL, on_trial=True)[0]
            return _tests([*found, *[one for _, one in self.structure[kept:]]])
        finally:
            self.structure[kept:] = [one for one in self.structure[kept:] if one[0] is not _TRIAL]
            self.made[made:] = [one for one in self.made[made:] if one.owner is not _TRIAL]
            self.witnesses[witnesses:] = [one for one in self.witnesses[witnesses:] if one.address[0] is not _TRIAL]

    def is_shown(self, name: str) -> bool:
        """Whether a rule or the file has given a layer of the solution that name."""
        return name in self.top or self.is_declared(name)

    def lasting_owner(self) -> object:
        return None if self.context.owner is _TRIAL else self.context.owner

    def mark(self, name: str) -> Value:
        return self._open.marks.get(name, self.program.marks[name])

    def clued(self, rule: Rule) -> Value:
        self.reads_clues.add(rule)
        if rule in self._open.clued:
            return self._open.clued[rule]
        if (Clue, rule) not in self.worked_out:
            clues = self.program.clues_of(rule)
            self.reads_clues.update(clue.definition for clue in clues if clue.definition)
            firsts = [next(iter(self._arguments(clue, lambda _: None).values())) for clue in clues]
            self.worked_out[Clue, rule] = listed(dict.fromkeys(firsts))
        return self.worked_out[Clue, rule]

    def in_words(self, value: Value) -> str:
        """A local value as a claim's words show it. An unknown list goes by its shared name."""
        named = (name for names in (self.declared, self.defaults, self.top) for name in names if names[name] is value)
        return next(named, "some cells") if isinstance(value, Items) else in_words(value)

    def beside(self, claim: Claim, node: ast.expr) -> Value:
        """The value of a part of the `assert` that made a claim."""
        assert isinstance(claim, AssertedClaim)
        rule, notes = claim.asserted.rule, claim.asserted.notes
        assert rule and notes
        if node in notes.addressed:
            return None
        with self.apart(None, None):
            return plain(
                Expressions(self, notes, rule.source, rule.family is None).compile(node)(dict(claim.asserted.names))
            )


def _tests(claims: Sequence[Asserted | Claim]) -> list[Test]:
    return [test for one in claims if one.test is not True for test in (one.guard, one.test)]
