"""Boards, decorations and fog triggers in the file, in pictures and in links."""

import json

import pytest
from checkout import ROOT
from made_links import label, line, pad, shape

from gridwright import PuzzleError, load
from gridwright.draw.scene import scene
from gridwright.file.write import write
from gridwright.formats.links import lz
from gridwright.grid.cells import parse_cell
from gridwright.publish.exporting import export
from gridwright.questions.explain.fog import lit_cells

DECORATED = """size: 4x4
rules: [sudoku]
givens: 1234 3412 2143 43..
fog: r1c1
fog-triggers: {r4c3 r4c4: r2c2 r2c3, r1c1: r1c2}
decorations:
  - {text: "<b>Start", at: r0c1, colour: red}
  - {line: r2c1 r2c2 r3c3, colour: "#ff8800", dashed: true}
  - {star: r3.5c1.5, size: 0.4}
  - {fill: r3c1 r3c2, colour: green}
"""
CANNOT_HOLD = {
    "sudokupad": ["hexagons"],
    "penpa": [],
    "fpuzzles": ["hexagons", "on-the-lines", "outside-cells", "samurai", "torus"],
}


def cells(names):
    return tuple(map(parse_cell, names.split()))


@pytest.mark.parametrize("path", sorted((ROOT / "examples/boards").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_link_holds_a_board_exactly_or_refuses_it(path):
    model = load(path).model()
    for to, refused in CANNOT_HOLD.items():
        if path.stem in refused:
            with pytest.raises(PuzzleError, match=r"cannot hold|holds only"):
                export(model, to)
        else:
            assert write(load(export(model, to).text).document) == write(model.document)


def test_a_cage_is_left_open_at_a_wrapped_edge():
    marks = scene(load("size: 4x4\nwrap: rows\nrules: [sudoku, cage: [r2c4 r2c1]]").model()).marks
    sides = [mark.figure.points for mark in marks if mark.role == "clue"]
    assert sorted(round(start.x) for start, end in sides if start.x == end.x and start != end) == [1, 3]


def test_decorations_are_drawn_and_kept_but_claim_nothing():
    model = load(DECORATED).model()
    assert len(model.claims) == len(load(DECORATED.partition("decorations")[0]).model().claims)
    assert sum(mark.role == "decoration" for mark in scene(model).marks) == 4
    dark = [mark.figure for mark in scene(model, lit=cells("r1c1")).marks if mark.role == "decoration"]
    assert [figure.text for figure in dark] == ["<b>Start"]
    for text in (write(model.document), export(model, "sudokupad").text):
        again = load(text).document
        assert (again.decorations, again.fog_triggers) == (model.document.decorations, model.document.fog_triggers)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("sircle: r1c1", "circle"),
        ("line: r1c1", "at least 2 places"),
        ("fill: r9c9", "not a cell of"),
        ("{circle: r1c1, colour: rde}", "no colour"),
        ("{circle: r1c1, size: -1}", "size is a number"),
    ],
)
def test_a_bad_decoration_is_refused_at_its_line(item, words):
    with pytest.raises(PuzzleError, match=words) as refusal:
        load(f"size: 4x4\ndecorations:\n  - {item}")
    assert refusal.value.line == 3


def test_with_triggers_only_they_lift_the_fog():
    model = load(DECORATED).model()
    assert lit_cells(model, cells("r4c3")) == cells("r1c1 r1c2")
    assert lit_cells(model, cells("r4c3 r4c4")) == cells("r1c1 r1c2 r2c2 r2c3")


def test_sudokupads_own_triggers_go_out_and_come_in():
    data = json.loads(lz.decompress(export(load(DECORATED).model(), "sudokupad").text.split("/scl", 1)[1]))
    del data["gridwright"]
    again = load("https://sudokupad.app/scl" + lz.compress(json.dumps(data))).document
    assert (again.fog, again.fog_triggers) == (cells("r1c1 r1c2"), {cells("r4c3 r4c4"): cells("r2c2 r2c3")})


def test_an_import_still_draws_what_got_no_meaning():
    document = pad(lines=[line("r1c1 r2c2", "#123456")], overlays=[shape("r3c3", fill="#ff0000"), label("r5c5", "Hi")])
    drawn = {(mark.kind, mark.places, mark.text) for mark in document.decorations}
    assert drawn == {("line", cells("r1c1 r2c2"), ""), ("circle", cells("r3c3"), ""), ("text", cells("r5c5"), "Hi")}
    assert document.unread
