"""f-puzzles links: every built-in constraint, and how the rule text bears on them."""

import json

import pytest
from made_links import GREEN, SOLVED, fpuzzles, fpuzzles_data, rules_of, unread_of

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.fpuzzles import keys
from gridwright.formats.read import read
from gridwright.grid.cells import Cell
from gridwright.questions.solve import solve

LINE, ON_LINE = [["R1C1", "R1C2", "R2C3"]], ["r1c1 r1c2 r2c3"]
EDGE, ON_EDGE = ["R1C1", "R1C2"], "r1c1 r1c2"
CASES = [
    *(({key: True}, {rule: None}) for key, rule in keys.FLAGS.items()),
    *(({key: [{"cell": "R2C3"}]}, {rule: ["r2c3"]}) for key, rule in keys.IN_CELL.items()),
    *(({key: [{"cells": EDGE}]}, {rule: ["r1c1", "r1c2"]}) for key, rule in keys.INDEXERS.items()),
    *(
        ({key: [{"lines": LINE}]}, {keys.LINES[key]: ON_LINE})
        for key in keys.LINES
        if key not in ("whispers", "lockout")
    ),
    ({"whispers": [{"lines": LINE}]}, {"whisper": {ON_LINE[0]: 3}}),
    ({"whispers": [{"lines": LINE, "value": "5"}]}, {"whisper": ON_LINE}),
    ({"lockout": [{"lines": LINE}]}, {"lockout": {ON_LINE[0]: 3}}),
    ({"diagonal+": True, "diagonal-": False}, {"rising-diagonal": None}),
    ({"sandwichsum": [{"cell": "R2C7", "value": "0"}, {"cell": "R0C1"}]}, {"sandwich": {"right r2": 0}}),
    ({"xsum": [{"cell": "R0C2", "value": "8"}]}, {"x-sum": {"top c2": 8}}),
    ({"skyscraper": [{"cell": "R7C2", "value": 3}]}, {"skyscraper": {"bottom c2": 3}}),
    ({"littlekillersum": [{"cell": "R3C0", "direction": "UR", "value": "5"}]}, {"little-killer": {"up-right r2c1": 5}}),
    ({"killercage": [{"cells": EDGE, "value": "7"}, {"cells": LINE[0]}]}, {"cage": [{ON_EDGE: 7}, ON_LINE]}),
    ({"extraregion": [{"cells": EDGE}]}, {"extra-region": [ON_EDGE]}),
    ({"clone": [{"cells": EDGE, "cloneCells": ["R4C5", "R4C4"]}]}, {"clone": {ON_EDGE: "r4c5 r4c4"}}),
    ({"difference": [{"cells": EDGE, "value": "3"}]}, {"difference": {ON_EDGE: 3}}),
    ({"xv": [{"cells": EDGE, "value": "V"}], "negative": ["xv"]}, {"v-pair": [ON_EDGE], "xv-negative": None}),
    (
        {"quadruple": [{"cells": [*EDGE, "R2C1", "R2C2"], "values": [1, 1]}]},
        {"quadruple": {"r1c1 r1c2 r2c1 r2c2": [1, 1]}},
    ),
    ({"arrow": [{"cells": ["R1C1"], "lines": LINE}]}, {"arrow": ON_LINE}),
    ({"arrow": [{"cells": ["R2C1", "R1C1"], "lines": LINE}]}, {"pill-arrow": {ON_LINE[0]: "r1c1 r2c1"}}),
    (
        {"ratio": [{"cells": EDGE}], "nonconsecutive": True},
        {"black-dot": [ON_EDGE], "no-difference": {"n": 1, "exempt": [ON_EDGE]}},
    ),
    (
        {"ratio": [{"cells": EDGE, "value": "3"}], "negative": ["ratio"]},
        {"ratio": {ON_EDGE: 3}, "no-ratio": {"n": 3, "exempt": [ON_EDGE]}},
    ),
    ({"nonconsecutive": True, "negative": ["ratio"]}, {"kropki-negative": None}),
    ({"grid": [[{"givenPencilMarks": [1, 2], "centerPencilMarks": [3]}]]}, {"pencil-marks": {"r1c1": [1, 2]}}),
    # A cosmetic twin is no second line, and cosmetics alone get their meaning from the text.
    ({"renban": [{"lines": LINE}], "line": [{"lines": LINE, "outlineC": GREEN}]}, {"renban": ON_LINE}),
    ({"ruleset": "Green lines are renbans.", "line": [{"lines": LINE, "outlineC": GREEN}]}, {"renban": ON_LINE}),
    # Solvers see only the picture and the text, so the text overrules a constraint that was borrowed for its looks.
    ({"ruleset": "Slow thermos apply.", "thermometer": [{"lines": LINE}]}, {"slow-thermo": ON_LINE}),
    ({"ruleset": "X-sums apply.", "sandwichsum": [{"cell": "R0C2", "value": "8"}]}, {"x-sum": {"top c2": 8}}),
    ({"ruleset": "Double arrows apply.", "betweenline": [{"lines": LINE}]}, {"double-arrow": ON_LINE}),
    (
        {"ruleset": "Cages show their products.", "killercage": [{"cells": EDGE, "value": "6"}]},
        {"product-cage": {ON_EDGE: 6}},
    ),
]


@pytest.mark.parametrize(("parts", "rules"), CASES, ids=lambda value: "+".join(value))
def test_constraints(parts, rules):
    document = fpuzzles(**parts)
    assert (rules_of(document), unread_of(document)) == ({"sudoku": None, **rules}, [])
    assert {clue.rule for clue in build(document).clues} == {"sudoku", *rules}


def test_only_given_values_are_givens():
    document = fpuzzles(grid=[[{"value": 3, "given": True}, {"value": 4}]], solution=list(map(int, SOLVED)))
    assert (document.givens, document.stored["digits"][0]) == ({Cell(1, 1): 3}, "1 2 3 4 5 6")


def test_regions():
    swapped = fpuzzles(size=4, grid=[[{}, {}, {"region": 0}], [{}, {"region": 1}]])
    assert (swapped.regions[Cell(1, 3)], swapped.regions[Cell(2, 2)], list(rules_of(swapped))) == ("A", "B", ["sudoku"])
    partial = fpuzzles(size=4, grid=[[{"region": None}]])
    assert (len(partial.regions), list(rules_of(partial))) == (15, ["latin", "distinct-regions"])


def test_fog():
    assert len(fpuzzles(fogofwar=["R1C1"], foglight=["R6C6"]).fog) == 5


@pytest.mark.parametrize(
    ("parts", "unread"),
    [
        ({"taxicab": True}, "The constraint 'taxicab'"),
        ({"negative": ["foo"]}, "The negative rule for 'foo'"),
        ({"killercage": [{"cells": EDGE, "value": "ab"}]}, "cage 'ab' at r1c1 r1c2"),
        ({"killercage": [{"cells": ["R1C1", "R9C9"], "value": "3"}]}, "drawing '3' at r1c1"),
        ({"difference": [{"cells": ["R1C1", "R3C3"]}]}, "drawing 'difference 1' at r1c1 r3c3"),
        ({"grid": [[{"c": "#FFA0A0"}]]}, "red cell at r1c1"),
        ({"grid": [[{"value": 9, "given": True}]]}, "text '9' at r1c1"),
        ({"text": [{"cells": ["R1C1"], "value": "?"}]}, "text '?' at r1c1"),
    ],
)
def test_what_has_no_meaning_is_listed(parts, unread):
    document = fpuzzles(**parts)
    assert (unread_of(document), list(rules_of(document))) == ([unread], ["sudoku"])


def test_in_doubt_a_constraint_that_the_stored_solution_breaks_is_only_a_mark():
    cages = [{"cells": EDGE, "value": "4"}]
    document = fpuzzles(ruleset="Every clue is off by one.", killercage=cages, solution=list(SOLVED))
    assert (list(rules_of(document)), list(document.marks)) == (["sudoku"], ["cage_1"])


def test_plain_json_is_read():
    assert read(json.dumps(fpuzzles_data(author="Us")), files=False).author == "Us"


def test_published_puzzles(shared):
    puzzles = [json.loads(line) for line in (shared / "corpus" / "fpuzzles.jsonl").read_text().splitlines()]
    for puzzle in [puzzle for puzzle in puzzles if puzzle["id"].startswith("dclamage")][3::6]:
        verdict = solve(build(read(puzzle["input"], files=False)), Budget(60))
        assert "unique" in (verdict.status, verdict.partial)
        assert "".join(verdict.solution["digits"]).replace(" ", "") == puzzle["solution"]


@pytest.mark.parametrize("text", ["", "Entropic lines apply."])
def test_the_middle_digits_of_an_entropic_line_make_up_the_difference(text):
    document = fpuzzles(size=4, entropicline=[{"lines": LINE}], ruleset=text)
    assert rules_of(document)["grouped-line"] == {ON_LINE[0]: [[1], [2, 3], [4]]}
    assert not document.unread


def test_the_text_may_let_a_killer_cage_repeat():
    cage = [{"cells": LINE[0], "value": "7"}]
    for text in ("Digits may repeat in cages.", "Cages show their sums. Digits may repeat in cages."):
        assert rules_of(fpuzzles(killercage=cage, ruleset=text)) == {"sudoku": None, "sum-cage": {ON_LINE[0]: 7}}


def test_each_kind_of_whisper_keeps_its_own_gap():
    whispers = [{"lines": LINE, "value": "5"}, {"lines": [["R5C1", "R5C2"]], "value": "4"}]
    document = fpuzzles(size=9, whispers=whispers, ruleset="Dutch whispers and German whispers apply.")
    assert (rules_of(document)["whisper"], document.unread) == ([{"r5c1 r5c2": 4}, ON_LINE], ())


PICTURE = {"cells": ["R1C1"], "value": "?", "fromConstraint": "X Sum"}


@pytest.mark.parametrize(
    ("parts", "unread"),
    [
        ({"text": [PICTURE]}, ["text '?' at r1c1"]),
        ({"text": [PICTURE], "xsum": [{"cell": "R0C1", "value": "8"}]}, []),
        ({"text": [{"cell": "R1C1", "value": "?"}]}, ["text '?' at r1c1"]),
        ({"grid": [[{"centerPencilMarks": [1, 2]}]]}, ["text '1 2' at r1c1"]),
        ({"grid": [[{"c": 0}, {"c": 6}]]}, ["grey cell at r1c1", "green cell at r1c2"]),
        ({"killercage": [{"cells": EDGE, "unique": False}]}, ["The option 'unique' of 'killercage'"]),
        ({"modularline": [{"lines": LINE, "value": "4"}]}, ["The option 'value' of 'modularline'"]),
        ({"negative": ["foglight"]}, []),
    ],
)
def test_nothing_that_shows_is_passed_over(parts, unread):
    assert unread_of(fpuzzles(**parts)) == unread


def test_a_clue_of_zero():
    cage = fpuzzles(killercage=[{"cells": ["R1C1", "R1C2"], "value": "0"}])
    assert (rules_of(cage)["cage"], unread_of(cage)) == (["r1c1 r1c2"], [])
    clue = [{"cell": "R0C3", "value": "0"}]
    assert rules_of(fpuzzles(sandwichsum=clue))["sandwich"] == {"top c3": 0}
    assert unread_of(fpuzzles(xsum=clue)) == ["outside clue '0' at top c3"]


def test_a_closed_region_sum_line_is_unread():
    document = fpuzzles(regionsumline=[{"lines": [["R1C3", "R1C4", "R2C4", "R2C3", "R1C3"]]}])
    assert list(rules_of(document)) == ["sudoku"]
    assert unread_of(document)[0].startswith("The region sum line")
