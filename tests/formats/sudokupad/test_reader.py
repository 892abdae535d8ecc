"""SudokuPad links: from drawings and rule text to rules, and an honest list of the rest."""

import json
from urllib.parse import quote

import pytest
from made_links import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    SOLVED,
    fills,
    fpuzzles_data,
    label,
    line,
    pad,
    pad_data,
    pairs,
    rules_of,
    shape,
    unread_of,
)  # fmt: skip

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.file.write import write
from gridwright.formats.links import lz
from gridwright.formats.read import read
from gridwright.formats.sudokupad import reader as sudokupad
from gridwright.grid.cells import Cell
from gridwright.questions.solve import solve

BULB = {"fill": GREY, "rim": GREY}


def arrow(*points):
    return {"wayPoints": points, "color": GREY, "thickness": 3, "headLength": 0.3}


def cage(cells, value=""):
    return {"cells": pairs(cells), "value": value}


CASES = {
    "a thermometer drawn from its tip, with a branch": (
        "",
        {"lines": [line("r1c4 r1c1"), line("r1c2 r3c2")], "underlays": [shape("r1c1", **BULB)]},
        {"thermo": ["r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r2c2 r3c2"]},
    ),
    "a bulb in the middle": (
        "Digits on a thermometer increase or stay the same.",
        {"lines": [line("r1c1 r1c3")], "underlays": [shape("r1c2", **BULB)]},
        {"slow-thermo": ["r1c2 r1c3", "r1c2 r1c1"]},
    ),
    "arrows that start at the rim, stop short and fork": (
        "",
        {"arrows": [arrow([0.5, 0.9], [0.5, 2.3]), arrow([0.5, 1.5], [1.3, 1.5])], "overlays": [shape("r1c1")]},
        {"arrow": ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2"]},
    ),
    "a pill": (
        "",
        {"arrows": [arrow([0.9, 1.5], [3.5, 1.5])], "overlays": [shape("r1c1 r1c2", width=1.8)]},
        {"pill-arrow": {"r1c2 r2c2 r3c2 r4c2": "r1c1 r1c2"}},
    ),
    "dots and letters": (
        "",
        {
            "overlays": [
                shape("r1c1 r1c2", 0.3), shape("r1c1 r2c1", 0.3, "#000"), label("r3c1 r3c2", "X"),
                label("r4c1 r5c1", "V"),
            ]
        },
        {"white-dot": ["r1c1 r1c2"], "black-dot": ["r1c1 r2c1"], "x-pair": ["r3c1 r3c2"], "v-pair": ["r4c1 r5c1"]},
    ),
    "all dots given": (
        "Kropki rules apply. All dots are given.",
        {"overlays": [shape("r1c1 r1c2", 0.3)]},
        {"white-dot": ["r1c1 r1c2"], "kropki-negative": None},
    ),
    "only the Xs all given": (
        "Digits joined by an X sum to 10. All Xs are given.",
        {"overlays": [label("r1c1 r1c2", "X")]},
        {"x-pair": ["r1c1 r1c2"], "no-sum": {"total": 10, "exempt": ["r1c1 r1c2"]}},
    ),
    "inequality signs as text, turned text and a chevron": (
        "An inequality sign points to the smaller digit.",
        {
            "overlays": [label("r1c1 r1c2", "<"), label("r2c1 r3c1", ">", angle=270)],
            "lines": [{"wayPoints": [[4.4, 0.95], [4.5, 1.05], [4.6, 0.95]], "color": "#000", "thickness": 2}],
        },
        {"greater-than": ["r1c2 r1c1", "r3c1 r2c1", "r5c1 r5c2"]},
    ),
    "a quadruple with its digits placed one by one": (
        "",
        {"overlays": [shape("r1c1 r2c2", 0.62), label([0.88, 0.92], 1), label([0.88, 1.08], 1), label([1.12, 1], 4)]},
        {"quadruple": {"r1c1 r1c2 r2c1 r2c2": [1, 1, 4]}},
    ),
    "cages that allow repeats": (
        "Digits in a cage sum to its clue. Digits may repeat in cages.",
        {"cages": [cage("r1c1 r1c2", 7), cage("r3c1 r3c2", "<6")]},
        {"sum-cage": {"r1c1 r1c2": 7, "r3c1 r3c2": "<6"}},
    ),
    "a little killer": (
        "",
        {"overlays": [label([-0.5, 2.5], 9)], "arrows": [arrow([-0.27, 2.27], [-0.07, 2.07])]},
        {"little-killer": {"down-left r1c2": 9}},
    ),
    "sandwiches with their own crusts": (
        "A clue outside the grid is the sum of the digits between the 2 and the 5 in that row or column.",
        {"overlays": [label([6.5, 0.5], 0)]},
        {"sandwich": {"view": "bottom c1", "total": 0, "crusts": [2, 5]}},
    ),
    "lines by colour": (
        "Neighbours on a green line differ by at least 3. Purple lines hold a set of consecutive digits.",
        {"lines": [line("r1c1 r1c3", GREEN), line("r2c1 r2c2", PINK), line("r2c3 r2c2", PINK)]},
        {"whisper": {"r1c1 r1c2 r1c3": 3}, "renban": ["r2c1 r2c2 r2c3"]},
    ),
    "lines by their usual colours": (
        "Dutch whispers and region sum lines apply.",
        {"size": 9, "lines": [line("r1c1 r1c2", ORANGE), line("r2c3 r2c4", BLUE)]},
        {"whisper": {"r1c1 r1c2": 4}, "region-sum": ["r2c3 r2c4"]},
    ),
    "a forked renban": (
        "Renban lines apply.",
        {"lines": [line("r1c1 r1c3", BLUE), line("r1c2 r2c2", BLUE)]},
        {"renban": ["r1c1 r1c2 r1c3 r1c2 r2c2"]},
    ),
    "between lines are cut at each circle": (
        "Digits on a line are between the digits in its circles.",
        {"lines": [line("r1c1 r1c5")], "overlays": [shape(cell) for cell in ("r1c1", "r1c3", "r1c5")]},
        {"between": ["r1c1 r1c2 r1c3", "r1c3 r1c4 r1c5"]},
    ),
    "a diagonal, and the hidden cage that goes with it": (
        "",
        {
            "lines": [{"wayPoints": [[0, 6], [6, 0]], "color": BLUE, "thickness": 2}],
            "cages": [{"cells": [[i, 5 - i] for i in range(6)], "hidden": True, "unique": True}],
        },
        {"rising-diagonal": None},
    ),
    "odd, even and clones": (
        "The blue areas are clones.",
        {
            "overlays": [shape("r6c1", **BULB), shape("r6c2", rounded=False, **BULB)],
            "underlays": fills("r1c1 r1c2 r4c4 r4c5", BLUE),
        },
        {"clone": {"r1c1 r1c2": "r4c4 r4c5"}, "odd": ["r6c1"], "even": ["r6c2"]},
    ),
    "counting circles include an arrow's": (
        "A digit in a circle shows how many circles contain that digit.",
        {"arrows": [arrow([0.5, 0.9], [0.5, 2.3])], "overlays": [shape("r1c1"), shape("r4c4")]},
        {"counting-circles": ["r1c1 r4c4"], "arrow": ["r1c1 r1c2 r1c3"]},
    ),
    "lines that only redraw the boxes": (
        "Anti-king rules apply.",
        {"lines": [{"wayPoints": [[0, 3], [6, 3]], "color": "#000000", "thickness": 4}]},
        {"anti-king": None},
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_marks_get_their_rules(name):
    text, parts, rules = CASES[name]
    document = pad(text, **parts)
    assert (rules_of(document), unread_of(document)) == ({"sudoku": None, **rules}, [])
    assert len(build(read(write(document))).clues) == len(build(document).clues)


def test_marks_without_a_meaning_are_listed_and_named():
    document = pad(
        "Normal sudoku rules apply. Blue lines hold primes.",
        lines=[line("r1c1 r1c3", BLUE)],
        overlays=[shape("r4c4"), shape("r5c5"), label([2.5, -0.5], 12)],
    )
    assert unread_of(document) == [
        "Blue lines hold primes.",
        "white circles at r4c4 r5c5",
        "outside clue '12' at left r3",
        "blue line at r1c1 r1c2 r1c3",
    ]
    assert {name: len(cells) for name, cells in document.marks.items()} == {
        "white_circles": 2, "outside_clue_1": 6, "blue_line_1": 3,
    }  # fmt: skip
    assert document.notes == "Normal sudoku rules apply. Blue lines hold primes."


@pytest.mark.parametrize(
    ("text", "parts", "unread"),
    [
        ("Neighbours on a green line differ by at least 5.", {}, "Neighbours"),
        ("Grey lines are palindromes.", {"lines": [line("r1c1 r1c3"), line("r1c2 r3c2")]}, "Grey lines"),
        ("Red dots join consecutive digits. All red dots are given.", {}, "All red dots"),
        ("", {"lines": [{"d": "M0 0Q9 9 30 4", "color": GREEN}]}, "The curve"),
        ("", {"lines": [{"wayPoints": [[1, 0], [1, 1]], "color": "#000000", "thickness": 4}]}, "black border"),
        ("", {"metadata": {"bgimage": "clues.png"}}, "The background picture"),
        ("", {"cages": [cage("r1c1 r1c2", "A")]}, "cage 'A'"),
        ("", {"solution": "123"}, "The stored solution"),
        ("Normal sudoku rules apply.", {"regions": []}, "The boxes"),
    ],
)
def test_nothing_is_dropped_in_silence(text, parts, unread):
    assert unread_of(pad(text, **parts))[0].startswith(unread)


def verdict(text, solution=SOLVED):
    cells = [[{"value": digit} for digit in SOLVED[i : i + 6]] for i in range(0, 30, 6)] + [[{}] * 6]
    return solve(build(pad(text, cells=cells, solution=solution)), Budget(30))


def test_only_a_whole_reading_is_a_proof():
    assert verdict("Normal sudoku rules apply.").status == "unique"
    partial = verdict("Normal sudoku rules apply. One given is a lie.")
    assert (partial.status, partial.partial) == ("unknown", "unique")
    assert verdict("Normal sudoku rules apply.", SOLVED[::-1]).status == "unknown"


def test_a_guess_is_kept_only_if_the_stored_solution_suits_it():
    text = "Each magical pink line holds a set of consecutive digits."
    kept = pad(text, lines=[line("r1c1 r1c3", PINK)], solution=SOLVED)
    assert rules_of(kept)["renban"] == ["r1c1 r1c2 r1c3"]
    assert unread_of(kept) == [text]
    assert "renban" in kept.unread[0].why
    for solution in (SOLVED, ""):
        dropped = pad(text, lines=[line("r1c1 r2c1", PINK)], solution=solution)
        assert (list(rules_of(dropped)), list(dropped.marks)) == (["sudoku"], ["purple_line_1"])


def test_a_margin_becomes_holes():
    regions = [[[r + 1, k + 1] for r, k in region] for region in pad_data()["regions"]]
    cells = [[{"value": 7} if (r, k) == (2, 0) else {} for k in range(8)] for r in range(8)]
    document = pad("X-sums apply.", cells=cells, regions=regions)
    assert (len(document.grid.holes), document.digits, unread_of(document)) == (28, (1, 2, 3, 4, 5, 6), [])
    assert solve(build(document), Budget(30)).status == "multiple"
    assert list(rules_of(document)) == ["sudoku", "x-sum"]


def test_settings_in_cages_and_fog():
    cages = [{"value": "title: Mist"}, {"value": f"solution: {SOLVED}"}, cage("r1c1", "FOW"), cage("r6c6", "FOGLIGHT")]
    document = pad(cages=cages)
    assert (document.title, document.stored["digits"][1], unread_of(document)) == ("Mist", "4 5 6 1 2 3", [])
    assert document.fog == (Cell(1, 1), Cell(1, 2), Cell(2, 1), Cell(2, 2), Cell(6, 6))


def test_digits_from_the_text():
    assert pad("Place the digits 0-5 in each row, column and box.").digits == (0, 1, 2, 3, 4, 5)


PACKED = lz.compress(json.dumps(pad_data(title="Found >>> ???")))


@pytest.mark.parametrize(
    "link",
    [
        f"scl{PACKED}",
        f"https://sudokupad.app/sudoku/ctc{quote(PACKED, safe='')}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/?puzzleid=scl{PACKED}&x=1",
        "https://sudokupad.app/fpuzzles" + lz.compress(json.dumps(fpuzzles_data(title="Found >>> ???"))),
        "{t:'Found >>> ???',ce:[[,],[,]]}",
    ],
)
def test_envelopes(link):
    assert read(link, files=False).title == "Found >>> ???"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"scl{PACKED[:60]}", "stops short"),
        ("scl" + lz.compress("[1]"), "holds no puzzle"),
        ("https://sudokupad.app/packN4IgABCDEFGHIJKLMNOPQRSTUV", "'pack' links"),
        ('{"cells": []}', "0x0"),
        (json.dumps(pad_data(lines=[{"wayPoints": [[0, "x"]]}])), r"lines\[0\].wayPoints\[0\]\[1\] should be a number"),
    ],
)
def test_bad_links(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        sudokupad.read(text)


def reading(text="", **parts):
    document = pad(text, **parts)
    return {rule: clues for rule, clues in rules_of(document).items() if rule != "sudoku"}, unread_of(document)


def test_global_rules():
    flags = {"global": ["antiknight", "antixv", "nonconsecutive", "antisum"]}
    assert reading(overlays=[label("r1c1 r1c2", "V")], **flags) == (
        {"anti-knight": None, "v-pair": ["r1c1 r1c2"], "xv-negative": None, "nonconsecutive": None},
        ["The global rule 'antisum'"],
    )


def test_the_rules_of_parts_of_the_grid_are_listed():
    assert reading(metadata={"grids": [{"rules": "Anti-king"}]})[1] == ["The rules of each part of the grid"]


@pytest.mark.parametrize(
    ("cage", "rules", "unread"),
    [
        ({"cageValue": "r1c1=5"}, {"cage": {"r1c1 r2c4": 5}}, []),
        ({"style": "extraregion"}, {"extra-region": ["r1c1 r2c4"]}, []),
        ({"style": "fpColumnIndexer", "value": "5"}, {}, ["black drawing '5' at r1c1 r2c4"]),
        ({"type": "disjoint", "style": None, "unique": True}, {"all-different": ["r1c1 r2c4"]}, []),
        ({"style": "hidden", "value": "5"}, {}, ["drawing '5' at r1c1 r2c4"]),
    ],
)
def test_only_a_dashed_cage_is_a_killer_cage(cage, rules, unread):
    assert reading(cages=[{"cells": pairs("r1c1 r2c4"), **cage}]) == (rules, unread)


BAR = shape("r1c1 r1c2", 1, "#000000", rounded=False) | {"width": 0.1}


@pytest.mark.parametrize(
    ("parts", "unread"),
    [
        ({"lines": [line("r1c1 r1c2", "") | {"stroke": GREEN}]}, ["green line at r1c1 r1c2"]),
        ({"lines": [line("r1c1 r1c1", GREEN, 30)]}, ["green drawing at r1c1"]),
        ({"overlays": [BAR]}, ["black drawing at r1c1 r1c2"]),
        ({"overlays": [shape("r1c1 r1c2", 0.3, opacity=0)]}, []),
        ({"overlays": [shape("r1c1 r1c2", 0.3, transform="translate(64 0)")]}, ["The moved drawing overlays[0]"]),
    ],
)
def test_marks_are_taken_as_they_show(parts, unread):
    assert reading(**parts) == ({}, unread)


@pytest.mark.parametrize(
    ("text", "size", "cells"),
    [
        ("German whispers apply.", 6, "r1c1 r1c2"),
        ("Entropic lines apply.", 8, "r1c1 r1c2"),
        ("Global entropy applies.", 4, ""),
        ("Zipper lines apply.", 6, "r1c1 r1c2 r2c2 r2c1 r1c1"),
        ("Palindromes apply.", 6, "r1c1 r1c2 r2c2 r2c1 r1c1"),
    ],
)
def test_a_name_that_does_not_settle_the_rule_is_unread(text, size, cells):
    rules, unread = reading(text, size=size, lines=[line(cells)])
    assert (rules, unread[0]) == ({}, text)


def test_a_cage_that_is_not_unique_allows_repeats():
    cages = [cage("r1c1 r2c4", 4) | {"unique": False}]
    assert reading(cages=cages) == ({"sum-cage": {"r1c1 r2c4": 4}}, [])
    assert "cage" in reading("Digits in cages do not repeat.", cages=cages)[0]
