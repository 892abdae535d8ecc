"""Compiling a rule once for each shape of clue, and stamping it on every clue of that shape, in any puzzle.

A stamp is a clue's claims in the form that the kernel takes. The claims themselves are compiled only if some question
asks for them. Stamps are made by a compiler of their own, so a model is the same whether or not they were at hand.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from gridwright.budget import Budget
from gridwright.compile.compiler import Compiler
from gridwright.compile.values.partitions import Listed
from gridwright.compile.values.value import Value
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.ir.bitsets import BLANK, Unsupported
from gridwright.ir.flat import Fragment, flatten
from gridwright.ir.nodes import Var
from gridwright.language import catalogue
from gridwright.language.clue import Argument, Clue, Hidden, Named
from gridwright.language.notes import Notes
from gridwright.language.rule import Rule
from gridwright.language.words import NAMES, WORDS
from gridwright.meter import metered
from gridwright.puzzle.claim import Claim, Stamped
from gridwright.shortcuts import OFF, Shortcut

# Names through which a rule can learn nothing of its cells but their digits, and which of them are the same cell.
_PLACELESS = {
    *("digit", "value", "digits", "blank", "len", "sum", "product", "abs", "all", "any", "range", "zip", "enumerate"),
    *("reversed", "set", "list", "ring", "index", "distinct", "same", "consecutive", "steps", "pairs", "accepts"),
    *("min", "max", "sorted"),
}
_ORDERING = frozenset(("min", "max", "sorted"))  # but these, and comparisons, can put cells in reading order
_BY_ALL_CLUES = "printed_digits"  # a name whose value any clue can change
_MOST_BYTES = 4_000_000  # stamped on one puzzle, which bounds the wait if its claims are asked for
_KEPT_BYTES = 16_000_000


class _Stamp(NamedTuple):
    fragment: Fragment
    cells: Sequence[int]  # of its inputs: positions among the clue's cells, or among the grid's
    shown: Mapping[str, str]
    silent: bool


class _Foundation(NamedTuple):
    """The clues that declare names, such as `sudoku`, where all of those names are known before solving."""

    declared: Mapping[str, Value]
    stamps: Sequence[_Stamp]


Kept = TypeVar("Kept", _Stamp, _Foundation)


class _Store:
    """The stamps of this process, with None for what cannot be stamped. When it is full, it starts again."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._bytes = 0

    def get(self, key: Hashable, make: Callable[[], Kept | None]) -> Kept | None:
        found: Kept | None = self._kept.get(key)
        if found is None and key not in self._kept:
            if self._bytes > _KEPT_BYTES:
                self._kept, self._bytes = {}, 0
            found = self._kept[key] = make()
            stamps = found.stamps if isinstance(found, _Foundation) else [found] if found else []
            self._bytes += 4000 + sum([len(stamp.fragment.code) for stamp in stamps])
        return found


_store = _Store()


class Stamper:
    """Stamps the clues of a puzzle whose only shared unknowns are its digits."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler, self._program, checked = compiler, compiler.program, compiler.checked
        self._applies = Shortcut.STAMPS not in OFF and not checked.found_by_solver and "digit" not in checked.declared
        self._declarers = list(dict.fromkeys([clue for clues in self._program.declarers.values() for clue in clues]))
        self._applies &= not any(_is_hidden(tuple(clue.arguments.values())) for clue in self._declarers)
        # A shared name hides what its value was worked out from, so every rule is taken to read that too.
        shared = [*map(checked.notes_on, self._declarers), *checked.assignments.values()]
        self._read_by_all = {name for notes in shared for name in notes.reads}
        self._applies &= _BY_ALL_CLUES not in self._read_by_all
        self._setting_of = cache(self._setting)
        self._bytes = 0
        self._declarers_stamps = self._lay_foundation() if self._applies and self._declarers else {}

    def _lay_foundation(self) -> Mapping[Clue, _Stamp]:
        compiler, checked = self._compiler, self._compiler.checked
        if any(checked.notes_on(clue).needs_witness for clue in self._declarers):
            return {}
        foundation = _store.get(self._whole_puzzle(self._read_by_all, None), self._make_foundation)
        if not foundation:
            return {}
        compiler.foresee(foundation.declared)
        compiler.shared("digit")
        return dict(zip(self._declarers, foundation.stamps, strict=True))

    def _make_foundation(self) -> _Foundation | None:
        maker, types = self._maker, self._compiler.checked.declared
        for clue in self._declarers:
            maker.claims_of(clue)
        declared = {name: value for name, value in maker.declared.items() if name in self._program.declarers}
        known = (type(v) in (tuple, int) or (isinstance(v, Listed) and v.fixed) for v in declared.values())
        if "digit" not in maker.defaults or not all(known) or any(types[name].anything for name in declared):
            return None
        if len(_digits_of(maker)) < len(maker.grid.cells):
            return None
        stamps = [stamp for clue in self._declarers if (stamp := self._make(clue, maker.grid.cells, False))]
        return _Foundation(declared, stamps) if len(stamps) == len(self._declarers) else None

    def stamp(self, clue: Clue) -> Stamped | None:
        """None if the clue must be compiled now."""
        compiler = self._compiler
        if not self._applies or "digit" not in compiler.defaults or self._bytes > _MOST_BYTES or not self._digits:
            return None
        if clue in self._declarers:
            return self._placed(self._declarers_stamps.get(clue), clue, compiler.grid.cells)
        notes = compiler.checked.notes_on(clue) if clue.definition else None
        if notes and (notes.needs_witness or _BY_ALL_CLUES in notes.reads):
            return None
        arguments = tuple(clue.arguments.values())
        if _is_hidden(arguments):
            return None
        placeless, setting = self._setting_of(clue.definition, notes, clue.absent)
        positions = {cell: position for position, cell in enumerate(clue.cells)} if placeless else None
        cells = clue.cells if placeless else compiler.grid.cells
        if placeless and not all(map(self._digits.__contains__, cells)):
            return None
        domains = tuple([self._digits[cell].domain for cell in cells]) if placeless else None
        key = setting, clue.grids, domains, tuple(clue.arguments), self._shape(arguments, positions)
        return self._placed(_store.get(key, partial(self._make, clue, cells, placeless)), clue, cells)

    def _placed(self, stamp: _Stamp | None, clue: Clue, cells: Sequence[Cell]) -> Stamped | None:
        if not stamp:
            return None
        self._bytes += len(stamp.fragment.code)
        clue.shown.update(stamp.shown)
        if stamp.silent:
            self._compiler.silent.add(clue)
        unknowns = [self._digits[cells[position]] for position in stamp.cells]
        return Stamped(clue, stamp.fragment, unknowns, partial(_compile_now, self._compiler, clue))

    @cached_property
    def _digits(self) -> Mapping[Cell, Var]:
        return _digits_of(self._compiler)

    @cached_property
    def _maker(self) -> Compiler:
        return Compiler(self._compiler.checked)

    @cached_property
    def _makers_digits(self) -> Mapping[Cell, Var]:
        return _digits_of(self._maker)

    def _make(self, clue: Clue, cells: Sequence[Cell], placeless: bool) -> _Stamp | None:
        digits, claims = self._makers_digits, self._maker.claims_of(clue)
        try:
            fragment, inputs = flatten([(claim.guard, claim.test) for claim in claims])
        except Unsupported:
            return None
        positions: dict[object, int] = {digits[cell]: at for at, cell in enumerate(cells) if cell in digits}
        names_cells = placeless and any(str(cell) in text for text in clue.shown.values() for cell in cells)
        if names_cells or not all(unknown in positions for unknown in inputs):
            return None
        silent = clue in self._maker.silent
        return _Stamp(fragment, [positions[unknown] for unknown in inputs], dict(clue.shown), silent)

    def _shape(self, argument: Argument, positions: Mapping[Cell, int] | None) -> Hashable:
        """The argument with each cell replaced by its position, if there are `positions`."""
        if type(argument) is Cell:
            return positions[argument] if positions else (Cell, argument)
        if type(argument) is Outside and positions is not None:
            argument = self._compiler.grid.view_from(argument)
        if type(argument) is tuple:
            return tuple([self._shape(item, positions) for item in argument])
        return argument.__class__.__name__, argument

    def _setting(self, rule: Rule | None, notes: Notes | None, absent: bool) -> tuple[bool, Hashable]:
        """Whether the rule is placeless, and everything but its clue that its claims can depend on."""
        if not rule or not notes:
            return True, frozenset(OFF)
        if not absent and not self._program.grid.subgrids and self._is_placeless(notes):
            return True, (rule, frozenset(_callees(notes).values()), self._compiler.shared("digits"), frozenset(OFF))
        return False, (rule, absent, self._whole_puzzle(notes.reads | self._read_by_all, rule if absent else None))

    def _whole_puzzle(self, reads: Collection[str], all_given: Rule | None) -> Hashable:
        """All of the puzzle but those clues which no rule looks at."""
        program = self._program
        asked = {*(reads if "clued" in reads else ()), *([all_given.tree.name] if all_given else ())}
        clued = [
            clue
            for clue in (program.clues if asked else ())
            if clue.definition and any(r.tree.name in asked for r in (clue.definition, *clue.definition.made_from))
        ]
        self._compiler.reads_clues.update([clue.definition for clue in clued if clue.definition])
        # That a rule has no clue at all is read too.
        named = (program.own.get(name) or catalogue.find(name) for name in asked if name not in (*NAMES, *WORDS))
        self._compiler.reads_clues.update(
            [r for r in named if isinstance(r, Rule) and r.parameters and not r.is_formula]
        )
        clues = [
            (clue.definition, clue.absent, clue.grids, self._shape(tuple(clue.arguments.items()), None))
            for clue in (*self._declarers, *clued)
        ]
        board = program.grid, program.digits, program.outlines, tuple(program.outer_digits.items())
        return _Setting((board, frozenset(OFF), *program.marks.items(), *program.own.values(), *clues))

    def _is_placeless(self, notes: Notes) -> bool:
        program = self._program
        callees = _callees(notes)
        called = {rule.name.replace("-", "_") for rule in callees.values()} - NAMES.keys() - WORDS.keys()
        values = [name for name, found in program.own.items() if not isinstance(found, Rule) or name == "value"]
        redefined = not notes.reads.isdisjoint([*values, *program.mark_names, *program.declarers])
        return notes.reads <= _PLACELESS | called and not redefined and not any(map(_orders_cells, (notes, *callees)))


class _Setting(tuple[Hashable, ...]):
    """A long key that is hashed only once."""

    @cached_property
    def _hash(self) -> int:
        return tuple.__hash__(self)

    def __hash__(self) -> int:
        return self._hash


def _digits_of(compiler: Compiler) -> Mapping[Cell, Var]:
    layer = compiler.layer("digit")
    return {cell: var for cell in compiler.grid.cells if type(var := layer.at(cell)) is Var and var.span <= BLANK}


def _is_hidden(argument: Argument) -> bool:
    return isinstance(argument, Hidden | Named) or (type(argument) is tuple and any(map(_is_hidden, argument)))


@lru_cache(maxsize=256)
def _callees(notes: Notes) -> dict[Notes, Rule]:
    """Every definition that is called, at any depth."""
    found: dict[Notes, Rule] = {}
    queue = [notes]
    for caller in queue:
        for (_, rule), inner in caller.callees.items():
            if inner not in found:
                found[inner] = rule
                queue.append(inner)
    return found


@lru_cache(maxsize=256)
def _orders_cells(notes: Notes) -> bool:
    for node in notes.types:
        if isinstance(node, ast.Compare) and any(
            isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for op in node.ops
        ):
            operands = [node.left, *node.comparators]
        elif isinstance(node, ast.Call) and not _ORDERING.isdisjoint(notes.types[node.func].functions):
            operands = node.args
        else:
            continue
        if any(notes.types[operand].contains("cell") for operand in operands):
            return True
    return False


def _compile_now(compiler: Compiler, clue: Clue) -> Sequence[Claim]:
    with metered(Budget(), limited=False):
        return compiler.claims_of(clue)
