"""What a setter is told about a definition that cannot be used."""

import textwrap
import time

import pytest

import gridwright
from gridwright import limits
from gridwright.errors import PuzzleError


def puzzle(define, rules="mine"):
    return gridwright.load(f"size: 4x4\ndefine: |\n{textwrap.indent(define, '  ')}\nrules: [sudoku, {rules}]")


def refusal(define, rules="mine"):
    with pytest.raises(PuzzleError) as caught:
        puzzle(define, rules).solve()
    return caught.value


@pytest.mark.parametrize(
    ("line", "words", "pointed_at"),
    [
        ("assert digt[r1c1] == 1", "Did you mean 'digit'?", "digt"),
        ("assert digit[r1c1] = 1", "Expected '=='", "="),
        ("assert r1c1.row == 1", "Dots are not part", "r1c1.row"),
        ("assert digit[r1c1] / 2 == 1", "Use '//'", "digit"),
        ("assert r1c1 == 3", "compares a cell with a number", "r1c1 =="),
        ("assert sum(grid) == 3", "'sum' needs a list of numbers, but is given a list that holds a cell", "sum"),
        ("assert len(grid, 2) == 3", "Write len(xs)", "len"),
        ("assert 1 + len(digit) == 3", "needs a list, but is given a layer", "len"),
        ("assert digit[r9c9] == 1", "r9c9 is not on the 4x4 grid", "r9c9"),
        ("assert r1c1 in shaded", "such as 'shading'", "shaded"),
        ("assert (digit[r1c1] == 1, 'why')", "it would always hold", "assert"),
        ("digit[r1c1] == 1", "start it with 'assert'", "digit"),
        ("distinct(digit[grid])", "start it with 'assert'", "distinct"),
        ("assert count(digit[grid], 1) == 4", "add up tests", "count"),
        ("assert digit[1, 2] == 1", "cell(r, k)", "digit"),
        ("assert sum(digit[row(r1c1)]) == 10", "rows[c]", "digit"),
        ("assert digit[near(r1c1)] > 1", "all(... for", "digit"),
        ("assert r1c1 in boxes", "as boxes[c] does", "r1c1"),
        ("assert border(r1c1)", "'c in ...'", "border"),
        ("assert split(grid, size=digit[r1c1])", "'size' cannot depend on the solution", "split"),
        ("assert path(over=[c for c in grid if digit[c] > 1])", "claim where it runs", "path"),
        ("assert unknown(ORTHOGONAL) == UP", "pick its position", "unknown"),
        ("import os", "cannot import", "import"),
        ("assert __import__('os')", "Nothing here is called '__import__'", "__import__"),
        ("assert open('secrets')", "Nothing here is called 'open'", "open"),
        ("while True: pass", "no 'while'", "while"),
        ("x = 1; x = 2", "already has a value", "x = 2"),
        ("assert mine()", "ends up using itself", "mine"),
        ("assert 1.5 > 1", "Only whole numbers", "1.5"),
        ("assert 9 ** 9 ** 9 > 1", "larger than", "9 ** 9 ** 9"),
        ("assert len(range(10 ** 12)) > 1", "more than 1,000,000 members", "range"),
        ("assert [0] * 10 ** 12", "more than 1,000,000 members", "[0]"),
        ("assert unknown(range(10 ** 5)) > 1", "more than 20,000 values", "unknown"),
        ("assert " + "-" * 70 + "1", "nests more than", "-"),
    ],
)
def test_the_line_the_spot_and_the_cause(line, words, pointed_at):
    error = refusal(f"def mine():\n    {line}")
    assert words in str(error)
    assert error.line == 4
    assert error.place.text[error.place.column - 1 :].startswith(pointed_at)


@pytest.mark.parametrize(
    "text", ["(" * 5000 + "1" + ")" * 5000, "1" + "+1" * 200_000, "9" * 10_000, "x" + "[0]" * 50_000]
)
def test_extreme_nesting_is_refused(text):
    assert "nest" in str(refusal(f"def mine():\n    assert {text}"))


def test_endless_work_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 200_000)
    loops = "def mine():\n    assert all(a + b + c >= 0 for a in range(999) for b in range(999) for c in range(999))"
    assert "steps to read" in str(refusal(loops))
    doubling = "".join(f"def r{n}():\n    r{n + 1}()\n    r{n + 1}()\n" for n in range(50)) + "def r50():\n    assert 1"
    assert "steps to read" in str(refusal(doubling, "r0"))


SNAKE = "def snake(c: Cell):\n    s = path()\n    assert s[0] == c and len(s) == 3 and sum(digit[s]) == 9\n"


@pytest.mark.parametrize(
    "use",
    ["assert not snake(r1c1)", "assert snake(r1c1) + snake(r2c2) == 1", "if snake(r1c1): assert digit[r1c1] == 1"],
)
def test_a_rule_that_makes_an_unknown_cannot_be_negated(use):
    error = refusal(f"{SNAKE}def mine():\n    {use}")
    assert ("makes an unknown" in str(error), error.line) == (True, 7)


def test_nor_can_it_be_all_given_but_it_may_be_one_of_several():
    assert "makes an unknown" in str(refusal(SNAKE, "{snake: r1c1, all-given: true}"))
    either = puzzle(f"{SNAKE}def mine():\n    assert snake(r1c1) or snake(r4c4)").count().count
    one, both = (puzzle(SNAKE, f"snake: {cells}").count().count for cells in ("r1c1", "[r1c1, r4c4]"))
    assert 0 < either == 2 * one - both < 288


def test_a_rule_that_needs_a_missing_one_names_it_at_the_users_line():
    with pytest.raises(PuzzleError, match=r"line 4: 'antireplica' needs 'box_type'.*Add 'box-types'"):
        gridwright.load("size: 4x4\nrules:\n  - sudoku\n  - antireplica").solve()


def test_warnings_for_a_rule_that_is_unused_or_claims_nothing():
    loaded = puzzle("def mine():\n    for c in []:\n        assert c\ndef spare():\n    assert 1")
    assert loaded.solve().status == "multiple"
    assert [notice.message.split()[0:3] for notice in loaded.warnings] == [
        ["'spare'", "is", "defined,"],
        ["'mine'", "makes", "no"],
    ]


@pytest.mark.parametrize("slip", ["(digit[c] > 1 for c in rows[0])", "distinct(rows[0])", "digit[r1c1] == 1 or 2"])
def test_a_slip_that_always_holds_gets_a_warning(slip):
    loaded = puzzle(f"def mine():\n    assert {slip}")
    loaded.solve()
    assert "always hold" in loaded.warnings[0].message


def test_a_large_rule_with_a_path_is_read_in_one_pass():
    rule = "def tour():\n    s = path()\n    assert all(sum(digit[s[k : k + 3]]) > 9 for k in range(30))\n"
    define = textwrap.indent(rule + "def mine():\n    assert tour() or digit[r1c1] == 1", "  ")
    start = time.process_time()
    gridwright.load(f"size: 8x8\ndefine: |\n{define}\nrules: [sudoku, mine]").model()
    assert time.process_time() - start < 20


@pytest.mark.parametrize("claim", ["not square(digit[r1c1])", "sum(square(x) for x in digit[rows[0]]) == 1", "other"])
def test_a_formula_that_tests_its_own_unknown_cannot_be_negated(claim):
    square = "def square(n):\n    root = unknown(range(3))\n    return n == root * root\n"
    other = "other = not square(digit[r2c2])\n"
    assert "makes an unknown" in str(refusal(f"{square}{other}def mine():\n    assert {claim}"))


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("all(r != k for r, k in grid)", "row(c) and col(c)"),
        ("r1c1[0] == 1", "row(c) and col(c)"),
        ("rows[0][r1c1:r1c3]", "index(xs, c)"),
        ("runs(rows[0], [digit[c] % 2 for c in rows[0]])", "a def that takes a cell"),
    ],
)
def test_a_cell_that_is_taken_for_numbers_gets_advice(claim, advice):
    assert advice in str(refusal(f"def mine():\n    assert {claim}"))
