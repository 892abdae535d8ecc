"""SudokuMaker links: every built-in constraint. The grid is 6x6, so cell 7 is r2c2."""

import pytest
from made_links import GREEN, maker, rules_of, unread_of

from gridwright.errors import PuzzleError
from gridwright.grid.cells import Cell
from gridwright.puzzle.build import build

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
    ({"type": 16, "groups": masks("123", "456")}, {"global-groups": {"groups": [[1, 2, 3], [4, 5, 6]]}}),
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
        {"grouped-line": {"line": ON_LINE[0], "groups": [[1], [2, 3]]}},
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


@pytest.mark.parametrize(("override", "exempt"), [(True, {"exempt": ["r1c1 r1c2"]}), (False, {})])
def test_a_white_dot_may_override_the_negative_ratio(override, exempt):
    white = {"type": 200, "clues": [{"edge": 1, "value": 1}], "overrideNegativeRatios": override}
    assert rules_of(maker(white, {"type": 201, "negative": [2]}))["no-ratio"] == {"n": 2, **exempt}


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
