"""Rules that are named by putting others together: `lying cage`, `ciphered x-sum`, `renban or whisper`.

A changer is a definition under `@changes`. With another rule after its name, it makes a new rule, which is written out
here in the language itself. Nothing that runs a rule can tell it from one that a setter typed.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from gridwright.errors import PuzzleError
from gridwright.language import catalogue
from gridwright.language.definitions import Assignment, read_definitions
from gridwright.language.rule import PLACES, SLOT, Parameter, Rule, Type
from gridwright.language.source import Source

LISTED = "rule "
"""Before a name, it means the rule of that name whatever else the file calls so. No one can type such a name."""
_MOST_WORDS = 16
_ONE_OF = "Each of these clues keeps at least one of the following rules, whatever it looks like. "


def rule_named(name: str, own: Mapping[str, Rule | Assignment]) -> Rule | None:
    """The file's rule of that name, else the catalogue's, else one that is put together from those.

    >>> print(rule_named("off-by-one-skyscraper", {}).code)
    def off_by_one_skyscraper(view: Outside, n: int):
        skyscraper(view, off_by_one(n))
    """
    rules = {rule.name.lower(): rule for rule in own.values() if isinstance(rule, Rule)}
    words = name.replace("_", "-").lower().split("-")

    def plain(some: Sequence[str]) -> Rule | None:
        return rules.get("-".join(some)) or catalogue.find("-".join(some))

    def put_together(some: Sequence[str]) -> Rule | None:
        if whole := plain(some):
            return whole
        for cut in reversed(range(1, len(some)) if len(some) <= _MOST_WORDS else ()):
            if not (first := plain(some[:cut])):
                continue
            if first.changes and (rule := put_together(some[cut:])):
                return _changed(first, rule)
            if some[cut] == "or" and (rule := put_together(some[cut + 1 :])):
                return _either(first, rule)
        return None

    return put_together(words)


@lru_cache(maxsize=512)
def _changed(changer: Rule, rule: Rule) -> Rule:
    _check_usable(rule)
    if not changer.parameters or changer.is_formula == (changer.changes == "truth"):
        wanted = "a rule, with no return" if changer.changes == "truth" else "a formula, with a return"
        cause = f"To change a clue's {changer.changes}, '{changer.name}' must be {wanted}, and have a parameter."
        raise PuzzleError(cause, changer.place)
    parameters, arguments = list(rule.parameters), [parameter.name for parameter in rule.parameters]
    typed, change, drawings = changer.parameters[0].type, changer.tree.name, rule.drawings
    if changer.changes == "numbers":
        shown = _shown_numbers(rule)
        if not shown:
            raise PuzzleError(f"'{changer.name}' changes a clue's numbers, and '{rule.name}' shows none.")
        for at, (name, kind, default) in enumerate(rule.parameters):
            if name in shown:
                optional = isinstance(default, ast.Name) and default.id == "blank"
                parameters[at] = Parameter(name, _with_numbers(kind, typed), default if optional else None)
                arguments[at] = f"blank if {name} is blank else " * optional + _each_number(name, kind, change)
        line = _call(rule, arguments)
    elif changer.changes == "place":
        if not _has_place(rule):
            raise PuzzleError(f"'{changer.name}' changes a clue's place, and '{rule.name}' has none.")
        if typed.kind != "any" and typed != parameters[0].type:
            parameters[0], drawings = parameters[0]._replace(type=typed), ()
        there = _call(rule, ["_place", *arguments[1:]])
        line = f'assert any({there} for _place in {change}({arguments[0]})), "the clue holds where it could belong"'
    else:
        place = arguments[:1] if len(changer.parameters) > 1 and _has_place(rule) else []
        line = _call(changer, [_call(rule, arguments), *place])
    made = _written(f"{changer.name}-{rule.name}", parameters, line, (changer, rule))
    return replace(made, text=f"{rule.text} {changer.text}".strip(), drawings=drawings)


@lru_cache(maxsize=512)
def _either(first: Rule, second: Rule) -> Rule:
    """It takes the first's arguments. The second gets as many of them as it needs."""
    _check_usable(first)
    _check_usable(second)
    needed = max([at + 1 for at, p in enumerate(second.parameters) if not p.default or p.name in _drawn(second)] or [0])
    if needed > len(first.parameters):
        cause = f"'{second.name}' takes more than '{first.name}' does, so one clue cannot stand for both."
        raise PuzzleError(cause, suggestion=f"Try '{second.name} or {first.name}'.")
    parameters = [p._replace(default=None) if at < needed else p for at, p in enumerate(first.parameters)]
    arguments = [parameter.name for parameter in parameters]
    name = f"{first.name}-or-{second.name}"
    tests = f"{_call(first, arguments)} or {_call(second, arguments[:needed])}"
    line = f'assert {tests}, "the clue is one of: {name.replace("-or-", ", ")}"'
    made = _written(name, parameters, line, (first, second))
    own_names = dict(zip((p.name for p in second.parameters), arguments[:needed], strict=False))
    others = SLOT.sub(lambda slot: f"{{{own_names.get(slot[1], slot[1])}}}", second.text).removeprefix(_ONE_OF)
    return replace(made, text=f"{_ONE_OF}{first.text} Or: {others}")


def changes_nothing(changer: Rule) -> PuzzleError:
    advice = f"Name that too, as in '{changer.name} cage'."
    return PuzzleError(f"'{changer.name}' changes another rule.", suggestion=advice)


def _check_usable(rule: Rule) -> None:
    if rule.changes:
        raise changes_nothing(rule)
    if rule.declares:
        raise PuzzleError(f"'{rule.name}' declares '{min(rule.declares)}', so it is no clue that could be changed.")


def _has_place(rule: Rule) -> bool:
    return bool(rule.parameters) and rule.parameters[0].type.kind in PLACES


def _drawn(rule: Rule) -> set[str]:
    return {name for drawing in rule.drawings for name in SLOT.findall(str(drawing.options.get("text", "")))}


def _shown_numbers(rule: Rule) -> set[str]:
    """The parameters that hold the numbers written on a clue, as opposed to its settings."""
    numbers = [parameter for parameter in rule.parameters if _holds_numbers(parameter.type)]
    drawn = {parameter.name for parameter in numbers} & _drawn(rule)
    return drawn or {parameter.name for parameter in numbers if not parameter.default}


def _holds_numbers(kind: Type) -> bool:
    return kind.kind == "int" or (kind.kind == "list" and _holds_numbers(kind.of[0]))


def _with_numbers(kind: Type, typed: Type) -> Type:
    if kind.kind == "list":
        return Type("list", (_with_numbers(kind.of[0], typed),))
    return kind if typed.kind == "any" else typed


def _each_number(name: str, kind: Type, change: str) -> str:
    if kind.kind == "list":
        return f"[{_each_number(f'{name}_', kind.of[0], change)} for {name}_ in {name}]"
    return f"{change}({name})"


def _call(rule: Rule, arguments: Sequence[str]) -> str:
    return f"{rule.tree.name}({', '.join(arguments)})"


def _written(name: str, parameters: Sequence[Parameter], line: str, parts: tuple[Rule, Rule]) -> Rule:
    """The rule whose body is that line."""
    typed = (name if kind.kind == "any" else f"{name}: {kind}" for name, kind, _ in parameters)
    heading = ", ".join(typed).replace("[any]", "")
    (rule,) = read_definitions(Source(f"def {name.replace('-', '_')}({heading}):\n    {line}", line=None))
    assert isinstance(rule, Rule)
    called = {part.tree.name for part in parts}
    for node in ast.walk(rule.tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in called:
            node.func.id = LISTED + node.func.id
    return replace(
        rule,
        parameters=tuple(parameters),
        made_from=tuple(one for part in parts for one in (part, *part.made_from)),
        answer=parts[1].answer,
        board=tuple(dict.fromkeys(need for part in parts for need in part.board)),
    )
