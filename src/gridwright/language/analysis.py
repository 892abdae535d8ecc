"""What can be read off a rule's definition without running it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gridwright.language.definitions import Assignment, outer_names
from gridwright.language.rule import PLACES, Parameter, Rule, Type


def is_place(kind: Type) -> bool:
    """Whether an argument of this type stands somewhere on the grid.

    >>> is_place(Type("list", (Type("Line"),))), is_place(Type("int"))
    (True, False)
    """
    return kind.kind in PLACES or any(map(is_place, kind.of))


def needs_place(rule: Rule) -> bool:
    """Whether the rule cannot be listed without a place on the grid."""
    return bool(rule.parameters) and is_place(rule.parameters[0].type) and not rule.parameters[0].default


def is_optional(parameter: Parameter) -> bool:
    """Whether the parameter's default is `blank`, so that a clue may go without it."""
    return isinstance(parameter.default, ast.Name) and parameter.default.id == "blank"


def constant_default(parameter: Parameter) -> object:
    """The parameter's default if that is a plain number or text, and else None."""
    return parameter.default.value if isinstance(parameter.default, ast.Constant) else None


def names_with_paths(definitions: Iterable[Rule | Assignment]) -> set[str]:
    """The names that say how many paths a file draws, as `heads` does in `snakes = [path() for h in heads]`."""
    lines = (definition.tree for definition in definitions if isinstance(definition, Assignment))
    mentioned = ({name.id for name in outer_names(line)} for line in lines)
    return {name for names in mentioned if "path" in names for name in names}


def without_declarations(rule: Rule) -> Rule:
    """The rule without the lines that declare its shared names, so that it can run a second time."""

    def declares(line: ast.stmt) -> bool:
        targets = line.targets if isinstance(line, ast.Assign) else []
        return isinstance(line, ast.Global) or any(getattr(name, "id", "") in rule.declares for name in targets)

    fields: Mapping[str, Any] = {
        name: getattr(rule.tree, name) for name in (*rule.tree._fields, "lineno", "col_offset")
    }
    tree = ast.FunctionDef(**{**fields, "body": [line for line in rule.tree.body if not declares(line)]})
    return replace(rule, tree=tree, declares=frozenset())


@lru_cache(maxsize=256)
def equated_with(rule: Rule, line: int, name: str) -> list[ast.expr]:
    """The expressions that the `assert` on that line says are equal to the name, and that do not mention it."""
    tests = [node.test for node in ast.walk(rule.tree) if isinstance(node, ast.Assert) and node.lineno == line]
    found = []
    for test in tests:
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            tests += test.values
        elif isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
            sides = test.left, test.comparators[0]
            for one, other in (sides, sides[::-1]):
                if getattr(one, "id", None) == name and all(getattr(n, "id", None) != name for n in ast.walk(other)):
                    found.append(other)
    return found


@lru_cache(maxsize=256)
def texts_in(rule: Rule) -> list[str]:
    """The single words that a rule's code or drawings have in quotes, and the capital letters that its text names."""
    nodes = (node for line in rule.tree.body for node in ast.walk(line))
    quoted = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    conditions = " ".join(str(drawing.options.get("when", "")) for drawing in rule.drawings)
    quoted += re.findall(r"'(\w+)'", conditions)
    letters = re.findall(r"(?<=[ (])[A-Z]\b", rule.text)
    return list(dict.fromkeys([*(text for text in quoted if len(text.split()) == 1), *letters]))
