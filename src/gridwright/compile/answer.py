"""Which layers a puzzle has, and which of them must be unique."""

from __future__ import annotations

from gridwright.compile.interpreter import Interpreter
from gridwright.compile.values import unknowns
from gridwright.compile.values.choices import Either, plain
from gridwright.compile.values.comparing import in_order
from gridwright.compile.values.lists import Items, entries, guarded_values, mask, member_kind
from gridwright.compile.values.partitions import Partition, as_partition
from gridwright.compile.values.paths import Path
from gridwright.compile.values.positions import packed, walked_route
from gridwright.errors import NOWHERE, PuzzleError, did_you_mean
from gridwright.grid.board import Grid
from gridwright.ir.logic import both
from gridwright.ir.nodes import Test, Value, kind_of
from gridwright.language.words import NAMES
from gridwright.puzzle.document import Document
from gridwright.puzzle.layers import Layer, Line, Loose, Parts, Shading, Sizes, Values

# Each usual layer, and the shared names that may hold it.
SHARED_NAMES = {
    "digits": ("digit",),
    "shading": ("shaded", "unshaded"),
    "regions": ("regions", "boxes"),
    "groups": ("groups",),
    "colours": ("colour",),
    "loop": ("loop",),
}
_SPELLINGS = {name: layer for layer, names in SHARED_NAMES.items() for name in names} | {"colors": "colours"}
_SCALARS = ("number", "test", "text", "cell", "blank")


def _paths_in(value: Value) -> list[tuple[Test, Path]]:
    """The paths that this is or lists, each after the test that it is there. None at all if it holds anything else."""
    if kind_of(value) != "list" or isinstance(value, Partition):
        return []
    if isinstance(route := walked_route(value), Path) and all(
        x == c for (_, x), c in zip(value.entries, route.cells, strict=True)
    ):
        return [(True, route)]
    members = value.branches if isinstance(value, Either) else entries(value)
    found = [(guard, _paths_in(member)) for guard, member in members if guard is not False]
    if not all(paths for _, paths in found):
        return []
    return [(both(guard, there), path) for guard, paths in found for there, path in paths]


def layer_of(name: str, value: Value, grid: Grid) -> Layer:
    if isinstance(value, unknowns.Layer):
        values = {cell: plain(value[cell]) for cell in grid.cells}
        if all(kind_of(v) in _SCALARS for v in values.values()):
            return Values(name, grid, values)
    elif paths := _paths_in(value):
        return Line(name, grid, paths)
    elif isinstance(value, Partition):
        return Parts(name, grid, value)
    elif kind_of(value) in _SCALARS:
        return Loose(name, grid, [value])
    elif kind_of(value) == "list":
        kind = member_kind(value)
        if kind == "list" and all(member_kind(part) in ("cell", "blank") for part in packed(value)):
            return Parts(name, grid, as_partition(value))
        if kind == "cell" and isinstance(value, Items):
            return Shading(name, grid, mask(value))
        if kind in _SCALARS:
            value = in_order(value) if getattr(value, "is_set", False) else value
            return Loose(name, grid, packed(value) if isinstance(value, Items) else guarded_values(value))
    raise PuzzleError(
        f"'{name}' cannot be an answer.", suggestion="An answer is made by unknown, split, choose or path."
    )


def find_layers(run: Interpreter, document: Document) -> dict[str, Layer]:
    """The usual layers that the rules have brought about, and those that `answer` names."""
    scope, layers = run.scope, {}
    for name, shared in SHARED_NAMES.items():
        if found := next((s for s in shared if scope.is_declared(s) or (s == "digit" and s in scope.defaults)), None):
            value = run.as_layer(scope.shared("shaded" if found == "unshaded" else found))
            try:
                layer = Shading(name, run.grid, mask(value)) if name == "shading" else layer_of(name, value, run.grid)
            except PuzzleError:
                if found not in scope.setting.own:
                    raise
                continue  # the file means something else by that name
            if not layer.terms and (name == "regions" or (found in scope.setting.own and name != "digits")):
                continue
            layers[name] = layer
            if name == "groups" and isinstance(layer, Parts):
                layers["sizes"] = Sizes("sizes", layer)
    for typed in document.answer:
        if typed in scope.top or (typed in scope.declared and typed not in NAMES):
            if _SPELLINGS.get(typed) not in layers:
                layers[str(typed)] = layer_of(typed, run.as_layer(scope.look_up(typed, own=True)), run.grid)
        elif _SPELLINGS.get(typed, typed) == "digits" and "digits" not in layers:
            layers = {"digits": layer_of("digits", scope.layer("digit"), run.grid), **layers}
    if not layers:
        own = {name: made for name, made in scope.top.items() if any(made is m.value for m in run.made)}
        layers = {name: layer_of(name, value, run.grid) for name, value in own.items()}
    return layers or {"digits": layer_of("digits", scope.layer("digit"), run.grid)}


def choose_answer(document: Document, layers: dict[str, Layer], stated: list[str]) -> tuple[str, ...]:
    """The layers that must be unique. `stated` comes from the rules' own @answer."""
    if not document.answer:
        return tuple(name for name in layers if (name in stated if stated else name not in ("colours", "sizes")))
    answer = []
    for typed in document.answer:
        name = typed if typed in layers else _SPELLINGS.get(typed.lower(), typed.lower())
        name = "groups" if name == "sizes" else name
        if name in layers:
            answer.append(str(name))
        elif name != "regions":  # given regions are unique by themselves
            advice = did_you_mean(typed, layers) or f"Its layers are {', '.join(layers)}."
            place = getattr(typed, "place", document.places.get("answer", NOWHERE))
            raise PuzzleError(f"The answer names '{typed}', but this puzzle has no such layer.", place, advice)
    if not answer:
        raise PuzzleError(
            "The regions are given, so they cannot be the answer.", document.places.get("answer", NOWHERE)
        )
    return tuple(dict.fromkeys(answer))
