"""Questions about puzzles whose colours count up to renaming, against brute force."""

from itertools import product

import pytest

import gridwright
from gridwright.publish.results import differences

NAMES = ("red", "green", "blue")
CELLS = ("r1c1", "r1c2", "r1c3", "r1c4")
CLAIMS = {
    "a != b != c != a and d == a": lambda a, b, c, d: a != b != c != a and d == a,
    "a != b != c != a and d != a": lambda a, b, c, d: a != b != c != a and d != a,
    'a == "red" and b == "green" and c == a and d != a': lambda a, b, c, d: a == c == "red" != d and b == "green",
    'a == b and (c == a == "blue" or a != c != "blue" != a) and d == c': (
        lambda a, b, c, d: a == b and (c == a == "blue" or a != c != "blue" != a) and d == c
    ),
}


def load(claim):
    define = f"  colour = unknown({list(NAMES)}, per=grid)\n  def mine():\n      a, b, c, d = colour[grid]\n"
    return gridwright.load(f"size: 1x4\ndefine: |\n{define}      assert {claim}\nrules: [mine]")


def colourings(claim):
    return [colours for colours in product(NAMES, repeat=4) if CLAIMS[claim](*colours)]


def patterns(found):
    return {tuple(map(colours.index, colours)) for colours in found}


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_candidates_are_every_name_that_a_cell_can_have(claim):
    found, wanted = load(claim).candidates(), colourings(claim)
    assert found.status == ("unique" if len(patterns(wanted)) == 1 else "multiple")
    marks = found.as_json()["candidates"]["colours"]
    assert [set(marks[cell]) for cell in CELLS] == [set(column) for column in zip(*wanted, strict=True)]


@pytest.mark.parametrize("claim", list(CLAIMS)[1:])
def test_an_audit_finds_where_colourings_differ_and_each_colour_that_would_settle_it(claim):
    found, wanted = load(claim).audit(), colourings(claim)
    assert found.complete and "r1c4" in map(str, found.differing) and "r1c2" not in map(str, found.differing)
    settling = {
        (cell, name)
        for i, cell in enumerate(CELLS)
        for name in NAMES
        if len(patterns(colours for colours in wanted if colours[i] == name)) == 1
    }
    assert {(str(fact.cell), fact.token) for fact in found.settling} == settling


def test_two_colourings_are_framed_where_they_differ_by_more_than_names():
    one, other = ({"colours": [row]} for row in ("red green blue green", "blue red green green"))
    assert list(map(str, differences(load("a != b").model(), one, other))) == ["r1c4"]


def test_a_clue_is_not_spare_if_deleting_it_gives_another_colouring():
    define = """
  colour = unknown(["red", "green"], per=grid)
  def twins(e: Edge):
      assert colour[e[0]] == colour[e[1]]"""
    text = f"size: 1x3\ndefine: |{define}\nrules: [{{twins: r1c1 r1c2, all-given: true}}]"
    found = gridwright.load(text).audit()
    assert found.status == "unique" and not found.redundant


def test_where_there_is_nothing_but_colours_an_attempt_must_have_them():
    puzzle = load(next(iter(CLAIMS)))
    assert not puzzle.check({"colours": ["? ? ? ?"]}).complete
    assert not puzzle.hint({"colours": ["? ? ? ?"]}).solved
    for row, ok in (("blue red green blue", True), ("blue red green red", False)):
        checked = puzzle.check({"colours": [row]})
        assert (checked.ok, checked.complete) == (ok, True)
