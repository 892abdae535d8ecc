"""The value of an expression that needs no solution, such as where a clue is drawn."""

from __future__ import annotations

import ast

from gridwright.budget import Budget
from gridwright.errors import PuzzleError
from gridwright.language.clue import Clue
from gridwright.language.source import Source
from gridwright.language.syntax import check_forms, parse
from gridwright.language.typecheck import Checked
from gridwright.meter import metered
from gridwright.reference.evaluator import Evaluator
from gridwright.reference.values import Value


def known_values(checked: Checked, clue: Clue, expression: str) -> list[Value] | None:
    """The value of an expression over a clue's arguments, in each grid where it holds. None if that is not known."""
    source = Source(expression.strip())
    tree = parse(source)
    check_forms(tree, source)
    if len(tree.body) != 1 or not isinstance(statement := tree.body[0], ast.Expr):
        raise PuzzleError(f"'{expression[:60]}' is not an expression.")
    with metered(Budget()):
        notes = checked.expression(statement.value, source, clue)
        if notes.result.anything:
            return None
        evaluator, values = Evaluator(checked), []
        for view in checked.program.views(clue):
            with evaluator.within(view):
                values.append(evaluator.expression(statement.value, notes, clue))
        return values
