"""Which of a puzzle's names are layers of its solution, and which of those must be unique."""

from __future__ import annotations

from gridwright.language.rule import Rule
from gridwright.language.typecheck import Checked

# Each usual layer, and the shared names that may hold it.
SHARED_NAMES = {
    "digits": ("digit",),
    "shading": ("shaded", "unshaded"),
    "regions": ("regions", "boxes"),
    "groups": ("groups",),
    "colours": ("colour",),
    "loop": ("loop",),
}
LAYER_OF = {name: layer for layer, names in SHARED_NAMES.items() for name in names}
_READS = LAYER_OF | {"value": "digits", "filled": "digits"}


def left_out(checked: Checked) -> set[str]:
    """The layers that @answer takes out of the default answer: those that only its own rule has the solver find.

    A layer that is all given, or that only follows from others, stays out even if another rule reads it.
    """
    program = checked.program
    spare: set[str] = set()
    wanted: set[str] = set()
    for clue in program.clues:
        if rule := clue.definition:
            names = {*checked.notes_on(clue).reads, *map(str, clue.arguments.values() if not clue.cells else ())}
            layers = {_READS.get(name, name) for name in names}
            stated = {LAYER_OF.get(name, name) for name in rule.answer}
            if stated:
                spare |= {name for name in layers - stated if name in SHARED_NAMES or _is_declared(checked, name)}
            wanted |= layers & stated if stated else layers
    given = sum(clue.definition is None for clue in program.clues) == len(program.grid.cells)
    if given or ("digit" in checked.declared and "digit" not in checked.found_by_solver and _is_formula(checked)):
        wanted.discard("digits")
    return spare - wanted


def _is_declared(checked: Checked, name: str) -> bool:
    return name in checked.declared and name not in checked.program.own


def _is_formula(checked: Checked) -> bool:
    digit = checked.declared["digit"]
    return not digit.members and all(isinstance(function, Rule) for function in digit.functions)
