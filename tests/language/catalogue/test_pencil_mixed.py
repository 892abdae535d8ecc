"""The examples that lay a genre over a sudoku."""

import pytest
from checkout import ROOT

import gridwright


@pytest.mark.parametrize(("name", "layer"), [("masyu", "loop"), ("kurodoko", "shading"), ("star-battle", "shading")])
def test_both_layers_are_unique(name, layer):
    puzzle = gridwright.load(ROOT / f"examples/mixed-{name}.yaml")
    assert puzzle.model().answer == ("digits", layer)
    assert puzzle.solve().status == "unique"
