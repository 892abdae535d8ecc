"""Rule text: the wordings that are understood, and the near misses that must not be."""

import pytest

from gridwright import catalogue, limits
from gridwright.formats.links.meanings import MEANINGS
from gridwright.formats.links.prose import read_prose
from gridwright.formats.links.wordings import NAMES, WORDINGS


def stated(text):
    sentences = read_prose(text)
    assert all(sentence.understood for sentence in sentences), sentences
    found = (s for sentence in sentences for s in sentence.statements)
    return {" ".join([s.meaning, *map(str, s.numbers), *s.colours]) for s in found}


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("Standard 6x6 sudoku rules apply.", {"sudoku"}),
        ("Every row, column and box holds the digits 0-5 once each.", {"sudoku 0 5"}),
        ("Two neighbouring digits on a red line must differ by three or more.", {"whisper 3 red"}),
        ("• 𝗥𝗲𝗻𝗯𝗮𝗻: a blue line holds a run of consecutive digits, in any order!", {"renban", "renban blue"}),
        ("Teal lines: the digits read the same in both directions.", {"palindrome teal"}),
        ("Numbers in a cage can’t repeat, and add up to its clue (if given).", {"cage-distinct", "cage-sum"}),
        ("Cages show their products. Digits may repeat in them.", {"cage-product", "cage-repeats"}),
        ("Digits joined by an X add to 10, and by a V to sum to 5. All Vs are shown.", {"x-pair", "v-pair", "all-v"}),
        ("Digits a knight's move apart (in chess) are different.", {"anti-knight"}),
        ("Digits that share an edge are never consecutive.", {"nonconsecutive"}),
        ("A clue outside is the sum of the digits between the 2 and the 5 in its row.", {"sandwich 2 5"}),
        (
            "Box borders cut a pink line into segments. Each segment has the same sum.",
            {"topic pink", "region-sum pink"},
        ),
        ("Digits on a line lie between the digits in its circles. For example, 2-4-5.", {"between"}),
        ("Not all dots are given. The grid is covered in fog.\nHave fun!", set()),
    ],
)
def test_understood(text, meanings):
    assert stated(text) == meanings


@pytest.mark.parametrize(
    "text",
    [
        "Normal sudoku rules do not apply.",
        "Almost normal sudoku rules apply: place 1-6 in each row, column and box.",
        "Neighbours on a green line differ by at most 5.",
        "Neighbours on a green line differ by at least 5, except in box 1.",
        "Neighbours on a green line differ by at least 5 or are equal.",
        "Neighbours on a light green line differ by at least 5.",
        "Digits on an arrow do not sum to its circle.",
        "Digits on an arrow may sum to its circle.",
        "Odd digits on an arrow sum to its circle.",
        "Digits on a thermometer decrease from the bulb.",
        "Digits on a thermometer increase from the tip to the bulb.",
        "Digits on a thermometer increase towards the bulb.",
        "One cage sums to its clue.",
        "Two of the cages sum to their clues.",
        "Cages sum to ≥ their clues.",
        "Cages sum to -5.",
        "Digits in 🟥 cages do not repeat.",
        "Some cages sum to their clues.",
        "Most cages have the same sum.",
        "Cages have different sums and no repeats.",
        "Cells a knight's move apart hold the same digit.",
        "Diagonally adjacent digits are not consecutive.",
        "Red line: adjacent digits are not consecutive.",
        "On a line between two circles, digits are odd.",
        "Except in box 5: digits in cages do not repeat.",
        "Anti-queen: normal sudoku rules apply.",
        "Taxicab:",
        "Digits do not repeat in a row, column or box, and one cell in each row, column and box holds two digits.",
        "Cells in the fog are even.",
        "Es gelten die normalen Regeln.",
        "数字は重複しない。",
    ],
)
def test_not_understood(text):
    assert not all(sentence.understood for sentence in read_prose(text))


def test_text_past_the_limit_is_unread():
    sentences = read_prose("Normal sudoku rules apply." + " " * limits.RULE_TEXT + "Except here.")
    assert [sentence.understood for sentence in sentences] == [True, False]


def test_every_wording_leads_somewhere():
    board = {"sudoku", "latin", "digits", "chaos-construction", "deconstruction"}
    bans = {"all-dots", "all-x", "all-v", "nonconsecutive", "no-ratio", "no-sum"}
    used = " ".join([wording.meaning for wording in WORDINGS] + [meaning for _, meaning, _ in NAMES])
    assert set(used.split()) == set(MEANINGS) | board | bans | {"topic", "cage-repeats"}
    assert all(catalogue.find(rule) for meaning in MEANINGS.values() for rule in meaning.confirms.split())


@pytest.mark.parametrize(
    "text",
    [
        "Any two digits on a gold line differ by at least 2.",
        "Digits on a thermometer increase to the bulb.",
        "Digits in a cage are different, and they are not consecutive.",
        "Digits a knight's move apart are not the same, and not consecutive.",
        "Purple lines contain a set of consecutive digits, which may repeat.",
    ],
)
def test_small_words_that_change_a_rule_are_noticed(text):
    assert not any(sentence.understood for sentence in read_prose(text))
