"""Everything that a solver could make a note about, each with the options that it has.

Every option of every slot is one bit. A set of options, such as those still alive, is a plain integer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell, parse_cell
from gridwright.ir.logic import agree, defined, negate
from gridwright.ir.nodes import Node, Scalar, Term, Test, TruthTable, Var, bounds, is_wide
from gridwright.ir.scalars import equals, options
from gridwright.puzzle.document import SIDES, Fact
from gridwright.puzzle.layers import EMPTY, Layer, Parts, Role, Shading, Sizes, Values, token_of
from gridwright.puzzle.lines import Line
from gridwright.puzzle.listing import Listing
from gridwright.puzzle.model import Model
from gridwright.questions.explain.equal_sums import EqualSums, equal_sums

Options: TypeAlias = int
Unknowns: TypeAlias = int
"""A set of the solver's own unknowns, a bit for each."""

COMMON_SUM = "common sum"  # what facts call the value that the equal sums of a clue have


def members(bits: int) -> Iterator[int]:
    """The position of each set bit.

    >>> list(members(0b1010))
    [1, 3]
    """
    while bits:
        low = bits & -bits
        yield low.bit_length() - 1
        bits ^= low


def union(sets: Iterable[int]) -> int:
    found = 0
    for one in sets:
        found |= one
    return found


class Kind(Enum):
    """A VALUE has an option for each token. The others have two: yes, then no."""

    VALUE = auto()
    BOND = auto()  # two cells are in one part
    LINK = auto()  # a path joins two cells
    ABSENT = auto()  # a cell is in no part, or off the path
    PLACEMENT = auto()  # these cells are a part
    SIDE = auto()  # the outline of a shading runs between two cells


@dataclass(eq=False)
class Slot:
    """Exactly one of a slot's `tests` holds. `names` are the cells and tokens by which facts refer to it."""

    layer: str
    role: Role
    kind: Kind
    cells: Cells
    tokens: tuple[str, ...]
    tests: tuple[Test, ...]
    first: int
    unknowns: Unknowns
    public: bool  # it is in a layer of the solution
    answer: bool
    term: Term = None
    names: list[tuple[Cell, str]] = field(default_factory=list)
    values: tuple[Scalar, ...] = ()  # for each option, the value of `term`
    derived: bool = True  # its tests are worked out from other unknowns

    def __post_init__(self) -> None:
        self.mask: Options = ((1 << len(self.tests)) - 1) << self.first
        self.numbers = range(self.first, self.first + len(self.tests))

    def is_open(self, alive: Options) -> bool:
        return (alive & self.mask).bit_count() > 1

    def option(self, token: str) -> Options:
        return 1 << (self.first + self.tokens.index(token)) if token in self.tokens else 0

    def tokens_in(self, some: Options) -> list[str]:
        return [self.tokens[at] for at in members((some & self.mask) >> self.first)]

    def facts(self, some: Options, holds: bool) -> Iterator[Fact]:
        """That each of these options holds, or that it does not."""
        for token in self.tokens_in(some):
            for cell, name in self.names:
                if self.kind is Kind.VALUE:
                    yield Fact(self.layer, cell, token, holds)
                else:
                    yield Fact(self.layer, cell, name, holds == (token == "yes"))


class Reading(NamedTuple):
    """A node that one slot decides, with its value for each of the slot's options."""

    slot: Slot
    values: tuple[Scalar, ...]


def _check_count(candidates: int) -> None:
    if candidates > limits.EXPLAINED:
        cause = f"This puzzle has more than {limits.EXPLAINED:,} candidates, the most that can be explained."
        raise PuzzleError(cause, suggestion="'gridwright solve' has no such limit.")


def drawn_as(model: Model, layer: str) -> str:
    """The kind of drawing that a rule asks for a layer, such as "star", or nothing."""
    drawings = (drawing for clue in model.clues if clue.definition for drawing in clue.definition.drawings)
    return next((drawing.kind for drawing in drawings if drawing.options.get("layer") == layer), "")


def _own_unknown(slot: Slot) -> tuple[Var, tuple[Scalar, ...]] | None:
    """The unknown that has one value for each of the slot's options, and those values."""
    tests = [test for test in slot.tests if type(test) is TruthTable and test.outputs.count(True) == 1]
    operands = {test.operands for test in tests}
    if len(tests) < len(slot.tests) or len(operands) > 1:
        return None
    unknown, *others = operands.pop()
    if others or not isinstance(unknown, Var) or len(unknown.domain) != len(tests):
        return None
    return unknown, tuple(unknown.domain[test.outputs.index(True)] for test in tests)


class Slots:
    """The slots of a puzzle: its layers, the hidden values that its rules make, and what else people take notes on."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.ticks = 0  # a count of the heavier work done on them, in the unit of `Budget.spend`
        self.all: list[Slot] = []
        self.of_option: list[Slot] = []
        self.constant: list[Fact] = []  # cells that can have only one token
        self.layers: dict[str, Layer] = dict(model.layers)
        self.variables: list[Var] = []
        self._unknowns: dict[Node, Unknowns] = {}
        self._made: dict[object, Slot] = {}
        unknowns = {term for layer in model.layers.values() for term in layer.terms if isinstance(term, Var)}
        _check_count(sum(unknown.span for unknown in unknowns))  # before a test is made for each
        for layer in model.layers.values():
            self._add_layer(layer, public=True)
        shown = union(slot.unknowns for slot in self.all)
        for unknown in model.unknowns:
            if self.unknowns_of(unknown.layer.terms) & ~shown:
                hidden = self._labelled(unknown.layer)
                self.layers[hidden.name] = hidden
                self._add_layer(hidden, public=False)
        self.readings: dict[Node, Reading] = {}
        self._add_sides()
        # Under fog, the claims of one clue may come to light one by one.
        whole = (sums for sums in equal_sums(model.claims) if model.document.fog is None or len(sums.claims) == 1)
        self.common_sums = [(sums, self._add_common_sum(sums)) for sums in whole]
        self._read_nodes()
        self._lows = union(1 << slot.first for slot in self.all)
        self._tops = union(1 << slot.numbers[-1] for slot in self.all)
        self.everything: Options = (1 << len(self.of_option)) - 1
        self._rest = self.everything & ~self._tops
        self.lines = {frozenset(line) for line in (*model.grid.rows, *model.grid.columns)}
        self.placed = union(slot.option("no") for slot in self.all if slot.kind is Kind.PLACEMENT)
        self.yes_or_no = union(slot.mask for slot in self.all if len(slot.tokens) == 2)
        self.answers: Options = union(slot.mask for slot in self.all if slot.answer)
        self._by_first: dict[int, list[Slot]] = {}
        for slot in self.all:
            self._by_first.setdefault(next(members(slot.unknowns), -1), []).append(slot)
        self._named = {(slot.layer, *name): slot for slot in self.all for name in slot.names}

    def unknowns_of(self, values: Iterable[Term]) -> Unknowns:
        """The unknowns that the values are made of."""
        found = 0
        for node in values:
            if isinstance(node, Node):
                if node not in self._unknowns:
                    if isinstance(node, Var):
                        self._unknowns[node] = 1 << len(self.variables)
                        self.variables.append(node)
                    else:
                        self._unknowns[node] = self.unknowns_of(node.operands)
                found |= self._unknowns[node]
        return found

    def within(self, unknowns: Unknowns) -> list[Slot]:
        """The slots that depend on these unknowns alone."""
        found = (slot for one in members(unknowns) for slot in self._by_first.get(one, ()))
        return [slot for slot in found if not slot.unknowns & ~unknowns]

    def touched(self, some: Options) -> Iterator[Slot]:
        """Each slot that has one of the options."""
        while some:
            slot = self.of_option[(some & -some).bit_length() - 1]
            yield slot
            some &= ~slot.mask

    def whole(self, some: Options) -> Options:
        """Every option of the slots that have one of these."""
        return union(slot.mask for slot in self.touched(some))

    def cells(self, some: Options) -> Cells:
        return tuple(sorted({cell for slot in self.touched(some) for cell in slot.cells}))

    def emptied(self, alive: Options) -> Options:
        """The last option of each slot that has none left. A carry runs through each slot's bits, in one addition."""
        return self._tops & ~((alive & self._rest) + self._rest | alive)

    def decided(self, alive: Options) -> Options:
        """The last option of each slot that has just one left. No slot may be empty."""
        return self.emptied(alive & (alive - self._lows))

    def against(self, fact: Fact) -> Options:
        """The options that a fact rules out."""
        if slot := self._named.get((fact.layer, fact.cell, "")):
            option = slot.option(fact.token)
        elif slot := self._named.get((fact.layer, fact.cell, fact.token)):
            option = slot.option("yes")
        else:
            return 0
        return slot.mask & ~option if fact.holds else option

    def _read_nodes(self) -> None:
        """Note the nodes that can be read off a slot. An unknown goes to the first slot that tells all its values."""
        ordered = sorted(self.all, key=lambda slot: (slot.kind is not Kind.PLACEMENT, slot.kind is Kind.BOND))
        for slot in ordered:
            if (own := _own_unknown(slot)) and own[0] not in self.readings:
                self.readings[own[0]], slot.derived = Reading(slot, own[1]), False
            if isinstance(slot.term, Node) and not slot.values:
                known = {token_of(value): value for value in slot.term.domain}
                slot.values = tuple(known.get(token) for token in slot.tokens)
        for slot in (slot for slot in ordered if slot.derived):
            for test in slot.tests:
                if isinstance(test, Node) and not (type(test) is TruthTable and self._is_read(test.operands)):
                    self.readings.setdefault(test, Reading(slot, tuple(test is one for one in slot.tests)))
            if isinstance(slot.term, Node):
                self.readings.setdefault(slot.term, Reading(slot, slot.values))

    def _is_read(self, nodes: tuple[Node, ...]) -> bool:
        return len(nodes) == 1 and nodes[0] in self.readings

    def _add_sides(self) -> None:
        """Where a shading is drawn as its outline, people note the sides that the line takes."""
        layer = self.model.main(Role.SHADE)
        if isinstance(layer, Shading) and drawn_as(self.model, layer.name) == "outline":
            for one, other in self.model.grid.edges:
                alike = agree(layer.mask.get(one, False), layer.mask.get(other, False))
                tokens = {"yes": negate(alike), "no": alike}
                if slot := self._add(Listing(SIDES, layer.grid, None), Kind.SIDE, (one, other), tokens, public=False):
                    slot.names.append((one, str(other)))

    def _add_common_sum(self, sums: EqualSums) -> Term:
        """What several sums all come to: the lone cell among them, or else a new unknown with a slot of its own."""
        if lone := [total for total in sums.totals if not is_wide(total)]:
            return lone[0]
        lows, highs = zip(*map(bounds, sums.totals), strict=True)
        values = range(max(lows), max(min(highs), max(lows) + 1) + 1)
        term, tests = Var(values), {str(value): equals(sums.totals[0], value) for value in values}
        layer = self._labelled(Listing(COMMON_SUM, self.model.grid, None))
        self.layers[layer.name] = layer
        slot = self._add(layer, Kind.VALUE, sums.clue.cells, tests, False, term)
        if not slot:
            return sums.totals[0]
        slot.values, slot.derived = tuple(map(int, slot.tokens)), False
        slot.names.append((slot.cells[0], ""))
        self.readings[term] = Reading(slot, slot.values)
        return term

    def _labelled(self, hidden: Layer) -> Layer:
        """The layer under a name that can be read, and that no other has."""
        name = hidden.name
        label = base = name.replace("_", " ") if name[:1].isalpha() else "hidden value" if not name else "number"
        count = 1
        while label in self.layers:
            count += 1
            label = f"{base} #{count}"
        found = copy(hidden)
        found.name = label
        return found

    def _add_layer(self, layer: Layer, public: bool) -> None:
        if isinstance(layer, Listing):
            for term in layer.terms:
                choices: Sequence[tuple[Test, Scalar]] = options(term)
                tokens = {token_of(value): test for test, value in choices}
                tokens[EMPTY] = negate(defined(term))
                cells = getattr(term, "cells", ())
                if slot := self._add(layer, Kind.VALUE, cells, tokens, public, term):
                    slot.names += [(cell, "") for cell in cells[:1]]
        elif isinstance(layer, Sizes) and layer.parts.placements is None:
            return  # a part that may lie anywhere has too many sizes to keep notes on
        elif isinstance(layer, Values) and layer.name not in self.model.entered and any(map(is_wide, layer.terms)):
            return  # likewise when such a size is read as a digit
        elif layer.exclusive:
            for cell in layer.places:
                atoms = layer.tokens(cell)
                value = layer.values.get(cell) if isinstance(layer, Values) else None
                if slot := self._add(layer, Kind.VALUE, (cell,), atoms, public, value):
                    slot.names.append((cell, ""))
                    slot.cells = tuple(dict.fromkeys((*slot.cells, cell)))
                elif public:
                    self.constant += [
                        Fact(layer.name, cell, token) for token, test in atoms.items() if test is not False
                    ]
        else:
            self._add_shapes(layer, public)

    def _add_shapes(self, layer: Layer, public: bool) -> None:
        def add(kind: Kind, cells: Cells, test: Test, token: str, public: bool) -> None:
            if slot := self._add(layer, kind, cells, {"yes": test, "no": negate(test)}, public):
                slot.names.append((cells[0], token))

        for cell, atoms in layer.atoms.items():
            for token, test in atoms.items():
                if token == EMPTY:
                    add(Kind.ABSENT, (cell,), test, token, public)
                elif isinstance(layer, Line):
                    add(Kind.LINK, (cell, *layer.ends(cell, token)), test, token, public)
                elif other := parse_cell(token):
                    add(Kind.BOND, (cell, other), test, token, public)
        for test, part in (layer.placements or ()) if isinstance(layer, Parts) else ():
            add(Kind.PLACEMENT, part, test, "".join(f"+{cell}" for cell in part), False)

    def _add(
        self, layer: Layer, kind: Kind, cells: Cells, tokens: Mapping[str, Test], public: bool, term: Term = None
    ) -> Slot | None:
        """The slot with these tests, which cells that share a value also share. Nothing if there is no choice."""
        tokens = {token: test for token, test in tokens.items() if test is not False}
        tests = tuple(tokens.values())
        if len(tests) < 2:
            return None
        key = layer.name, kind, tests, frozenset(() if kind is Kind.VALUE else cells)
        if key in self._made:
            return self._made[key]
        answer = public and layer.name in self.model.entered
        first, unknowns = len(self.of_option), self.unknowns_of(tests)
        slot = Slot(layer.name, layer.role, kind, cells, tuple(tokens), tests, first, unknowns, public, answer, term)
        _check_count(first)
        self._made[key] = slot
        self.all.append(slot)
        self.of_option += [slot] * len(tests)
        return slot
