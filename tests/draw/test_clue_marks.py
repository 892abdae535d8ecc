from math import dist

import pytest
from drawn import defined, figures, founding, model, sudoku

from gridwright.draw.colours import NAMED, WHITE
from gridwright.draw.marks import Border, Point, Shape, Stroke, Text
from gridwright.draw.rule_text import rules_text
from gridwright.draw.scene import scene
from gridwright.draw.svg import svg
from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.language import catalogue


@pytest.mark.parametrize("rule", catalogue.listed(), ids=lambda rule: rule.name)
def test_every_catalogue_example_is_drawn_and_worded(rule):
    built = model(rule.example) if "rules:" in rule.example else sudoku(rule.example, size=6)
    drawn = scene(built)
    assert svg(drawn).startswith("<svg")
    assert not any("{" in paragraph for paragraph in rules_text(built))
    marked = {built.clues[mark.clue].rule for mark in drawn.marks if mark.clue is not None}
    stands = any(clue.rule == rule.name and clue.cells for clue in built.clues)
    if stands and all(drawing.kind != "none" for drawing in rule.drawings):
        assert rule.name in marked


def test_each_type_of_place_has_its_own_spot():
    built = sudoku("white-dot: r1c1 r1c2", "quad-sum: r2c2 r2c3 r3c2 r3c3", "odd: r4c1", "x-sum: {right r2: 7}")
    assert {shape.at for shape in figures(built, Shape)} == {(1, 0.5), (2, 2), (0.5, 3.5)}
    assert [(text.text, text.at) for text in figures(built, Text)] == [("7", (4.5, 1.5))]


def test_a_cage_shows_its_total_as_typed_and_nothing_without_one():
    built = sudoku("cage: {r2c2 r1c2: '<5', r3c3 r3c4: '?'}", "cage: r4c1 r4c2")
    assert {text.text: text.at.cell for text in figures(built, Text)} == {"<5": Cell(1, 2), "?": Cell(3, 3)}
    assert len(figures(built, Border)) == 3


def test_an_inequality_points_at_the_smaller_digit_and_a_little_killer_along_its_diagonal():
    assert figures(sudoku("greater-than: r2c1 r1c1"), Shape)[0].towards == (-1, 0)
    (clue,) = figures(sudoku("little-killer: {down-right r1c2: 8}"), Text)
    assert (clue.at, clue.towards) == ((0.5, -0.5), (1, 1))


def test_an_arrow_starts_at_the_rim_of_its_circle():
    built = sudoku("arrow: [r1c1 r1c2 r1c3, r1c1 r2c2]")
    radius = figures(built, Shape)[0].size / 2
    assert [dist(line.points[0], (0.5, 0.5)) for line in figures(built, Stroke)] == [
        pytest.approx(radius, abs=0.05)
    ] * 2


def test_clues_in_one_place_do_not_hide_each_other():
    built = sudoku(
        "cage: {r1c1 r1c2: 3}", "product-cage: {r1c1 r2c1: 3}", "sandwich: {left r2: 5}", "x-sum: {left r2: 8}",
        "whisper: {r3c1 r3c2: 2}", "renban: r3c2 r3c1", "white-dot: r4c1 r4c2", "black-dot: r4c1 r4c2",
    )  # fmt: skip
    assert len({text.at for text in figures(built, Text)}) == 4
    assert len({border.inset for border in figures(built, Border)}) == 2
    assert len({shape.at for shape in figures(built, Shape)}) == 2
    first, second = figures(built, Stroke)
    assert second.width < first.width


def test_a_circle_that_two_rules_share_is_drawn_once_and_needs_no_tag():
    built = founding("gotta-catch-em-all")
    assert sorted(shape.at.cell for shape in figures(built, Shape)) == sorted(built.document.marks["circles"])
    assert not figures(built, Text, "tag")


def test_a_kakuro_sum_stands_in_its_half_of_the_cell_before_its_run():
    built = model("size: 3x3\nholes: r1c1\nrules:\n  - kakuro\n  - sum-across: {r1c2: 3}\n  - sum-down: {r2c1: 16}")
    across, down = (text.at for text in figures(built, Text))
    assert across.cell == down.cell == Cell(1, 1)
    assert across.x > across.y and down.x < down.y


def test_text_on_black_is_white():
    built = model("size: 3x3\nrules:\n  - akari: r2c2\n  - bulbs-beside: {r2c2: 4}")
    assert [(text.text, text.colour) for text in figures(built, Text)] == [("4", WHITE)]


def test_a_rule_without_a_drawing_is_drawn_from_its_types_and_its_text():
    source = """
def rises(line: Line, n: int):
    "A teal line rises by its number."
    assert digit[line[-1]] - digit[line[0]] == n
def tall(c: Cell):
    "A digit in a diamond is over 2."
    assert digit[c] > 2
def total(view: Outside, n: int):
    assert sum(digit[view]) == n
"""
    built = sudoku("rises: {r1c1 r1c2: 2}", "tall: r3c3", "total: {top c1: 10}", more=defined(source))
    assert [line.colour for line in figures(built, Stroke)] == [NAMED["teal"]]
    assert {text.text: text.at for text in figures(built, Text)} == {"2": (1, 0.5), "10": (0.5, -0.5)}
    assert {("diamond", Point(2.5, 2.5)), ("circle", Point(0.5, 0.5))} <= {
        (s.form, s.at) for s in figures(built, Shape)
    }


def test_marks_that_only_a_definition_reads_are_drawn():
    source = 'def high():\n    "Squares hold a 4."\n    assert all(digit[c] == 4 for c in squares)'
    built = sudoku("high", more="marks: {squares: r1c1 r2c3}\n" + defined(source))
    assert [(s.form, s.at.cell) for s in figures(built, Shape)] == [("square", Cell(1, 1)), ("square", Cell(2, 3))]


def test_when_and_of_are_worked_out_for_each_clue():
    source = '@draw("star", of="near(c)", when="n > 1")\ndef big(c: Cell, n: int):\n    assert digit[c] >= n'
    built = sudoku("big: {r1c1: 2, r4c4: 1}", more=defined(source))
    assert {shape.at.cell for shape in figures(built, Shape)} == {Cell(1, 2), Cell(2, 1)}


@pytest.mark.parametrize(
    ("drawing", "words"),
    [
        ('"lien"', "Did you mean 'line'?"),
        ('"circle", "gren"', "Did you mean 'green'?"),
        ('"circle", "url(#x)"', "no colour"),
        ('"circle", holow=True', "Did you mean 'hollow'?"),
        ('"circle", hollow="yes"', "True or False"),
        ('"circle", size=3', "no 'size' value"),
        ('"text", text="{m}"', "no parameter 'm'"),
        ('"line", layer="digits"', "way to show digits"),
        ('"circle", of="nowhere"', "cannot work out 'nowhere'"),
        ('"circle", when="digit[c] > 1"', "depends on the solution"),
    ],
)
def test_a_bad_drawing_is_an_error_at_its_line(drawing, words):
    with pytest.raises(PuzzleError) as error:
        scene(sudoku("own: r1c1", more=defined(f"@draw({drawing})\ndef own(c: Cell):\n    assert digit[c] > 1")))
    assert words in str(error.value)
    assert error.value.line == 6


@pytest.mark.parametrize(
    "kind", ["line", "cage", "outline", "fill", "circle", "pill", "chevron", "bulb", "text", "split"]
)
def test_any_kind_can_be_drawn_on_any_place(kind):
    places = {
        "Cell": "r2c2", "Cells": "r1c1 r3c3", "Line": "r4c1 r3c2 r4c1", "Edge": "r1c1 r2c1",
        "Corner": "r1c1 r1c2 r2c1 r2c2", "Outside": "left r2",
    }  # fmt: skip
    source = "".join(
        f'@draw("{kind}", text="{{n}}")\ndef on_{name.lower()}(at: {name}, n: int):\n    assert digit[grid[0]] < n\n'
        for name in places
    )
    built = sudoku(*(f"on-{name.lower()}: {{{cells}: 77}}" for name, cells in places.items()), more=defined(source))
    drawn = scene(built)
    assert {mark.clue for mark in drawn.marks if mark.role == "clue"} == set(range(1, 7))
    assert ">77<" in svg(drawn)
