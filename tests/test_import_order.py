"""Imports run downward through the layers, and only the engine imports a solver."""

import ast
from pathlib import Path

import pytest

import gridwright

LAYERS = """
    __main__ | cli | web | batch | __init__ api | publish | generate | explain | analysis | formats | draw | engine |
    encode | compile | puzzle | ir | reference | catalogue language | grid | work | shortcuts budget limits errors"""
DEPTH = {name: depth for depth, names in enumerate(LAYERS.split("|")) for name in names.split()}
ROOT = Path(gridwright.__file__).parent


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(path):
    return path.relative_to(ROOT).parts[0].removesuffix(".py")


@pytest.mark.parametrize("layer", sorted({layer_of(path) for path in ROOT.rglob("*.py")}))
def test_a_layer_imports_only_those_below_it(layer):
    for path in [path for path in ROOT.rglob("*.py") if layer_of(path) == layer]:
        for name in imports(path):
            package, _, rest = name.partition(".")
            other = rest.partition(".")[0]
            assert package not in ("pysat", "pysolvers") or layer == "engine", f"{path} imports a solver"
            if package == "gridwright" and other in DEPTH and other != layer:
                assert DEPTH[other] >= DEPTH[layer], f"{path} imports {name}"
