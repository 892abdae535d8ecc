"""Gestures as changes to the text."""

from dataclasses import replace

import pytest

from gridwright.file import parse
from gridwright.formats.genres import GENRES
from gridwright.language import catalogue
from gridwright.puzzle.entries import own_definitions, read_clues
from gridwright.questions.lone_clue import small_example
from gridwright.workbench.starts import as_file

SUDOKU = "size: 4x4\nrules:\n  - sudoku\n"


@pytest.fixture
def edit(ask):
    return lambda text, *changes: ask("edit", text=text, changes=list(changes))


def meaning(text):
    document = parse.read(text)
    return sorted(repr((c.rule, c.arguments)) for c in read_clues(document, own_definitions(document))[0])


@pytest.mark.parametrize("rule", [rule for rule in catalogue.listed() if rule.parameters], ids=lambda rule: rule.name)
def test_every_rules_example_is_put_back_through_its_fields(edit, rule):
    text = small_example(rule)
    clues = [clue for clue in edit(text)["outline"]["clues"] if clue["rule"] == rule.name]
    again = [{"do": "clue", "rule": rule.name, "arguments": clue["arguments"]} for clue in clues]
    assert clues
    assert meaning(edit(text, {"do": "remove-rule", "rule": rule.name}, *again)["text"]) == meaning(text)


@pytest.mark.parametrize(
    ("calls", "typed"),
    [
        ([{"cells": "r1c1"}, {"cells": "r2c2"}], "- cage:\n      - {cells: r1c1}\n      - {cells: r2c2}\n"),
        ([{"cells": "r1c1", "total": "1"}, {"cells": "r1c1", "total": "?"}], '- {r1c1: 1}\n      - {r1c1: "?"}\n'),
        ([{"cells": "r1c1 r1c2", "total": "3"}, {"cells": "r2c1 r2c2"}], "- {r1c1 r1c2: 3}\n      - r2c1 r2c2\n"),
    ],
)
def test_a_short_form_is_used_only_if_it_means_the_same(edit, calls, typed):
    found = edit(SUDOKU, *({"do": "clue", "rule": "cage", "arguments": call} for call in calls))
    assert typed in found["text"]
    assert [clue["arguments"] for clue in found["outline"]["clues"][1:]] == calls


def test_a_clue_on_named_marks_changes_the_marks(edit):
    text = "size: 4x4\nmarks:\n  circles: r1c1 r2c3\nrules:\n  - odd: circles\n  - one-per-box: circles\n"
    assert edit(text, {"do": "clue", "rule": "odd", "at": [0, 0]})["text"] == text.replace("r1c1 ", "")
    wider = {"do": "clue", "rule": "one-per-box", "at": [1, 0], "arguments": {"marked": "r1c1 r2c3 r4c4"}}
    assert edit(text, wider)["text"] == text.replace("r2c3", "r2c3 r4c4")


def test_a_smaller_grid_or_a_hole_drops_only_what_does_not_fit(edit):
    text = "size: 6x6\nrules:\n  - thermo: [r1c1 r1c2, r1c4 r1c5]\ngivens: {r2c2: 1, r6c6: 2}\n"
    smaller = edit(text, {"do": "details", "size": "4x4"})["outline"]
    assert ([clue["arguments"] for clue in smaller["clues"]], smaller["givens"]) == (
        [{"line": "r1c1 r1c2"}],
        {"r2c2": "1"},
    )
    holed = edit(text, {"do": "holes", "cells": "r1c1 r2c2", "on": True})["outline"]
    assert ([clue["arguments"] for clue in holed["clues"]], holed["givens"]) == ([{"line": "r1c4 r1c5"}], {"r6c6": "2"})


def test_a_hole_cuts_clues_back_and_says_so(edit):
    rules = "  - cage: {r1c1 r1c2 r2c1: 6}\n  - thermo: r1c1 r2c2 r3c3\n  - odd: [r1c1, r4c4]\n"
    letters = "  - box-types: {names: [F, G], given: {r1c1: F, r4c4: G}}\n"
    found = edit(SUDOKU + rules + letters, {"do": "holes", "cells": "r1c1", "on": True})
    assert [clue["arguments"] for clue in found["outline"]["clues"][1:]] == [
        {"cells": "r1c2 r2c1", "total": "6"},
        {"line": "r2c2 r3c3"},
        {"c": "r4c4"},
        {"names": "F G", "given": "r4c4 G"},
    ]
    assert found["notice"] == "Cut back: cage, thermo, box types. Removed: odd. Undo brings it all back."


def test_all_given_comes_and_goes(edit):
    on = edit(SUDOKU, {"do": "all-given", "rule": "white-dot", "on": True})
    assert on["outline"]["tools"][1]["allGiven"]
    assert edit(on["text"], {"do": "all-given", "rule": "white-dot", "on": False})["text"].endswith("- white-dot: []\n")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"do": "clue", "rule": "cage", "arguments": {"cells": "r1c1", "total": "x"}}, "needs a whole number"),
        ({"do": "clue", "rule": "cage", "arguments": {"cells": "r9c9"}}, "is not on the 4x4 grid"),
        ({"do": "clue", "rule": "sudoku", "at": [7, 0]}, "no longer there"),
        ({"do": "details", "size": "900x900"}, "64"),
        ({"do": "givens", "cells": "r1c1", "digit": "x"}, "not a digit"),
        ({"do": "add-rule", "rule": "termo"}, "Did you mean"),
        ({"do": "paint"}, "no such change"),
    ],
)
def test_a_bad_change_is_refused_in_words(edit, change, words):
    assert words in edit(SUDOKU, change)["error"]["message"]


@pytest.mark.parametrize("genre", [*GENRES, ""])
def test_every_genres_blank_grid_can_be_drawn(ask, genre):
    text = ask("blank", genre=genre, size="4x4")["text"]
    assert ask("picture", text=text).get("picture", "").startswith("<svg"), ask("picture", text=text)


def test_every_ruleset_starts_without_clues_and_can_be_drawn(ask, examples):
    starts = ask("starts")["examples"]
    assert len(starts) >= 4
    for start in starts:
        outline = ask("edit", text=start["ruleset"])["outline"]
        assert not outline["givens"]
        assert not any("r1c" in text for clue in outline["clues"] for text in clue["arguments"].values())
        assert "picture" in ask("picture", text=start["ruleset"])


def test_an_import_whose_own_solution_is_ruled_out_or_untried_proves_nothing(ask):
    document = parse.read(f"{SUDOKU}givens: |\n  .234\n  3412\n  2143\n  4321\n")
    for first, seconds, status in [("1", 60, "unique"), ("2", 60, "unknown"), ("1", 0, "unknown")]:
        stored = {"digits": [f"{first} 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]}
        assert ask("verdict", text=as_file(replace(document, stored=stored), seconds))["status"] == status
