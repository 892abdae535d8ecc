"""What the type checker finds out about one definition, for those that run it."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright.errors import Place
from gridwright.language.rule import Rule
from gridwright.language.value_types import BLANK, ValueType


class Reach(NamedTuple):
    """What it takes for a piece of a definition to be reached."""

    depends: int = 0  # as for a type
    optional: bool = False  # it stands under a known condition, which this puzzle may never meet


@dataclass(eq=False)
class Notes:
    """A definition is checked once for each combination of argument types, and each gets its own notes."""

    result: ValueType = BLANK
    types: dict[ast.expr, ValueType] = field(default_factory=dict)
    callees: dict[tuple[ast.expr, Rule], Notes] = field(default_factory=dict)  # by the call or subscript
    # Tests that make an unknown and need not hold. Where the unknown cannot be made, they are just false.
    may_fail: set[ast.expr] = field(default_factory=set)
    # Calls, loops and comprehensions that ask for a witness, so that each of their turns needs an address.
    addressed: set[ast.AST] = field(default_factory=set)
    # Where values are known and sure to be reached. What makes no sense there is a mistake; elsewhere it is blank.
    certain: set[ast.AST] = field(default_factory=set)
    parts: set[tuple[ast.Call, str]] = field(default_factory=set)  # words' arguments that are lists of lists of cells
    after_if: dict[ast.If, list[str]] = field(default_factory=dict)  # names that it sets for later, or leaves blank
    makes_unknown: bool = False
    needs_witness: bool = False
    reads: set[str] = field(default_factory=set)  # the outer names that it reads or declares, through calls too
    # What holds however the unknown conditions turn out: the names that must exist, and the rules that declare.
    needs: dict[tuple[str, bool], Place] = field(default_factory=dict)
    declarers: list[Rule] = field(default_factory=list)
