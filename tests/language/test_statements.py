"""Statements, names and hidden numbers, each against a count made in plain Python."""

import textwrap
from itertools import accumulate, groupby, product
from math import gcd

import pytest

import gridwright
from gridwright.compile.values import geometry


def count(define, rules="mine", more=""):
    text = (
        f"size: 1x3\ndigits: 1-4\ndefine: |\n{textwrap.indent(textwrap.dedent(define), '  ')}\nrules: [{rules}]\n{more}"
    )
    counted = gridwright.load(text).count()
    assert counted.complete
    return counted.count


def wanted(test):
    return sum(bool(test(*digits)) for digits in product(range(1, 5), repeat=3))


def test_a_name_given_in_both_branches_of_an_unknown_if():
    define = """
        def mine():
            if digit[r1c1] > 2:
                n = digit[r1c2]
            else:
                n = 5 - digit[r1c2]
            assert digit[r1c3] < n"""
    assert count(define) == wanted(lambda a, b, c: c < (b if a > 2 else 5 - b))


def test_the_first_return_counts_and_none_is_blank():
    define = """
        def first_even():
            for c in grid:
                if digit[c] % 2 == 0:
                    return col(c)
        def mine():
            assert first_even() != 2"""
    assert count(define) == wanted(lambda a, b, c: a % 2 == 0 or (b % 2 and c % 2 == 0))


def test_definitions_come_in_any_order_and_the_files_own_hide_the_built_in():
    define = """
        def mine():
            assert sum(digit[grid]) == goal and len(3) == 6
        def len(n):
            return 2 * n
        goal = half * 2
        half = 3"""
    assert count(define) == wanted(lambda *digits: sum(digits) == 6)


def test_the_catalogue_reads_value_but_no_other_name_of_the_files():
    define = "def value(c):\n    return digit[c] * col(c)\ndef sum(xs):\n    return 0"
    assert count(define, "cage: {r1c1 r1c2 r1c3: 14}") == wanted(
        lambda a, b, c: a + 2 * b + 3 * c == 14 and len({a, b, c}) == 3
    )


def test_a_shared_name_is_declared_wherever_its_rule_is_listed():
    define = """
        def user():
            assert digit[r1c1] == secret and digit[r1c2] < secret
        def maker(low: int):
            global secret
            secret = unknown(range(low, 9))"""
    assert count(define, "user, maker: 3") == wanted(lambda a, b, c: b < a >= 3)


def test_a_top_level_unknown_counts_unless_the_answer_leaves_it_out():
    define = "k = unknown([1, 2, 3])\ndef mine():\n    assert all(d > k for d in digit[grid])"
    assert count(define, more="answer: [digits]") == 27
    assert count(define) == count(define, more="answer: [digits, k]") == 27 + 8 + 1
    assert count(define, more="answer: [k]") == 3


@pytest.mark.parametrize(
    ("typed", "fits"),
    [("'?'", lambda n: True), ("'<8'", lambda n: n < 8), ("'>40'", lambda n: n > 40), ("5-9", lambda n: 5 <= n <= 9)],
)
def test_hidden_numbers(typed, fits):
    define = "def mine(n: int):\n    assert product(digit[grid]) == n and digit[r1c1] < n"
    assert count(define, f"mine: {typed}") == wanted(lambda a, b, c: fits(a * b * c) and a < a * b * c)


@pytest.mark.parametrize(
    ("claim", "fits"),
    [
        ("sum(digit[grid]) == n * n", lambda a, b, c: a + b + c in (4, 9)),
        ("n // 10 == digit[r1c1] and n % 10 == digit[r1c2] and n % 7 == 0", lambda a, b, c: (10 * a + b) % 7 == 0),
        ("digit[cell(1, n)] == 4", lambda *digits: 4 in digits),
        ("n > 1 and digit[r1c1] % n == 0 and digit[r1c2] % n == 0", lambda a, b, c: gcd(a, b) > 1),
        ("all(n % d == 0 for d in digit[grid]) and n % 4 == 2", lambda *digits: 4 not in digits),
        ("n % 1000 == 999 - digit[r1c1] and n % 2 == 0", lambda a, b, c: a % 2),
        ("digit[grid[(n + digit[r1c1]) % 5]] == 4 and n > 90", lambda *digits: 4 in digits),
        ("sum(digit[grid[i]] for i in range(n)) == 5", lambda *digits: 5 in accumulate(digits)),
        ("all(k in digit[grid] for k in range(n, 0, -1)) and 1 in range(n)", lambda *digits: {1, 2} <= {*digits}),
        ("any(k == 20 * digit[r1c1] for k in range(n)) and n < 50", lambda a, b, c: a < 3),
        ("not same(k % 2 for k in range(n) if k > 30) and digit[r1c1] > 1 and n < 99", lambda a, b, c: a > 1),
        ("abs(digit[r1c1] - n) == 9 * digit[r1c2] and n < 21", lambda a, b, c: a + 9 * b < 21),
        ("max(n, digit[r1c1]) + min(n, 2) == digit[r1c2]", lambda a, b, c: b in (a, a + 1) or (b == 4 and a < 3)),
        ("sum(digit[grid]) == n ** 2", lambda a, b, c: a + b + c in (4, 9)),
        ("product(digit[grid]) == 2 ** n", lambda *digits: 3 not in digits),
    ],
)
def test_hidden_numbers_under_arithmetic(claim, fits):
    assert count(f"def mine(n: int):\n    assert {claim}", "mine: '?'") == wanted(fits)


@pytest.mark.parametrize(
    ("claim", "fits"),
    [
        ("set(digit[grid]) == set([2, 1])", lambda *digits: set(digits) == {1, 2}),
        ("set(digit[grid]) - [4] < set([3, 2, 1])", lambda *digits: set(digits) - {4} < {1, 2, 3}),
        ("list(set(digit[grid])) == [2, 1]", lambda *digits: list(dict.fromkeys(digits)) == [2, 1]),
        ("shape(grid[:0][: index(digit[grid], 1)]) != shape(grid)", lambda *digits: 1 in digits),
        ("set(digit[grid]) == digit[grid]", lambda *digits: len(set(digits)) == 3),
        (
            "sum(digit[c] * 100 ** col(c) for c in grid * 9) % 7 == 3",
            lambda a, b, c: 900 * (a + 100 * b + 10_000 * c) % 7 == 3,
        ),
        ("2 * unknown(digit[grid[:2]]) == digit[r1c3]", lambda a, b, c: c in (2 * a, 2 * b)),
        ("digit[r1c1] * sum(digit[grid]) * len(set(digit[grid])) == 24", lambda *d: d[0] * sum(d) * len({*d}) == 24),
    ],
)
def test_sets_and_choices(claim, fits):
    assert count(f"def mine():\n    assert {claim}") == wanted(fits)


def test_a_files_names_change_nothing_built_in():
    define = """
        digits = [1, 2]
        loop = [1, 2, 3]
        def maker():
            global border
            border = grey_cells
        def mine():
            assert all(d in digits for d in digit[border]) and len(loop) == 3"""
    assert count(define, "mine, maker", "marks: {grey-cells: r1c1}") == wanted(lambda a, b, c: a < 3)


@pytest.mark.parametrize("claim", ["n % 99_999 == 99_000 - digit[r1c1]", "len([k for k in range(n)]) == 40"])
def test_a_hidden_number_with_no_bound_is_refused_not_guessed(claim):
    with pytest.raises(gridwright.PuzzleError, match="Give it a range"):
        count(f"def mine(n: int):\n    assert {claim}", "mine: '?'")


def test_an_early_claim_bounds_a_hidden_number():
    define = "def mine(n: int):\n    assert 1 < n < 4\n    assert all(sum(w) == 5 for w in steps(digit[grid], n))"
    assert count(define, "mine: '?'") == wanted(lambda a, b, c: a + b == b + c == 5 or a + b + c == 5)


@pytest.mark.parametrize("rule", ["secret", "caller"])
def test_a_hidden_number_that_is_shared_is_as_large_as_other_clues_need(rule):
    define = """
        def secret(n: int):
            global total
            total = n
        def caller(n: int):
            secret(n)
        def mine():
            assert product(digit[grid]) == total"""
    assert count(define, f"mine, {rule}: '?'") == 64


@pytest.mark.parametrize(
    ("claim", "fits"),
    [
        (
            "any(sum(w) == 4 for w in steps(digit[grid], digit[r1c1] - 1))",
            lambda a, b, c: (a == 2 and 4 in (b, c)) or (a == 3 and 4 in (a + b, b + c)),
        ),
        ("len(blocks(1, digit[r1c1])) == digit[r1c2]", lambda a, b, c: a + b == 4),
        ("4 in digit[near(r1c1, [(0, digit[r1c1])])]", lambda a, b, c: (a, 4) in ((1, b), (2, c))),
        ("digit[ray(r1c2, LEFT if digit[r1c2] > 2 else RIGHT)] == [1]", lambda a, b, c: (a if b > 2 else c) == 1),
        ("connected([r1c1, r1c3], (0, digit[r1c1]))", lambda a, b, c: a == 2),
        ("sum(digit[grid[:: digit[r1c1]]]) == 4", lambda *d: sum(d[:: d[0]]) == 4),
        ("sum(range(0, 7, digit[r1c1])) == 9", lambda a, b, c: a == 3),
        ("digit[grid[1:]] == [digit[r1c2]] * digit[r1c1]", lambda a, b, c: a == 2 and b == c),
        ("sum(digit[grid][digit[r1c1] - 2 :: -1]) == 5", lambda *d: sum(d[d[0] - 2 :: -1]) == 5),
        ("sum(digit[grid][2 : digit[r1c1] - 5 : -2]) == 3", lambda *d: sum(d[2 : d[0] - 5 : -2]) == 3),
        ("[d for d in digit[grid] if d > 1][1:0:-1] == [3]", lambda *d: [x for x in d if x > 1][1:0:-1] == [3]),
    ],
)
def test_sizes_steps_and_moves_may_be_unknown(claim, fits):
    assert count(f"def mine():\n    assert {claim}") == wanted(fits)


def test_all_given_holds_from_both_sides_of_an_edge():
    define = "def double(e: Edge):\n    assert digit[e[0]] == 2 * digit[e[1]]"
    rules = "{double: r1c1 r1c2, all-given: true}"
    assert count(define, rules) == wanted(lambda a, b, c: a == 2 * b and b != 2 * c and c != 2 * b)


def test_steps_go_round_a_loop_and_pass_over_what_is_left_out():
    define = "  def mine():\n      assert sum(a < b for a, b in steps(digit[%s])) == %d\nrules: [single-loop, mine]"
    text = "size: 2x2\ndigits: 1-3\nanswer: [digits]\ndefine: |\n" + define
    rings = list(product(range(1, 4), repeat=4))

    def rises(ring):
        return {sum(a < b for a, b in zip(way, way[1:] + way[:1], strict=True)) for way in (ring, ring[::-1])}

    assert gridwright.load(text % ("loop", 2)).count().count == sum(2 in rises(ring) for ring in rings)
    assert gridwright.load(text % ("loop - [r1c1]", 2)).count().count == sum(2 in rises(ring[1:]) for ring in rings)
    assert gridwright.load(text % ("loop[:2]", 1)).count().count == sum(len(set(ring)) > 1 for ring in rings)
    assert gridwright.load(text.replace("a < b", "a == b") % ("loop[:2]", 2)).count().count == 0


def test_a_claim_about_every_part_is_shared_out_only_where_that_is_the_same():
    """Each part may choose its own unknown, but must choose once."""
    define = """
        groups = split(grid, size=3)
        def mine():
            for group in groups:
                way = unknown([0, 1])
                if way == 0:
                    assert distinct(digit[group])
                else:
                    assert digit[group[0]] == 4"""
    assert count(define, more="answer: [digits]") == wanted(lambda a, b, c: len({a, b, c}) == 3 or a == 4)


@pytest.mark.parametrize("pen", [0, 20])
@pytest.mark.parametrize(("cells", "kept"), [("loop", slice(None)), ("loop - [r1c1]", slice(1, None))])
@pytest.mark.parametrize(
    ("claim", "fits"),
    [
        ("len(found) == 2", lambda found: len(found) == 2),
        ("len(found) == 1 and len(found[0]) > 4", lambda found: len(found) == 1),
        ("any(digit[r] == [1, 1, 3] for r in found)", lambda found: [1, 1, 3] in found or [3, 1, 1] in found),
        (
            "all(len(a) != len(b) for a, b in steps(found))",
            lambda found: len(found) == 1 or all(len(run) != len(found[i - 1]) for i, run in enumerate(found)),
        ),
    ],
)
def test_runs_go_round_a_loop(monkeypatch, pen, cells, kept, claim, fits):
    monkeypatch.setattr(geometry, "_PEN", pen)
    define = f"  def odd(c):\n      return digit[c] % 2\n  def mine():\n      found = runs({cells}, odd)\n"
    text = f"size: 2x3\ndigits: 1-3\nanswer: [digits]\ndefine: |\n{define}      assert len(loop) == 6 and {claim}\n"

    def runs(ring):
        start = next((i for i in range(len(ring)) if (ring[i] - ring[i - 1]) % 2), 0)
        return [list(run) for _, run in groupby(ring[start:] + ring[:start], lambda digit: digit % 2)]

    counted = gridwright.load(text + "rules: [single-loop, mine]").count().count
    assert counted == sum(fits(runs(ring[kept])) for ring in product(range(1, 4), repeat=6))


def test_a_path_in_a_rule_that_is_only_one_choice_of_several():
    """While the other choice is taken, the path may be ill formed in any way. That must not stall the search."""
    text = """
        size: 4x4
        define: |
          def mirror(c: Cell):
              s = path()
              assert len(s) == 5 and s[2] == c and digit[s] == reversed(digit[s])
          def mine(c: Cell):
              assert mirror(c) or digit[c] == 1
        rules: [sudoku, mine: r2c2 r3c2]"""
    assert gridwright.load(textwrap.dedent(text)).count(time_limit=60).count == 288


@pytest.mark.parametrize(
    ("claim", "plain"),
    [
        ("(A % 2 or B) == 1", lambda a, b, c: (a % 2 or b) == 1),
        ("(A // (B - 1) or 4) == C", lambda a, b, c: ((a // (b - 1) if b > 1 else 0) or 4) == c),
        ("(A > 2 or B - 1 or C) == 3", lambda a, b, c: (a > 2 or b - 1 or c) == 3),
        ("sum(x % 2 and x for x in digit[grid]) == 4", lambda *xs: sum(x for x in xs if x % 2) == 4),
        ("([x for x in [A] if x > 2] and B) + 1 == C", lambda a, b, c: b * (a > 2) + 1 == c),
        ("sum(x - 1 and x < 4 for x in digit[grid]) == 2", lambda *xs: sum(1 < x < 4 for x in xs) == 2),
        ("(set([A, B]) if C > 2 else set([A, C])) == set([1, 2])", lambda a, b, c: {a, b if c > 2 else c} == {1, 2}),
        ("[set([A, 1]), set([B, 2])][C % 2] <= set([2, 1])", lambda a, b, c: (b if c % 2 else a) < 3),
        ("(EVEN, C) != (2, 1)", lambda a, b, c: a % 2 == 0 and (a, c) != (2, 1)),
        ("(EVEN, C) not in [(2, 1)]", lambda a, b, c: a % 2 == 0 and (a, c) != (2, 1)),
        ("min([(EVEN, r1c1), (B, r1c2)])[1] == r1c1", lambda a, b, c: a % 2 == 0 and a <= b),
        ("(EVEN, B)[C % 2] == 2", lambda a, b, c: (b if c % 2 else a) == 2),
        ("len(runs(grid, grid[:EVEN])) != 3", lambda a, b, c: a % 2 == 0),
        ("len(areas(grid, key=grid[:EVEN])) != 3", lambda a, b, c: a % 2 == 0),
        ("len(split(grid[:EVEN])) < 2", lambda a, b, c: a % 2 == 0),
        ("len(choose(blocks(1, 1)[:EVEN])) < 2", lambda a, b, c: a % 2 == 0),
        ("len(runs(digit[grid], parity)) == 2", lambda a, b, c: (a + c) % 2),
        ("len(split(areas(grid, key=digit))) == 2", lambda a, b, c: a == b or b == c),
        ("all(len(p) > 1 for p in split(split(grid, most=2)))", lambda a, b, c: False),
        (
            "len(set(digit[unknown(p)] for p in areas([c for c in grid if digit[c] > 1]))) > 1",
            lambda a, b, c: b == 1 < a != c > 1,
        ),
        ("(A > 2 and digit[cell(2, 1)]) + B == 2", lambda a, b, c: a <= 2 == b),
        ("(A > 2 or digit[cell(2, 1)]) + B == 2", lambda a, b, c: a > 2 and b == 1),
        ("(grid[:2] if A > 2 else grid[1:])[B - 2] == r1c2", lambda a, b, c: b in ((1, 3) if a > 2 else (2,))),
    ],
)
def test_values_keep_their_meaning_in_combination(claim, plain):
    names = "A, B, C = digit[grid]\nEVEN = A if A % 2 == 0 else blank\ndef parity(x):\n    return x % 2\n"
    assert count(f"{names}def mine():\n    assert {claim}") == wanted(plain)


def test_a_formula_may_return_a_test_about_its_own_unknown_or_one_of_the_puzzles():
    define = """
        def square(n):
            root = unknown(range(4))
            return n == root * root
        def above(c):
            return digit[c] > level
        level = unknown([2, 3])
        def mine():
            assert not above(r1c3) and (square(digit[r1c1]) or square(digit[r1c1] + digit[r1c2]))"""
    assert count(define, more="answer: [digits]") == wanted(lambda a, b, c: c < 4 and (a in (1, 4) or a + b == 4))
