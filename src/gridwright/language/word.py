"""A word of the language, and the checks that its arguments pass."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridwright.compile.values.choices import by_cases, cases, plain
from gridwright.compile.values.lists import Items, member_kind, named, truth
from gridwright.errors import PuzzleError
from gridwright.grid.cells import KING, ORTHOGONAL, Cell, Move
from gridwright.ir.nodes import Value, kind_of

if TYPE_CHECKING:
    from gridwright.compile.interpreter import Interpreter


def _is_move(value: Value) -> bool:
    return type(value) is tuple and len(value) == 2 and all(type(n) is int for n in value)


def as_moves(value: Value) -> tuple[Move, ...]:
    """One move or several, as several."""
    if value is ORTHOGONAL or value is KING:
        return ORTHOGONAL if value is ORTHOGONAL else KING
    return (value,) if _is_move(value) else tuple(dict.fromkeys(value))


def _holds(value: Value, *kinds: str) -> bool:
    if type(value) is tuple and value and type(value[0]) is Cell and type(value[-1]) is Cell:
        return "cell" in kinds
    if hasattr(value, "holding") or hasattr(value, "anchor"):  # asking would list every member
        return ("list" if hasattr(value, "holding") else "cell") in kinds
    return kind_of(value) == "list" and member_kind(value) in (*kinds, "blank")


# What a parameter accepts, by its name in a word's usage.
_TYPES: dict[str, tuple[str, Callable[[Value], bool]]] = {
    name: (words, accepts)
    for names, words, accepts in (
        ("c a b", "a cell", lambda v: kind_of(v) == "cell"),
        ("S", "a list of cells", lambda v: _holds(v, "cell")),
        ("from", "a cell or a list of cells", lambda v: kind_of(v) == "cell" or _holds(v, "cell")),
        ("P per whole", "a list of cells, or a list of those", lambda v: _holds(v, "cell", "list")),
        ("lists", "a list of lists", lambda v: _holds(v, "list")),
        ("xs values rules starts ends offsets", "a list", lambda v: kind_of(v) == "list"),
        ("numbers", "a list of numbers", lambda v: _holds(v, "number", "test")),
        ("r k number start", "a number", lambda v: kind_of(v) in ("number", "test")),
        ("n h w size most parts", "a known number", lambda v: type(v) is int),
        ("closed connected empty reverse", "True or False", lambda v: type(v) is bool),
        ("move", "a move such as UP or (1, 2)", _is_move),
        (
            "moves",
            "moves, such as KING or [(1, 2)]",
            lambda v: type(v) is tuple and (v is KING or _is_move(v) or all(map(_is_move, v))),
        ),
        ("key", "a layer, a formula or a list", lambda v: kind_of(v) in ("layer", "rule", "list")),
        ("rule", "a rule", lambda v: kind_of(v) == "rule"),
        ("x", "a value", lambda v: kind_of(v) not in ("layer", "rule")),
    )
    for name in names.split()
}
_KNOWN = {"n", "h", "w", "size", "most", "parts", "move", "moves"}  # what words need to know as the rule is read


class Word(NamedTuple):
    """A built-in function. `usage` names its parameters, which gives their types; those with `=` may be left out."""

    usage: str
    meaning: str
    function: Callable[..., Value]
    is_test: bool = False  # a blank argument then gives False, not blank
    ignores_repeats: bool = False
    relates_members: bool = False  # so a repeat does matter if it has made an unknown of its own
    makes_unknown: bool = False
    kind: str = "rule"

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    def call(self, run: Interpreter, arguments: Sequence[Value], by_name: Mapping[str, Value]) -> Value:
        names, needed, spread = _parameters(self.usage)
        if not by_name and not spread and len(arguments) == needed:
            for name, value in zip(names, arguments, strict=False):
                if value is None or not _TYPES[name][1](value):
                    break
            else:
                return self.function(run, *map(plain, arguments))
        given = dict(zip(names, arguments, strict=False)) if not spread else {}
        if not spread and len(arguments) > len(names):
            listing = ". Put them in square brackets, as one list" * (names in (["xs"], ["numbers"]))
            raise self._misused(f"takes at most {len(names)}, but is given {len(arguments)}{listing}")
        for name, value in by_name.items():
            if name not in names[spread:] or name in given:
                raise self._misused(f"is given '{name}' twice" if name in given else f"has no '{name}'")
            given[name] = value
        checked = [(names[0], value) for value in arguments] if spread else []
        if missing := [name for name in names[:needed] if name not in given and not checked]:
            raise self._misused(f"needs '{missing[0]}'")
        for name, value in (*checked, *given.items()):
            if value is None:
                return False if self.is_test else None
            words, accepts = _TYPES[name]
            if not accepts(value):
                kind = kind_of(value)
                unknown = name in _KNOWN and (found := cases(value)) and any(test is not True for test, _ in found)
                if unknown and not self.makes_unknown:
                    result = by_cases(value, lambda known, name=name: self.call(run, (), given | {name: known}))  # type: ignore[misc]
                    return truth(result) if self.is_test else result
                loose = name in _KNOWN and isinstance(value, Items) and member_kind(value) != "cell"
                what = f"a list that holds {named(member_kind(value))}" if kind == "list" else named(kind)
                if unknown or loose:
                    advice = "Ask it for each value in turn, under an 'if' or with any(...)."
                    raise PuzzleError(f"For '{self.name}', '{name}' cannot depend on the solution.", suggestion=advice)
                raise self._misused(f"needs {words}, but is given {what}")
        positional = [plain(value) for _, value in checked] or [plain(given.pop(name)) for name in names[:needed]]
        return self.function(run, *positional, **{name: plain(value) for name, value in given.items()})

    def _misused(self, how: str) -> PuzzleError:
        return PuzzleError(f"'{self.name}' {how}.", suggestion=f"Write {self.usage}.")


_PARAMETERS: dict[str, tuple[list[str], int, bool]] = {}


def _parameters(usage: str) -> tuple[list[str], int, bool]:
    """A usage's parameters, how many are needed, and whether the first may be repeated."""
    if usage not in _PARAMETERS:
        written = [part.strip() for part in usage[usage.index("(") + 1 : -1].split(",")]
        names = [part.partition("=")[0] for part in written if part != "..."]
        _PARAMETERS[usage] = names, sum("=" not in part for part in written if part != "..."), "..." in written
    return _PARAMETERS[usage]
