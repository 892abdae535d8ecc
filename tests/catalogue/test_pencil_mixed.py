"""The examples that lay a genre over a sudoku."""

from pathlib import Path

import pytest

import gridwright


@pytest.mark.parametrize(("name", "layer"), [("masyu", "loop"), ("kurodoko", "shading"), ("star-battle", "shading")])
def test_both_layers_are_unique(name, layer):
    puzzle = gridwright.load(Path(__file__).parents[2] / f"examples/mixed-{name}.yaml")
    assert puzzle.model().answer == ("digits", layer)
    assert puzzle.solve().status == "unique"
