"""Changed clues, each against a plain count over every filling of a row of three digits."""

from itertools import permutations, product

import pytest
from meaning.brute_force import by_reference, by_solver

from gridwright import load
from gridwright.draw.rule_text import rules_text
from gridwright.errors import PuzzleError

ROW = "size: 1x3\ndigits: 1-6\n"
OWN = """\
define: |
  def total(cells: Cells, n: int):
      "The cells sum to {n}."
      assert sum(digit[cells]) == n
  @changes("numbers")
  def doubled(n: int):
      "Each number is twice what it should be."
      return n // 2
  @changes("truth")
  def odd_is_false(holds, cells):
      assert holds != (digit[cells[0]] % 2 == 1)
"""
MEANINGS = {
    "lying thermo: r1c1 r1c2 r1c3": lambda a, b, c: not a < b < c,
    "lying cage: {r1c1 r1c2: 6}": lambda a, b, c: a == b or a + b != 6,
    "lying lying odd: r1c2": lambda a, b, c: b % 2,
    "off-by-one cage: {r1c1 r1c2: 6}": lambda a, b, c: a != b and a + b in (5, 7),
    "off-by-one cage: r1c1 r1c2": lambda a, b, c: a != b,
    "off by one total: {r1c1 r1c2 r1c3: 6}": lambda a, b, c: a + b + c in (5, 7),
    "doubled total: {r1c1 r1c2: 14}": lambda a, b, c: a + b == 7,
    "off-by-one doubled total: {r1c1 r1c2: 14}": lambda a, b, c: a + b in (6, 7),
    "odd-is-false total: {r1c1 r1c2: 7}": lambda a, b, c: (a + b == 7) != (a % 2 == 1),
    "somewhere odd: r1c1 r1c3": lambda a, b, c: a % 2 or c % 2,
    "lying somewhere odd: grid": lambda a, b, c: not (a % 2 or b % 2 or c % 2),
    "displaced even: r1c2": lambda a, b, c: a % 2 == 0 or c % 2 == 0,
    "reversible thermo: r1c1 r1c2 r1c3": lambda a, b, c: a < b < c or a > b > c,
    "thermo or palindrome: r1c1 r1c2 r1c3": lambda a, b, c: a < b < c or a == c,
    "white-dot or black-dot or v-pair: r1c1 r1c2": lambda a, b, c: (
        abs(a - b) == 1 or a == 2 * b or b == 2 * a or a + b == 5
    ),
    "skyscraper or little-killer: {left r1: 3}": lambda a, b, c: a < b < c or a + b + c == 3,
}


def rows_of(entries, head=ROW + OWN):
    model = load(f"{head}rules:\n" + "".join(f"  - {entry}\n" for entry in entries) + "answer: [digits]").model()
    found = by_solver(model)
    assert found == by_reference(model, most=30_000)
    return len(found)


@pytest.mark.parametrize("entry", MEANINGS)
def test_a_changed_clue(entry):
    assert rows_of([entry]) == sum(bool(MEANINGS[entry](*row)) for row in product(range(1, 7), repeat=3))


def test_a_cipher_has_one_key_for_all_its_clues():
    text = ROW + OWN + "rules: [cipher, ciphered total: {r1c1: A, r1c1 r1c2 r1c3: AB}, masked total: {r1c2 r1c3: 'A?'}]"
    wanted = sum(
        a == big and a + b + c == 10 * big + small and (b + c) // 10 == big
        for a, b, c in product(range(1, 7), repeat=3)
        for big, small in permutations(range(10), 2)
    )
    assert load(text).count().count == wanted > 0


def test_no_ciphered_number_starts_with_zero():
    assert load(ROW + OWN + "rules: [cipher, ciphered total: {r1c1: AB}]").solve().status == "none"


def test_a_list_of_numbers_is_changed_one_by_one():
    def count(entry):
        return load(f"size: 1x3\nrules: [japanese-sums: 3, {entry}]").count().count

    plain = [count(f"block-sums: {{left r1: [{a}, {b}]}}") for a in (1, 3) for b in (1, 3)]
    assert count("off-by-one block-sums: {left r1: [2, 2]}") == sum(plain) > 0


def test_other_rules_see_a_changed_clue():
    def count(entry):
        return load(f"size: 3x3\nrules: [nurikabe, numbered-islands, {entry}]").count().count

    assert count("off-by-one island: {r2c2: 2}") == count("island: {r2c2: 1}") + count("island: {r2c2: 3}") > 0
    with pytest.raises(PuzzleError, match="needs to know where each 'island' is"):
        count("displaced island: {r2c2: 2}")


def test_all_given_spares_the_place_of_a_changed_clue():
    entries = ["odd: r1c1\n    all-given: true", "odd or even: r1c2"]
    assert rows_of(entries) == 3 * 6 * 3
    assert rows_of(entries[:1]) == 3 * 3 * 3


def test_the_rule_text_has_both_texts_with_their_values():
    (_, text) = rules_text(load("size: 4x4\nrules: [sudoku, lying sandwich: {left r1: 2}]").model())
    assert "between the 1 and the 4" in text and "lies" in text


def test_a_link_keeps_the_definitions_that_a_changed_clue_needs():
    puzzle = load(ROW + OWN + "rules: [doubled total: {r1c1 r1c2 r1c3: 6}]")
    assert not puzzle.model().notices[1:]
    assert load(puzzle.export("sudokupad").text).solve().solution["digits"] == ["1 1 1"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("lying", "changes another rule"),
        ("lying sudoku", "no clue that could be changed"),
        ("off-by-one thermo: r1c1 r1c2", "shows none"),
        ("lying off-by-one cage: {r1c1 r1c2: 3}", "unknown"),
        ("somewhere thermo: r1c1 r1c2", "needs Line"),
        ("odd or skyscraper: r1c1", "takes more than"),
    ],
)
def test_what_cannot_be_changed_is_refused_at_its_line(entry, cause):
    with pytest.raises(PuzzleError, match=cause) as raised:
        load(f"size: 4x4\nrules:\n  - {entry}").model()
    assert raised.value.place.line == 3
