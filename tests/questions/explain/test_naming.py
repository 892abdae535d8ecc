from gridwright import load
from gridwright.questions.explain.path import explain

COLOURED = """
size: 2x4
regions: |
  AABB
  AABB
rules:
  - split-regions: 2
  - one-of-each-colour
  - different-colours-across-borders
  - different-sizes
  - group-size: {r1c2: 1}
"""


def namings(text):
    path = explain(load(text).model())
    return [step for step in path.steps if step.technique == "naming"], path


def test_colours_that_nothing_tells_apart_are_named_freely():
    found, _ = namings(COLOURED)
    assert found
    assert all(step.hidden and not step.facts for step in found)


def test_colours_are_not_named_once_one_is_given_or_they_are_the_answer():
    assert not namings(COLOURED + "  - group-colour: {r2c4: green}")[0]
    assert not namings(COLOURED + "answer: [groups, colours]")[0]
