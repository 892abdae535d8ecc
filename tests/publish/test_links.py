"""Links are unpacked by their envelopes, and compared with what the real players were seen to need."""

import html
import json
from dataclasses import replace

import pytest
from drawn import AWKWARD, SOLVED, defined, founding, model, unique

from gridwright import load
from gridwright.file.write import write
from gridwright.formats.links import lz
from gridwright.formats.penpa import envelope
from gridwright.publish.exporting import export
from gridwright.questions.solve import solve

OWN = defined(f"def low(c: Cell):\n    {json.dumps(AWKWARD, ensure_ascii=False)}\n    assert digit[c] < 3")
AWKWARD_PUZZLE = f"title: {json.dumps(AWKWARD, ensure_ascii=False)}\nauthor: A, <i>B</i>\n{OWN}"


def sudokupad(built, **options):
    return json.loads(lz.decompress(export(built, "sudokupad", **options).text.split("/scl", 1)[1]))


def penpa(built, **options):
    lines, answer, _ = envelope.decode(export(built, "penpa", **options).text)
    return lines, answer and json.loads(answer)


@pytest.mark.parametrize("to", ["sudokupad", "penpa", "yaml"])
@pytest.mark.parametrize("name", ["region-whispers", "narrow-cave", "trichroma", "gotta-catch-em-all"])
def test_a_founding_puzzle_reopens_with_its_exact_rules(name, to):
    built = founding(name)
    again = load(export(built, to).text).model()
    assert write(replace(again.document, notes="")) == write(replace(built.document, notes=""))
    assert [(c.rule, c.arguments) for c in again.clues] == [(c.rule, c.arguments) for c in built.clues]


@pytest.mark.parametrize("to", ["sudokupad", "penpa", "fpuzzles"])
def test_definitions_and_rulesets_travel_in_the_link(to, tmp_path):
    (tmp_path / "set.yaml").write_text(OWN, encoding="utf-8")
    text = export(unique(more=f"title: {json.dumps(AWKWARD, ensure_ascii=False)}"), "yaml").text
    (tmp_path / "p.yaml").write_text(text.replace("- sudoku", "- sudoku\n  - low: r2c3") + "\nuse: set.yaml", "utf-8")
    link = export(load(tmp_path / "p.yaml").model(), to).text
    again = load(link, files=False)
    assert (again.document.title, again.model().definitions["low"].text) == (AWKWARD, AWKWARD)
    assert again.solve().solution["digits"] == SOLVED


def test_the_drawing_alone_says_the_same_as_the_file():
    built = unique("cage: {r3c3 r3c4: 7}", "thermo: r2c3 r2c4 r3c4", "white-dot: r4c1 r4c2", "arrow: r2c1 r3c2 r4c3")
    data = sudokupad(built)
    del data["gridwright"]
    again = load("https://sudokupad.app/scl" + lz.compress(json.dumps(data))).model()
    assert {(c.rule, frozenset(c.cells)) for c in again.clues} == {(c.rule, frozenset(c.cells)) for c in built.clues}


def test_sudokupad_gets_the_text_the_check_and_the_fog():
    data = sudokupad(unique("low: r2c3", more=AWKWARD_PUZZLE + "fog: r1c2"))
    about = data["metadata"]
    assert (about["title"], about["author"]) == (AWKWARD, "A, <i>B</i>")
    assert AWKWARD in about["rules"]
    assert (about["solution"], about["msgcorrect"]) == ("1234341221434321", "Correct!\nSolution code: 4321")
    assert data["foglight"] == [[0, 1]]
    assert data["cells"][3] == [{}, {}, {}, {"value": "1"}]
    assert len(data["regions"]) == 4 and "norowcol" not in about


def test_sudokupad_checks_empty_cells_right_out_to_the_corners():
    data = sudokupad(founding("narrow-cave"))
    assert data["metadata"]["solution"] == "".join(solve(founding("narrow-cave")).solution["digits"]).replace(" ", "")
    assert {"cells": [[0, 0], [4, 4]], "hidden": True, "unique": False} in data["cages"]
    assert "never checks the shading" in export(founding("narrow-cave"), "sudokupad").notes[0]


def test_sudokupad_checks_groups_by_their_sizes_and_marks_no_repeats():
    built = founding("trichroma")
    data, sizes = sudokupad(built), "".join(solve(built).solution["sizes"]).replace(" ", "")
    typed = data["metadata"]["solution"]
    assert all(have in ("?", want) for have, want in zip(typed, sizes, strict=True))
    assert typed.count("?") == sum(clue.rule == "group-size" for clue in built.clues)
    assert (data["metadata"]["norowcol"], data["regions"]) == (True, [])


def test_sudokupad_says_that_it_cannot_check_a_loop():
    built = model("size: 2x2\nrules: [single-loop]")
    assert "solution" not in sudokupad(built)["metadata"]
    assert "cannot check the loop" in export(built, "sudokupad").notes[0]


def test_without_the_solution_no_link_holds_it_or_its_code():
    assert "4321" not in json.dumps(sudokupad(unique(), solution=False))
    lines, answer = penpa(unique(), solution=False)
    assert answer is None and "4321" not in "".join(lines)
    packed = export(unique(), "fpuzzles", solution=False).text.split("load=")[1]
    assert "4321" not in lz.decompress(packed) and "solution" not in json.loads(lz.decompress(packed))


def test_penpa_gets_text_as_text():
    lines, _ = penpa(unique("low: r2c3", more=AWKWARD_PUZZLE))
    header = lines[0].split(",")
    assert len(header) == 21 and "<" not in lines[0]
    assert html.unescape(header[15].replace("%2C", ",")) == f"Title: {AWKWARD}"
    assert AWKWARD in html.unescape(envelope.unescape(header[18]))
    assert (lines[17], lines[18]) == ('["noconflict"]', "Correct!%2DSolution code: 4321")


def test_penpa_checks_the_digits_that_are_not_given():
    lines, answer = penpa(unique())
    assert json.loads(lines[7]) == {"sol_number": True}
    assert answer == [[], [], [], [], ["28,1", "29,2", "35,1", "37,3", "42,4", "43,3", "44,2"], []]


@pytest.mark.parametrize(
    ("text", "option", "position", "entries"),
    [
        ("size: 2x2\nrules: [single-loop]", "sol_loopline", 1, ["14,15,1", "14,20,1", "15,21,1", "20,21,1"]),
        ("size: 1x2\nrules: [shading, shaded-cell: r1c2, unshaded-cell: r1c1]", "sol_surface", 0, ["15"]),
        ("size: 1x2\nrules: [akari: r1c1]", "sol_akari", 5, ["15,3H"]),
        ("size: 1x2\nrules: [shikaku, group-size: {r1c1: 1, r1c2: 1}]", "sol_loopedge", 2, ["38,44,1"]),
        ("size: 1x1\nrules: [slitherlink]", "sol_loopedge", 2, ["31,32,1", "31,36,1", "32,37,1", "36,37,1"]),
    ],
)
def test_penpa_checks_each_kind_of_layer(text, option, position, entries):
    lines, answer = penpa(model(text))
    assert json.loads(lines[7]) == {option: True}
    assert answer == [entries if i == position else [] for i in range(6)]


def test_penpa_makes_a_margin_for_outside_clues_and_says_what_it_cannot_show():
    built = unique("x-sum: {left r4: 10, bottom c4: 1}", more="fog: r1c1")
    lines, _ = penpa(built)
    assert (lines[0].split(",")[1:3], json.loads(lines[1])) == (["5", "5"], [0, 1, 1, 0])
    assert "fog" not in lines[0] and "no fog" in export(built, "penpa").notes[0]
    overlapping = unique("cage: {r1c1 r1c2: 3, r1c1 r2c1: 4}")
    assert "no room" in export(overlapping, "penpa").notes[0]


def test_sudokupad_marks_repeats_by_the_rules_and_not_by_the_solution():
    givens = "digits: 1-3\ngivens: |\n  13\n  21\n"
    cages = "cage: {r1c1 r2c1: 3}, sum-cage: {r1c2 r2c2: 4}"
    for solution in (True, False):
        data = sudokupad(model(f"size: 2x2\n{givens}rules: [{cages}]"), solution=solution)
        assert data["metadata"]["norowcol"]
        assert [cage.get("unique", True) for cage in data["cages"][:2]] == [True, False]
        assert "norowcol" not in sudokupad(model(f"size: 2x2\n{givens}rules: [latin]"), solution=solution)["metadata"]
