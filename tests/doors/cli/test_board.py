"""The grid as characters."""

from textwrap import dedent

from gridwright import load
from gridwright.doors.cli import board, terminal
from gridwright.grid.cells import Cell
from gridwright.publish.results import differences


def shown(capsys, text, *solution, **options):
    terminal.show(*board.draw(load(text).model(), *solution, **options))
    return capsys.readouterr().out


def test_shading_boxes_and_empty_cells(capsys):
    solution = {"digits": ["1 2 .", "3 4 ."], "shading": ["# . #", ". . #"], "regions": ["A A .", "A A ."]}
    assert shown(capsys, "size: 2x3\nrules: [cave, deconstruction: {box: 2x2, count: 1}]", solution) == dedent("""\
            1   2   3
          ┏━━━━━━━┱───┐
        1 ┃█1█  2 ┃███│
          ┃       ┃███│
        2 ┃ 3   4 ┃███│
          ┗━━━━━━━┹───┘
        """)


def test_a_loop_crosses_an_outline_and_passes_a_hole(capsys):
    text = "size: 2x3\nholes: r2c3\nregions: ABB AB.\nrules: [single-loop]"
    assert shown(capsys, text, {"loop": ["se sw .", "ne nw ."]}) == dedent("""\
            1   2   3
          ┏━━━┳━━━━━━━┓
        1 ┃ ╔═══╗   · ┃
          ┃ ║ ┃ ║ ┏━━━┛
        2 ┃ ╚═══╝ ┃▒▒▒
          ┗━━━┻━━━┛
        """)


def test_pencil_marks_and_both_kinds_of_highlight(capsys):
    options = {"pencil": {Cell(1, 2): ["2", "3"]}, "marked": [Cell(1, 2)], "tinted": [Cell(1, 1)]}
    assert "1 ┃ (1)[23]    ┃" in shown(capsys, "size: 1x3\ngivens: 1 . .\nrules: [latin]", **options)


def test_clue_numbers_are_raised_where_they_could_pass_for_digits(capsys):
    assert "1 ┃ 2 ██████┃" in shown(capsys, "size: 1x3\nrules: [cave, sight-count: {r1c1: 2}]", {"shading": [". # #"]})
    assert "¹²" in shown(capsys, "size: 4x4\nrules: [sudoku, cave, sight-sum-or-wall-size: {r1c1: 12}]")


def test_parts_are_compared_without_their_labels():
    model = load("size: 1x4\nregions: AAAA\nrules: [{split-regions: 3}]").model()
    assert differences(model, {"groups": ["a b c c"]}, {"groups": ["z y x x"]}) == []
    assert differences(model, {"groups": ["a b c c"]}, {"groups": ["a b b c"]}) == list(model.grid.cells[1:])


def test_drawings_stack_in_a_narrow_terminal(monkeypatch):
    left, right = ["a" * 12, terminal.paint("a", "red")], ["b" * 12, "b"]
    monkeypatch.setenv("COLUMNS", "27")
    assert [terminal.length(line) for line in board.side_by_side(left, right)] == [27, 16]
    monkeypatch.setenv("COLUMNS", "26")
    assert board.side_by_side(left, right) == [*left, "", *right]
