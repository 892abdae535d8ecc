"""Rule text: the wordings that are understood, and the near misses that must not be."""

import re
from itertools import cycle

import pytest
from made_links import BLUE, GREEN, PINK, SOLVED, fpuzzles, line, pad, rules_of, unread_of

from gridwright import limits
from gridwright.formats.links import hues
from gridwright.formats.links.meanings import MEANINGS
from gridwright.formats.prose import grammar, read_prose
from gridwright.language import catalogue


def stated(text):
    sentences = read_prose(text)
    assert all(sentence.understood for sentence in sentences), sentences
    found = (s for sentence in sentences for s in sentence.statements)
    return {" ".join([s.meaning, *map(str, s.numbers), *s.colours]) for s in found}


UNDERSTOOD = {
    "Standard 6x6 sudoku rules apply.": {"sudoku", "side 6 6"},
    "Every row, column and box holds the digits 0-5 once each.": {"sudoku", "digits 0 5"},
    "Place the digits 1 to 9 in each row, column and 3x3 box.": {"sudoku", "digits 1 9", "box-shape 3 3"},
    "Divide the grid into nine regions of orthogonally connected cells.": {"chaos-construction", "side 9"},
    "Two neighbouring digits on a red line must differ by three or more.": {"whisper 3 red"},
    "Along a green line, adjacent digits have a difference of at least 5.": {"whisper 5 green"},
    "• 𝗥𝗲𝗻𝗯𝗮𝗻: a blue line holds a run of consecutive digits, in any order!": {"renban", "renban blue"},
    "Teal lines: the digits read the same in both directions.": {"palindrome teal"},
    "The grey lines are palindromes.": {"palindrome grey"},
    "Box borders divide each blue line into segments with the same sum.": {"segments blue", "segment-sum blue"},
    "Box borders cut a pink line into segments. Each segment has the same sum.": {"segments pink", "segment-sum pink"},
    "Digits on a line lie between the digits in its circles.": {"between"},
    "Digits on a thermometer increase from the bulb end.": {"thermo"},
    "Digits along an arrow sum to the digit in its circle.": {"arrow"},
    "Numbers in a cage can’t repeat, and add up to its clue (if given).": {"cage-distinct", "cage-sum"},
    "Cages show their products. Digits may repeat in them.": {"cage-product", "cage-repeats"},
    "Digits separated by a white dot are consecutive.": {"white-dot white"},
    "Cells joined by a black dot are in a 1:2 ratio.": {"black-dot black"},
    "Digits joined by an X add to 10. All Xs are shown.": {"x-pair", "all-x"},
    "Digits a knight's move apart (in chess) are different.": {"anti-knight"},
    "Digits that share an edge are never consecutive.": {"nonconsecutive"},
    "Cells with a grey circle contain odd digits.": {"odd grey"},
    "Digits cannot repeat along either main diagonal.": {"diagonal 2"},
    "A clue outside the grid is the sum of the digits between the 2 and the 5 in its row.": {"sandwich 2 5"},
    "Thermo, renban and anti-king rules apply.": {"thermo", "renban", "anti-king"},
    "Not all dots are given. The grid is covered in fog.\nHave fun!": {"some-dots"},
}


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_understood(text):
    assert stated(text) == UNDERSTOOD[text]


NEGATIONS = ("not", "never", "no", "don't", "non")
NUMBERS = ("7", "three", "12", "-1", "exactly one")
QUALIFIERS = (
    "odd", "even", "prime", "red", "some", "most", "only", "almost", "usually", "diagonally", "shaded", "unmarked",
    "at most", "two cells apart", "in box 5", "in row 1", "on a line", "in cages", "doubled", "other", "?", "🟥",
)  # fmt: skip
CLAUSES = (
    "except in the corners", "unless they are equal", "or are equal", "but one of them lies", "if they are odd",
    "eg 7 counts as 8", "for example a clue may be off by one", "and so do their neighbours", "Wrogn:",
)  # fmt: skip
# Changes that leave the meaning as it was.
HARMLESS = {
    ("Teal lines: the digits read the same in both directions.", "on a line"),
    ("Box borders cut a pink line into segments. Each segment has the same sum.", "on a line"),
    ("Cages show their products. Digits may repeat in them.", "in cages"),
}


def mutants(text):
    """The text with words put in at each gap, bare or set off; with each number changed; with each negation gone."""
    forms = cycle((" {} ", " ({}) ", " {} ", ", {}, ", " {} "))
    for gap in re.finditer(r"^|(?<=\w)(?=[ .,!])", text):
        start, rest = text[: gap.start()], text[gap.start() :]
        for words in (*NEGATIONS, *NUMBERS, *QUALIFIERS, *CLAUSES):
            if (text, words) not in HARMLESS:
                yield start + next(forms).format(words) + rest
    for number in re.finditer(r"\d+", text):
        yield f"{text[: number.start()]}{int(number[0]) + 2}{text[number.end() :]}"
    for negation in re.finditer(r"(?i)not\b|never|’t", text):
        yield text[: negation.start()] + text[negation.end() :]


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_a_changed_sentence_is_never_read_as_the_old_one(text):
    read = [mutant for mutant in mutants(text) if all(sentence.understood for sentence in read_prose(mutant))]
    assert [mutant for mutant in read if stated(mutant) == UNDERSTOOD[text]] == []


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
        "Cages sum to 2*3.",
        "Cages sum to 3².",
        "Digits two cells apart on a green line differ by at least 2.",
        "Digits on a green line differ by at least 5.",
        "Digits separated by a white dot are not consecutive.",
        "Each digit appears exactly once in the cages.",
        "Cages sum to their clues. For example, a 7 cage sums to 6 or 8.",
        "Cages sum to their clues (eg 7 may be 8).",
        "Liar cages: digits in a cage sum to its clue.",
        "Liar cages:\nDigits in a cage sum to its clue.",
        "Odd, digits on an arrow sum to its circle.",
        "Thermo: anti-knight rules apply.",
        "Red line: digits do not repeat. Orthogonally adjacent digits are not consecutive.",
        "Purple lines are zipper lines. Digits may not repeat on the line.",
        "Es gelten die normalen Regeln.",
        "数字は重複しない。",
    ],
)
def test_not_understood(text):
    assert not all(sentence.understood for sentence in read_prose(text))


def test_text_past_the_limit_is_unread():
    sentences = read_prose("Normal sudoku rules apply." + " " * limits.RULE_TEXT + "Except here.")
    assert [sentence.understood for sentence in sentences] == [True, False]


def patterns(pattern):
    yield pattern
    for part in pattern.parts:
        yield from patterns(part)


def test_the_grammar_and_the_meanings_agree():
    every = [pattern for rule in grammar.rules().values() for pattern in patterns(rule)]
    used = {pattern.words[0] for pattern in every if pattern.kind == "<"}
    assert used | {"clause", "remark", "applies", "heading", "hint"} == set(grammar.rules())
    meanings = {pattern.words[pattern.words[0] == "named"] for pattern in every if pattern.kind == "{"}
    board = {"sudoku", "latin", "digits", "chaos-construction", "deconstruction"}
    bans = {"all-dots", "all-x", "all-v", "nonconsecutive", "no-ratio", "no-sum"}
    remarks = {"cage-repeats", "line-repeats", "some-dots", "some-x", "some-v"}
    assert meanings == set(MEANINGS) | board | bans | remarks
    assert all(catalogue.find(rule) for meaning in MEANINGS.values() for rule in meaning.confirms.split())
    assert {word for pattern in patterns(grammar.rules()["colour"]) for word in pattern.words} == hues.WORDS


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Normal 9x9 sudoku rules apply.", []),
        ("Place the digits 1-6 in each row, column and 3x3 box.", []),
        ("Place the digits 1-8 in each row, column and box.", []),
        ("All dots are given. Not all dots are given. Kropki rules apply.", []),
        ("Pink lines are renbans. Digits may repeat on pink lines.", [line("r1c1 r1c2", PINK)]),
        ("Digits do not repeat on a line.", [line("r1c1 r1c2", PINK), line("r2c1 r2c2", BLUE)]),
        ("Digits on a blue line have the same sum in each box it visits.", [line("r1c3 r1c4 r2c3", BLUE)]),
        ("Kropki rules apply.", []),
        (
            "Green lines are palindromes. Lines contain a set of consecutive digits.",
            [line("r1c1 r2c2", GREEN), line("r4c1 r4c2", PINK)],
        ),
        ("Digits joined by a black dot are consecutive. All black dots are given.", []),
        ("Digits cannot repeat on either diagonal.", [{"wayPoints": [[0, 6], [6, 0]], "color": BLUE}]),
    ],
)
def test_a_sentence_that_does_not_suit_its_puzzle_is_unread(text, lines):
    assert any(item.text in text or "range" in item.text for item in pad(text, lines=lines).unread)


def test_an_unread_sentence_lends_the_rules_that_the_stored_solution_bears_out():
    text = "Whatever their colour, lines have steps with a difference of 3, or else hold consecutive digits."
    document = pad(text, lines=[line("r1c1 r2c1", GREEN), line("r1c2 r1c4", PINK)], solution=SOLVED)
    assert rules_of(document) == {"sudoku": None, "whisper": {"r1c1 r2c1": 3}, "renban": ["r1c2 r1c3 r1c4"]}
    assert unread_of(document) == [text]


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


def test_a_second_statement_about_a_mark_is_not_lost():
    text = "Neighbours on a green line differ by at least 2. Neighbours on a green line differ by at least 3."
    assert rules_of(pad(text, lines=[line("r1c1 r1c2", GREEN)]))["whisper"] == [{"r1c1 r1c2": 2}, {"r1c1 r1c2": 3}]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Not all dots are given.", {"negative": ["ratio"]}),
        ("Digits may repeat on a line.", {"renban": [{"lines": [["R1C1", "R1C2"]]}]}),
        ("Cages sum to 12.", {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "7"}]}),
    ],
)
def test_text_that_goes_against_the_links_own_constraints_is_unread(text, parts):
    assert unread_of(fpuzzles(ruleset=text, **parts)) == [text]
