import pytest
from drawn import defined, figures, founding, sudoku

from gridwright import load
from gridwright.draw.marks import Text
from gridwright.draw.rule_text import FOG_TEXT, rules_text, unworded


def tags(built):
    return sorted(text.text for text in figures(built, Text, "tag"))


def test_each_rule_is_said_once_in_the_order_of_the_file():
    text = rules_text(
        sudoku("thermo: [r1c1 r1c2, r2c1 r2c2]", "cage: {r3c1 r3c2: 3, r4c1 r4c2: 7}", "thermo: r3c3 r3c4")
    )
    assert len(text) == 3
    assert ("thermometer" in text[1], "cage" in text[2]) == (True, True)


def test_what_the_founding_authors_left_out_is_said():
    assert "given digit lies in a box" in " ".join(rules_text(founding("gotta-catch-em-all")))
    assert "The digits are 1 to 4." in " ".join(rules_text(founding("narrow-cave")))
    assert "connected" in rules_text(founding("trichroma"))[0]


def test_kinds_that_differ_only_in_colour_are_tagged_in_the_picture_the_key_and_the_text():
    built = sudoku("whisper: {r1c1 r1c2: 2}", "renban: [r2c1 r2c2, r3c1 r3c2]", "thermo: r4c1 r4c2")
    assert tags(built) == ["R", "R", "W"]
    assert {text.text for text in figures(built, Text, "key")} == {"W", "whisper", "R", "renban"}
    assert [text.split(":")[0] for text in rules_text(built)[1:3]] == ["Whisper (marked W)", "Renban (marked R)"]


def test_kinds_that_differ_in_grey_are_not_tagged():
    assert not tags(sudoku("rising-diagonal", "falling-diagonal"))
    assert not tags(sudoku("white-dot: r1c1 r1c2", "black-dot: r2c1 r2c2", "x-pair: r3c1 r3c2", "v-pair: r4c1 r4c2"))


def test_one_rule_with_two_unseen_arguments_is_two_kinds():
    built = sudoku("whisper: {r1c1 r1c2: 2, r2c1 r2c2: 3}")
    first, second = rules_text(built)[1:]
    assert first.endswith("at least 2.") and "marked W" in first
    assert second.endswith("at least 3.") and "marked H" in second
    assert tags(built) == ["H", "W"]


def test_the_parts_of_each_clue_share_a_letter_when_there_are_several_clues():
    assert tags(sudoku("same-digit: r1c1 r2c3")) == []
    assert tags(sudoku("same-digit: r1c1 r2c3", "same-digit: r1c2 r3c3")) == ["a", "a", "b", "b"]
    lines = sudoku("region-whispers: [r1c1 r2c2 r3c3, r2c2 r1c3]", "region-whispers: [r4c1 r4c2, r4c2 r3c2]")
    assert tags(lines) == ["a", "b"]
    assert "same small letter" in rules_text(lines)[1]


def test_a_number_that_each_clue_shows_becomes_a_letter():
    source = 'def total(cells: Cells, n: int):\n    "A cage adds up to {n}."\n    assert sum(digit[cells]) == n'
    built = sudoku("total: {r1c1 r1c2: 3, r2c1 r2c2: 7}", more=defined(source))
    assert rules_text(built)[1:] == ["Total (orange cages): A cage adds up to N. Each clue shows its N."]


def test_an_argument_that_is_neither_drawn_nor_worded_is_stated():
    source = (
        '@draw("none")\ndef low(cells: Cells, n: int):\n    "Some digits are low."\n    assert max(digit[cells]) < n'
    )
    built = sudoku("low: {r1c1 r1c2: 3}", more=defined(source))
    assert rules_text(built)[1] == "Some digits are low. Cells: r1c1 r1c2. N: 3."


def test_what_holds_for_the_whole_puzzle_is_said():
    source = 'def value(c):\n    "Every digit counts double."\n    return 2 * digit[c]'
    more = "digits: 0-3\nfog: r1c1\n" + defined(source)
    text = " ".join(rules_text(sudoku("{white-dot: r1c1 r1c2, all-given: true}", "cage: {r4c1 r4c2: '?'}", more=more)))
    for words in ("The digits are 0 to 3.", "All such clues are given", "counts double", "A ? stands for", FOG_TEXT):
        assert words in text


@pytest.mark.parametrize(
    ("puzzle", "sentence"),
    [
        ("rules: [sudoku, yin-yang]\ngivens: {shading: {r1c1: .}}", "A cell with a small dot is not shaded."),
        (
            "regions: [AABB, AABB, CCDD, CCDD]\nrules: [star-battle: 1]\ngivens: {shading: {r1c1: .}}",
            "A cell with a small dot stays empty.",
        ),
        (
            "define: 'weight = unknown([1, 2], per=grid)'\nrules: [sudoku]\ngivens: {weight: {r1c1: 2}}",
            "Some cells have their weight given, as a symbol or as small text.",
        ),
    ],
)
def test_the_marks_for_givens_in_other_layers_are_explained(puzzle, sentence):
    assert sentence in rules_text(load(f"size: 4x4\n{puzzle}").model())


def test_rules_without_words_are_named():
    source = "def value(c):\n    return digit[c] + 1\ndef low(c: Cell):\n    assert digit[c] < 3"
    assert unworded(sudoku("low: r1c1", more=defined(source))) == ["low", "value"]
