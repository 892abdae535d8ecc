"""SudokuMaker links: every built-in constraint. The grid is 6x6, so cell 7 is r2c2."""

import json

import pytest
from made_links import GREEN, maker, maker_data, rules_of, unread_of

from gridwright.compile.build import build
from gridwright.errors import PuzzleError
from gridwright.formats.read import read as read_input
from gridwright.grid.cells import Cell

LINE, ON_LINE = [[0, 1, 8]], ["r1c1 r1c2 r2c3"]
WHOLE = {10: "falling-diagonal", 11: "rising-diagonal", 12: "anti-king", 13: "anti-knight", 14: "disjoint-groups"}
IN_CELL = {100: "even", 101: "odd", 102: "maximum", 103: "minimum", 600: "row-indexer", 601: "column-indexer"}
LINES = {400: "renban", 402: "palindrome", 403: "between", 404: "region-sum", 405: "sequence", 409: "double-arrow"}
OUTSIDE = {501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered-room"}


def masks(*groups):
    return [sum(1 << int(digit) for digit in group) for group in groups]


CASES = [
    *(({"type": kind}, {rule: None}) for kind, rule in WHOLE.items()),
    *(({"type": kind, "cells": [7]}, {rule: ["r2c2"]}) for kind, rule in IN_CELL.items()),
    *(({"type": kind, "lines": LINE}, {rule: ON_LINE}) for kind, rule in LINES.items()),
    *(({"type": k, "clues": [{"outerCell": 23, "value": 3}]}, {rule: {"right r2": 3}}) for k, rule in OUTSIDE.items()),
    ({"type": 13, "disabled": True}, {}),
    ({"type": 15}, {"nonconsecutive": None}),
    ({"type": 16, "groups": masks("12", "34", "56")}, {"global-entropy": None}),
    ({"type": 16, "groups": masks("14", "25", "36")}, {"global-mod": None}),
    ({"type": 16, "groups": masks("123", "456")}, {"global-groups": [[1, 2, 3], [4, 5, 6]]}),
    (
        {"type": 200, "clues": [{"edge": 1, "value": 1}, {"edge": 19, "value": 3}]},
        {"white-dot": ["r1c1 r1c2"], "difference": {"r2c2 r3c2": 3}},
    ),
    (
        {"type": 201, "clues": [{"edge": 1, "value": 2}], "negative": [3]},
        {"black-dot": ["r1c1 r1c2"], "no-ratio": {"n": 3, "exempt": ["r1c1 r1c2"]}},
    ),
    (
        {"type": 202, "clues": [{"edge": 6, "value": 10}], "negative": [5, 10]},
        {"x-pair": ["r1c1 r2c1"], "xv-negative": None},
    ),
    ({"type": 300, "thermometers": LINE}, {"thermo": ON_LINE}),
    ({"type": 300, "thermometers": LINE, "slow": True}, {"slow-thermo": ON_LINE}),
    (
        {"type": 301, "cages": [{"cells": [0, 1], "value": 7}, {"cells": [6, 7], "value": 0}]},
        {"cage": [{"r1c1 r1c2": 7}, ["r2c1 r2c2"]]},
    ),
    ({"type": 302, "groups": [[0, 15], [1, 16]]}, {"clone": {"r1c1": "r3c4", "r1c2": "r3c5"}}),
    ({"type": 303, "clues": [{"corner": 8, "digits": [1, 2]}]}, {"quadruple": {"r1c1 r1c2 r2c1 r2c2": [1, 2]}}),
    ({"type": 304, "cages": [{"cells": [0, 1], "value": "15"}]}, {"look-and-say": {"r1c1 r1c2": [1, 5]}}),
    ({"type": 305, "cells": [0, 35]}, {"all-different": ["r1c1 r6c6"]}),
    ({"type": 401, "lines": LINE, "minDifference": 3}, {"whisper": {ON_LINE[0]: 3}}),
    ({"type": 404, "lines": LINE, "singleRegionTotals": True}, {"region-total": ON_LINE}),
    ({"type": 406, "lines": LINE, "groups": masks("246", "135")}, {"parity-line": ON_LINE}),
    ({"type": 406, "lines": LINE, "groups": masks("12", "34", "56")}, {"entropic": ON_LINE}),
    (
        {"type": 406, "lines": LINE, "groups": masks("1", "23")},
        {"grouped-line": {ON_LINE[0]: [[1], [2, 3]]}},
    ),
    ({"type": 407, "lines": LINE}, {"lockout": {ON_LINE[0]: 3}}),
    ({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": LINE}]}, {"arrow": ON_LINE}),
    ({"type": 500, "clues": [{"outerCell": 3, "value": 5, "diagonal": 1}]}, {"little-killer": {"down-left r1c2": 5}}),
    ({"type": 500, "clues": [{"outerCell": 0, "value": 9, "diagonal": -1}]}, {"little-killer": {"down-right r1c1": 9}}),
]


@pytest.mark.parametrize(("constraint", "rules"), CASES, ids=lambda value: str(value.get("type", "")))
def test_constraints(constraint, rules):
    document = maker(constraint)
    assert (rules_of(document), unread_of(document)) == ({"sudoku": None, **rules}, [])
    assert {clue.rule for clue in build(document).clues} == {"sudoku", *rules}


@pytest.mark.parametrize(("override", "ban"), [(True, {"n": 2, "exempt": ["r1c1 r1c2"]}), (False, 2)])
def test_a_white_dot_may_override_the_negative_ratio(override, ban):
    white = {"type": 200, "clues": [{"edge": 1, "value": 1}], "overrideNegativeRatios": override}
    assert rules_of(maker(white, {"type": 201, "negative": [2]}))["no-ratio"] == ban


def test_cosmetics_get_their_meaning_from_the_text():
    lines = {"type": 2000, "lines": [[{"x": 0.5, "y": 1.5}, {"x": 2.5, "y": 1.5}]], "style": {"color": GREEN}}
    ring = {"type": "ellipse", "rx": 0.4, "ry": 0.4, "fill": "#ffffff", "stroke": "#000000"}
    symbols = {"type": 2002, "params": [{"type": "text", "text": "?"}, ring], "symbols": [[4.5, 0.5, 1], [5.5, 5.5]]}
    document = maker(lines, symbols, comment="Green lines are palindromes. Counting circles apply.")
    assert rules_of(document) == {"sudoku": None, "palindrome": ["r2c1 r2c2 r2c3"], "counting-circles": ["r1c5"]}
    assert unread_of(document) == ["text '?' at r6c6"]


def test_scripts_and_new_constraints_are_listed():
    custom = {"type": 1000, "definition": {"name": "Mine", "backend": {"code": "while (true) {}"}}}
    assert unread_of(maker(custom, {"type": 777})) == ["The custom constraint 'Mine'", "The constraint of type 777"]


def test_a_custom_grid_has_only_the_rules_that_it_lists():
    grid = {"type": "custom", "height": 2, "width": 3, "minDigit": 0, "maxDigit": 4}
    bare, latin = maker(constraints=[], **grid), maker(constraints=[{"type": 2003}], **grid)
    assert (str(bare.grid), bare.digits, rules_of(bare), rules_of(latin)) == (
        "2x3",
        (0, 1, 2, 3, 4),
        {},
        {"latin": None},
    )


def test_cells_and_fog():
    document = maker({"type": 4000, "cells": [0]}, cells=[{"value": 1, "given": True}, {"value": 2}])
    assert (document.givens, document.stored["digits"][0]) == ({Cell(1, 1): 1}, "1 2 ? ? ? ?")
    assert document.fog == (Cell(1, 1),)


def test_a_cell_off_the_grid_is_refused():
    with pytest.raises(PuzzleError, match=r"constraints\[2\].cells\[0\] should be a whole number from 0 to 35"):
        maker({"type": 100, "cells": [36]})


def read(*constraints, **parts):
    document = maker(*constraints, **parts)
    build(document)
    return {rule: clues for rule, clues in rules_of(document).items() if rule != "sudoku"}, unread_of(document)


FORK = [[1, 2, 3], [2, 8]]


def test_lines_that_meet_are_one_line():
    walk = ["r1c2 r1c3 r1c4 r1c3 r2c3"]
    assert read({"type": 400, "lines": [*FORK, [30, 31]]}) == ({"renban": [*walk, "r6c1 r6c2"]}, [])
    assert read({"type": 404, "lines": FORK, "singleRegionTotals": True}) == ({"region-total": walk}, [])
    for text in ("", "Region sum lines apply."):
        sums = {"equal-sums": ["r1c2 r1c3 r2c3", "r1c4"]}
        assert read({"type": 404, "lines": FORK}, comment=text) == (sums, [])


def test_lines_of_two_constraints_stay_apart():
    assert read(*({"type": 400, "lines": [line]} for line in FORK))[0] == {"renban": ["r1c2 r1c3 r1c4", "r1c3 r2c3"]}


def test_dots_make_exceptions_to_nonconsecutive():
    white, black = ({"type": kind, "clues": [{"edge": 1}]} for kind in (200, 201))
    assert read({"type": 15}, white)[0] == {"white-dot": ["r1c1 r1c2"], "nonconsecutive": None}
    assert read({"type": 15}, black | {"overrideNegativeDifferences": False})[0]["nonconsecutive"] is None
    assert read({"type": 15}, black)[0]["no-difference"] == {"n": 1, "exempt": ["r1c1 r1c2"]}
    overriding = black | {"overrideNegativeDifferences": True}
    assert read({"type": 15}, overriding)[0]["no-difference"] == {"n": 1, "exempt": ["r1c1 r1c2"]}


def test_a_blank_xv_clue_only_frees_its_edge():
    rules, _ = read({"type": 202, "clues": [{"edge": 1, "value": 0}], "negative": [5]})
    assert rules == {"no-sum": {"total": 5, "exempt": ["r1c1 r1c2"]}}


def symbol(**style):
    return {"type": 2002, "params": [style], "symbols": [[0.5, 0.5]]}


CLEAR_CAGE = {"type": 2001, "cages": [{"cells": [0], "value": "3"}], "style": {"cage": {"color": "#00000000"}}}


@pytest.mark.parametrize(
    ("constraint", "unread"),
    [
        (CLEAR_CAGE, ["drawing '3' at r1c1"]),
        (symbol(type="star", fill="#cccccc"), ["grey drawing at r1c1"]),
        (symbol(type="ellipse", rx=0.2, ry=0.2, fill="#ffffff", stroke="#000000", strokeWidth=0), []),
        ({"type": 409, "lines": [[0, 1]]}, ["drawing 'double arrow' at r1c1 r1c2"]),
        ({"type": 406, "lines": [], "groups": []}, []),
        ({"type": 406, "lines": LINE, "groups": []}, ["The entropy lines"]),
    ],
)
def test_what_states_no_rule(constraint, unread):
    assert read(constraint) == ({}, unread)


def test_settings_that_cast_doubt_are_listed():
    assert read({"type": 13, "solverIgnored": True})[1] == ["The constraint of type 13"]
    assert read({"type": 13, "name": "Mine", "wraps": True})[1] == ["The option 'wraps' of the constraint 'Mine'"]
    cells = [{"colors": 2, "candidates": 6}]
    assert read(cells=cells)[1] == []
    shown = {"sudokuPad": {"showColorMarks": True, "showDigits": True}}
    assert read(cells=cells, export=shown)[1] == ["The setter's colours", "The setter's pencil marks"]


def test_the_first_format_writes_zero_for_no_value():
    data = maker_data({"type": 502, "clues": [{"outerCell": 1, "value": 0}]}, cells=[{"value": 0}])
    document = read_input(json.dumps(data | {"formatVersion": "1.0.0"}))
    assert (rules_of(document), document.stored, document.unread) == ({"sudoku": None}, None, ())


def test_the_size_must_hold_the_cells():
    assert str(maker(size=None, width=6, height=6).grid) == "6x6"
    with pytest.raises(PuzzleError, match="at most 36 cells"):
        maker(cells=[{}] * 81)


def test_a_fortress_cell_is_exempt_only_from_its_own_constraint():
    assert "greater-than" not in read({"type": 102, "cells": [0, 1]})[0]
    apart = read({"type": 102, "cells": [0]}, {"type": 102, "cells": [1]})[0]
    assert apart["greater-than"] == ["r1c1 r1c2", "r1c2 r1c1"]
    nested = read({"type": 103, "cells": [0, 1]}, {"type": 103, "cells": [1]})[0]
    assert nested["greater-than"] == ["r1c1 r1c2"]


def test_counting_circles():
    assert read({"type": 306, "cells": [7, 0]}) == ({"counting-circles": ["r1c1 r2c2"]}, [])


def test_a_line_that_runs_into_itself_counts_each_cell_once():
    rules, _ = read({"type": 404, "lines": [[2, 3, 4, 10, 3]]})
    assert rules == {"equal-sums": ["r1c3", "r1c4 r1c5 r2c5"]}
