"""Imports run downward through the folders, in no circle, and never by string."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import gridwright

LAYERS = """
    __main__ | __init__ | doors | workbench | publish | questions | formats | file | draw | solver | compile | puzzle |
    ir | reference | language | grid | meter | shortcuts budget limits errors"""
DEPTH = {name: depth for depth, names in enumerate(LAYERS.split("|")) for name in names.split()}
SOURCE = Path(gridwright.__file__).parent
FILES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imports(path):
    """Every module that the file imports anywhere: in a function too, or only for its types."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in FILES else node.module


def layer_of(module):
    return FILES[module].relative_to(SOURCE).parts[0].removesuffix(".py")


@pytest.fixture(scope="module")
def graph():
    return {module: set(imports(path)) for module, path in FILES.items()}


def test_a_folder_imports_only_those_below_it(graph):
    pairs = [(module, other) for module in graph for other in graph[module] if other in FILES and other != "gridwright"]
    assert [(module, other) for module, other in pairs if DEPTH[layer_of(other)] < DEPTH[layer_of(module)]] == []


def test_no_modules_import_each_other_in_a_circle(graph):
    ours = {module: (others & FILES.keys()) - {"gridwright"} for module, others in graph.items()}
    assert len(list(TopologicalSorter(ours).static_order())) == len(FILES)


def test_nothing_is_imported_by_string():
    texts = {module: path.read_text(encoding="utf-8") for module, path in FILES.items()}
    assert [module for module, text in texts.items() if "import_module" in text or "__import__" in text] == []


def test_one_file_imports_the_sat_solver(graph):
    users = [
        module for module, others in graph.items() if any(other.startswith(("pysat", "pysolvers")) for other in others)
    ]
    assert users == ["gridwright.solver.cadical"]


def test_the_reference_shares_only_the_language_and_the_grid(graph):
    used = {layer_of(other) for m in graph if layer_of(m) == "reference" for other in graph[m] if other in FILES}
    assert used <= {"reference", "language", "grid", "errors", "limits", "meter", "budget"}
