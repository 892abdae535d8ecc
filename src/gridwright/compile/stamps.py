"""Compiling a rule once for each shape of clue, and stamping it on every clue of that shape, in any puzzle.

A stamp is a clue's claims in the form that the kernel takes. The claims themselves are compiled only if some question
asks for them. Stamps are made by a compiler of their own, so a model is the same whether or not they were at hand.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.compile.compiler import Compiler
from gridwright.grid.board import Outside
from gridwright.grid.cells import Cell
from gridwright.ir.bitsets import BLANK, Unsupported
from gridwright.ir.flat import Fragment, flatten
from gridwright.ir.nodes import Var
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
_MOST_BYTES = 4_000_000  # stamped on one puzzle, which bounds the wait if its claims are asked for
_KEPT_BYTES = 16_000_000


class _Stamp(NamedTuple):
    fragment: Fragment
    cells: Sequence[int]  # of its inputs: positions among the clue's cells, or among the grid's
    shown: Mapping[str, str]
    silent: bool


class _Store:
    """The stamps of this process, with None for what cannot be stamped. When it is full, it starts again."""

    def __init__(self) -> None:
        self.stamps: dict[Hashable, _Stamp | None] = {}
        self._bytes = 0

    def keep(self, key: Hashable, stamp: _Stamp | None) -> None:
        if self._bytes > _KEPT_BYTES:
            self.stamps, self._bytes = {}, 0
        self.stamps[key] = stamp
        self._bytes += 4000 + (len(stamp.fragment.code) if stamp else 0)


_store = _Store()


class Stamper:
    """Stamps the clues of a puzzle whose only shared unknowns are its digits."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler, self._program, checked = compiler, compiler.program, compiler.checked
        self._applies = Shortcut.STAMPS not in OFF and not checked.found_by_solver and "digit" not in checked.declared
        self._declarers = [clue for clues in self._program.declarers.values() for clue in clues]
        self._applies &= not any(_is_hidden(tuple(clue.arguments.values())) for clue in self._declarers)
        self._setting_of = cache(self._setting)
        self._bytes = 0

    def stamp(self, clue: Clue) -> Stamped | None:
        """None if the clue must be compiled now."""
        compiler = self._compiler
        if not self._applies or "digit" not in compiler.defaults or self._bytes > _MOST_BYTES or not self._digits:
            return None
        notes = compiler.checked.notes_on(clue) if clue.definition else None
        if (notes and notes.needs_witness) or clue in self._declarers or _is_hidden(tuple(clue.arguments.values())):
            return None
        placeless, setting = self._setting_of(clue.definition, notes, clue.absent)
        positions = {cell: position for position, cell in enumerate(clue.cells)} if placeless else None
        cells = clue.cells if placeless else compiler.grid.cells
        if placeless and not all(map(self._digits.__contains__, cells)):
            return None
        key = setting, tuple(clue.arguments), self._shape(tuple(clue.arguments.values()), positions)
        if (stamp := _store.stamps.get(key, False)) is False:
            _store.keep(key, stamp := self._make(clue, cells, placeless))
        if not isinstance(stamp, _Stamp):
            return None
        self._bytes += len(stamp.fragment.code)
        clue.shown.update(stamp.shown)
        if stamp.silent:
            compiler.silent.add(clue)
        unknowns = [self._digits[cells[position]] for position in stamp.cells]
        return Stamped(clue, stamp.fragment, unknowns, partial(_compile_now, compiler, clue))

    @cached_property
    def _digits(self) -> Mapping[Cell, Var]:
        return _digits_of(self._compiler)

    @cached_property
    def _maker(self) -> tuple[Compiler, Mapping[Cell, Var]]:
        compiler = Compiler(self._compiler.checked)
        return compiler, _digits_of(compiler)

    def _make(self, clue: Clue, cells: Sequence[Cell], placeless: bool) -> _Stamp | None:
        maker, digits = self._maker
        claims = maker.claims_of(clue)
        try:
            fragment, inputs = flatten([(claim.guard, claim.test) for claim in claims])
        except Unsupported:
            return None
        positions: dict[object, int] = {digits[cell]: position for position, cell in enumerate(cells)}
        names_cells = placeless and any(str(cell) in text for text in clue.shown.values() for cell in cells)
        if names_cells or not all(unknown in positions for unknown in inputs):
            return None
        return _Stamp(fragment, [positions[unknown] for unknown in inputs], dict(clue.shown), clue in maker.silent)

    def _shape(self, argument: Argument, positions: Mapping[Cell, int] | None) -> Hashable:
        """The argument with each cell replaced by its position, if there are `positions`."""
        if type(argument) is Cell:
            return positions[argument] if positions else (Cell, argument)
        if type(argument) is Outside:
            argument = self._compiler.grid.ray(*argument)
        if type(argument) is tuple:
            return tuple([self._shape(item, positions) for item in argument])
        return argument.__class__.__name__, argument

    def _setting(self, rule: Rule | None, notes: Notes | None, absent: bool) -> tuple[bool, Hashable]:
        """Whether the rule is placeless, and everything but its arguments that its claims can depend on."""
        compiler, program = self._compiler, self._program
        digits = compiler.shared("digits"), frozenset(OFF)
        if not rule or not notes:
            return True, digits
        if not absent and self._is_placeless(notes):
            return True, (rule, frozenset(_callees(notes).values()), digits)
        clued = []
        if absent or "clued" in notes.reads:
            asked = {*(notes.reads if "clued" in notes.reads else ()), *([rule.tree.name] if absent else ())}
            clued = [
                clue
                for clue in program.clues
                if clue.definition and any(r.tree.name in asked for r in (clue.definition, *clue.definition.made_from))
            ]
            compiler.reads_clues.update([clue.definition for clue in clued if clue.definition])
        others = [
            (c.definition, c.absent, self._shape(tuple(c.arguments.items()), None)) for c in (*self._declarers, *clued)
        ]
        puzzle = program.grid, program.digits, program.outlines, *program.marks.items(), *program.own.values()
        return False, _Setting((rule, absent, digits, puzzle, *others))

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
