from drawn import SOLVED, figures, founding, model, sudoku, unique

from gridwright.draw.colours import ALERT
from gridwright.draw.marks import Border, Fill, Shape, Stroke, Text
from gridwright.draw.scene import scene
from gridwright.grid.cells import Cell
from gridwright.puzzle.document import Fact
from gridwright.questions.solve import solve


def test_givens_and_written_digits_look_different_and_grid_lines_are_solid():
    drawn = scene(unique(), {"digits": SOLVED})
    givens, written = figures(drawn, Text, "given"), figures(drawn, Text, "digits")
    assert len(givens) + len(written) == len({text.at for text in givens + written}) == 16
    assert all(text.bold for text in givens) and not any(text.bold for text in written)
    assert not any(line.dash for line in figures(drawn, Stroke, "grid"))


def test_each_layer_has_its_own_notation():
    built = founding("narrow-cave")
    solution = solve(built).solution
    drawn = scene(built, solution)
    assert len(figures(drawn, Fill, "shading")[0].cells) == "".join(solution["shading"]).count("#")
    assert [shape.form for shape in figures(drawn, Shape, "digits")] == ["cross"] * 9
    assert len(figures(drawn, Stroke, "regions")) == 4 * 8 - 2  # two of the four boxes share a side


def test_colours_carry_an_initial_in_every_group():
    built = founding("trichroma")
    drawn = scene(built, solve(built).solution)
    assert sorted(text.text for text in figures(drawn, Text, "colours")) == sorted("RGB" * len(built.outlines))


def test_a_rule_chooses_how_shading_is_shown():
    inside = {"shading": ["# #", ". ."]}
    loop = scene(model("size: 2x2\nrules: [slitherlink]"), inside)
    assert (len(figures(loop, Stroke, "shading")), figures(loop, Fill, "shading")) == (6, [])
    bulbs = scene(model("size: 2x2\nrules: [akari]"), inside)
    assert [shape.form for shape in figures(bulbs, Shape, "shading")] == ["bulb", "bulb"]


def test_hidden_values_are_badges():
    built = founding("region-whispers")
    verdict = solve(built)
    badges = [text.text.rstrip("?") for text in figures(scene(built, hidden=verdict.hidden), Text, "hidden")]
    assert badges and badges == [hidden.value for hidden in verdict.hidden]


def test_candidates_show_a_cross_for_may_be_empty_and_a_ring_for_in_a_box():
    candidates = {"digits": {"r1c1": ["1", "."], "r2c2": ["2", "3"], "r3c3": ["4"]}}
    drawn = scene(founding("narrow-cave"), candidates=candidates)
    assert [text.text for text in figures(drawn, Text, "candidates")] == ["1", "2", "3"]
    assert [(s.form, s.at.cell) for s in figures(drawn, Shape, "candidates")] == [("cross", (1, 1)), ("circle", (2, 2))]
    assert [text.text for text in figures(drawn, Text, "digits")] == ["4"]


def test_a_step_frames_its_facts_and_strikes_out_what_it_removes():
    facts = [Fact("digits", Cell(1, 1), "2"), Fact("digits", Cell(4, 4), "3", holds=False)]
    drawn = scene(sudoku(), candidates={"digits": {Cell(4, 4): ["1", "3"]}}, facts=facts)
    assert figures(drawn, Border, "highlight")[0].cells == (Cell(1, 1), Cell(4, 4))
    assert [text.text for text in figures(drawn, Text, "digits")] == ["2"]
    assert [text.text for text in figures(drawn, Text, "candidates") if text.colour == ALERT] == ["3"]


def test_cells_that_may_both_be_empty_get_no_border_for_being_apart():
    built, apart = founding("narrow-cave"), Fact("regions", Cell(1, 1), "r1c2", holds=False)
    assert not figures(scene(built, known=[apart]), Stroke, "regions")
    boxed = Fact("regions", Cell(1, 1), ".", holds=False)
    assert [line.points for line in figures(scene(built, known=[apart, boxed]), Stroke, "regions")] == [
        ((1, 0), (1, 1))
    ]


def test_fog_leaves_out_what_lies_under_it():
    built = unique("cage: {r3c3 r3c4: 7}", "white-dot: r1c1 r1c2", "x-sum: {left r4: 10}", more="fog: r1c1")
    drawn = scene(built, lit=built.document.fog)
    assert [text.text for text in figures(drawn, Text, "given") + figures(drawn, Text)] == ["1", "10"]
    assert (len(figures(drawn, Shape)), len(figures(drawn, Border))) == (1, 0)
    assert len(figures(drawn, Fill, "fog")[0].cells) == 15


def test_pencil_marks_leave_no_gap_where_fog_hides_a_given():
    drawn = scene(unique(), candidates={"digits": {"r1c2": ["2", "3"]}}, lit=[Cell(1, 1)])
    assert [text.text for text in figures(drawn, Text, "candidates")] == ["2", "3"]
