"""Running one puzzle's clues through the interpreter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from gridwright import catalogue, limits
from gridwright.compile.answer import find_layers
from gridwright.compile.interpreter import Asserted, Impossible, Interpreter, Made
from gridwright.compile.statements import SLOT
from gridwright.compile.values.unknowns import hidden
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells, Outside
from gridwright.grid.cells import Cell
from gridwright.ir.logic import negate
from gridwright.ir.nodes import Huge, Value, beneath, check_span, kind_of
from gridwright.ir.scalars import equals
from gridwright.ir.work import TooMuch
from gridwright.language.clue import Argument, Clue, Hidden, Named, Size
from gridwright.language.rule import Rule
from gridwright.language.scope import Setting
from gridwright.puzzle.claim import Claim, plain_claim
from gridwright.puzzle.document import Document
from gridwright.puzzle.entries import Definitions, places_of, shared_by
from gridwright.puzzle.wording import in_words


class Reading:
    """The interpreter, with one puzzle's clues. A clue that declares a shared name runs as soon as that is needed."""

    _on_trial: Clue | None = None

    def __init__(self, document: Document, own: Definitions, clues: Sequence[Clue]) -> None:
        self.grid, self._document, self._own, self._clues = document.grid, document, own, clues
        self.reads_clues: set[Rule] = set()  # rules whose clues other claims depend on, so deleting is not switching
        self.silent: set[Clue] = set()  # clues that claim nothing which could be false
        self._claims: dict[Clue, list[Claim]] = {}
        self._structure: list[Claim] = []
        regions: dict[str, list[Cell]] = {}
        for cell in sorted(document.regions):
            regions.setdefault(document.regions[cell], []).append(cell)
        declared = {rule: shared_by(rule, own) for rule in {clue.definition for clue in clues} if rule}
        declarers: dict[str, list[Callable[[], object]]] = {}
        for clue in clues:
            for name in declared[clue.definition] if clue.definition and not clue.absent else ():
                declarers.setdefault(name, []).append(partial(self.claims_of, clue))
        outlines = [tuple(cells) for cells in regions.values()]
        self.run = Interpreter(
            Setting(
                self.grid, document.digits, outlines, document.marks, own,
                catalogue.find, catalogue.names, catalogue.declarers, declarers, self._clued,
            )
        )  # fmt: skip

    def structure(self) -> Sequence[Claim]:
        """The structural claims so far. Reading more clues may add to them."""
        for owner, asserted in self.run.structure[len(self._structure) :]:
            self._structure.append(Claim(owner if isinstance(owner, Clue) else None, asserted))
        return self._structure

    def claims_of(self, clue: Clue) -> list[Claim]:
        """What a clue claims, leaving out what is true anyway. It need not be one of the puzzle's own."""
        if clue not in self._claims:
            self._claims[clue] = []
            try:
                self._claims[clue] = [claim for claim in self._read(clue) if claim.test is not True]
            except PuzzleError as error:
                if error.place.line is None and clue.definition:
                    error.cause = error.cause.replace("This needs", f"'{clue.rule}' needs")
                raise error.at(clue.place) from None
        return self._claims[clue]

    def _read(self, clue: Clue) -> list[Claim]:
        rule = clue.definition
        if rule is None:
            cell, digit = clue.cells[0], clue.arguments["digit"]
            return [plain_claim(clue, equals(self.run.scope.layer("digit")[cell], digit), f"{cell} is a given {digit}")]
        if clue.absent:
            taken = {frozenset(other.cells) for other in self._clues if other.definition is rule}
            self.reads_clues.add(rule)
            found = []
            for place in places_of(rule.parameters[0].type.kind, self.grid):
                if frozenset(cells := (place,) if isinstance(place, Cell) else place) not in taken:
                    words = f"there is no '{rule.name}' at {in_words(tuple(sorted(cells)))}"
                    found.append(plain_claim(clue, negate(self.run.holds(rule, [place])), words))
            return list({claim.test: claim for claim in found}.values())
        values = self.values(clue, partial(self._hidden, clue))
        asserted, names = self.run.clue(rule, values, clue, on_trial=clue is self._on_trial)
        clue.shown.update({name: in_words(names[name]) for name in SLOT.findall(rule.text) if name in names})
        if all(one.test is True for one in asserted):
            self.silent.add(clue)
        return [Claim(clue, one) for one in asserted]

    def values(self, clue: Clue, number: Callable[[Hidden], Value]) -> dict[str, Value]:
        """The clue's arguments as the interpreter takes them. `number` stands in for a hidden one."""

        def value(argument: Argument) -> Value:
            if type(argument) is tuple:
                return tuple([item if type(item) is Cell else value(item) for item in argument])
            if isinstance(argument, Outside):
                return self.grid.ray(*argument)
            if isinstance(argument, Named):
                marked = argument.name in self.run.setting.marks
                return argument.cells if marked else self.run.scope.look_up(argument.name, own=True)
            if isinstance(argument, Hidden):
                return number(argument)
            return (
                tuple(argument)
                if isinstance(argument, Size)
                else str(argument)
                if isinstance(argument, str)
                else argument
            )

        return {name: value(argument) for name, argument in clue.arguments.items()}

    def _hidden(self, clue: Clue, number: Hidden) -> Value:
        high = self._useful_bound(clue, number) if number.high is None else number.high
        if high < number.low:
            raise PuzzleError(f"No number from 0 up is '{number.text}'.")
        check_span(high - number.low)
        value = hidden(range(number.low, high + 1), clue.cells[:1])
        self.run.made.append(Made(number.text, value, clue))
        return value

    def _useful_bound(self, clue: Clue, number: Hidden) -> int:
        """A value past which the number adds nothing: it is then impossible, or the claims only repeat themselves."""
        room = 16
        while room <= limits.VALUES:
            huge = Huge(number.low + room)

            def stand_in(other: Hidden, huge: Huge = huge) -> Value:
                if other is number or other.high is None:
                    return huge if other is number else Huge(other.low)
                check_span(other.high - other.low)
                return hidden(range(other.low, max(other.high, other.low) + 1))

            try:
                if huge not in beneath(self._trial(clue, stand_in)):
                    # Twice round, so that a value which has endless equals is never shown as determined.
                    check_span(room + 2 * huge.period)
                    return huge.low + 2 * huge.period - 1
            except Impossible:
                return huge.low
            except TooMuch:
                break
            room *= 2
        cause = f"'{clue.rule}' does not show how large the hidden number '{number.text}' can be."
        raise PuzzleError(cause, clue.place, "Give it a range, such as '1-45' or '<46'.")

    def _trial(self, clue: Clue, number: Callable[[Hidden], Value]) -> list[Value]:
        """Everything that the clue's numbers could bear on. Raises Impossible if the clue cannot hold."""
        rule = clue.definition
        assert rule
        if shared_by(rule, self._own):
            # It can run only once in an interpreter, and every other clue may read what it declares.
            clues = self._clues if clue in self._clues else [*self._clues, clue]
            return _Trial(self._document, self._own, clues).of(clue, number)
        kept, made = len(self.run.structure), len(self.run.made)
        try:
            found = self.run.clue(rule, self.values(clue, number), rule, on_trial=True)[0]
            return _tests([*found, *[one for _, one in self.run.structure[kept:]]])
        finally:
            self.run.structure[kept:] = [one for one in self.run.structure[kept:] if one[0] is not rule]
            self.run.made[made:] = [one for one in self.run.made[made:] if one.owner is not rule]

    def _clued(self, rule: Rule) -> Value:
        if kind_of(rule) != "rule" or not isinstance(rule, Rule):
            raise PuzzleError("'clued' needs a rule that the puzzle could list.")
        self.reads_clues.add(rule)
        clues = [clue for clue in self._clues if clue.definition is rule and not clue.absent and clue.arguments]
        firsts: list[Cell | Cells] = [next(iter(self.values(c, lambda _: None).values())) for c in clues]
        return tuple(dict.fromkeys(firsts))


class _Trial(Reading):
    """A second reading of the whole puzzle, with stand-ins for its hidden numbers."""

    def of(self, clue: Clue, number: Callable[[Hidden], Value]) -> list[Value]:
        self._on_trial, self._number = clue, number
        claims = [claim for one in (clue, *self._clues) for claim in self.claims_of(one)]
        for name in self._own:
            self.run.scope.look_up(name, own=True)
        terms = [term for layer in find_layers(self.run, self._document).values() for term in layer.terms]
        return [*_tests([claim.asserted for claim in (*claims, *self.structure())]), *terms]

    def _hidden(self, clue: Clue, number: Hidden) -> Value:
        return self._number(number)


def _tests(asserted: Sequence[Asserted]) -> list[Value]:
    return [test for one in asserted if one.test is not True for test in (one.guard, one.test)]
