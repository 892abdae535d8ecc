"""Random killers and little killers keep their whole solution set under shared, derived and optional sums."""

import random

import pytest
from language.catalogue.variant_boards import LATIN, SUDOKU, at, differ, fillings, in_order

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver import session
from gridwright.solver.encode import digit_sets


def named(positions, separator=" "):
    return separator.join(f"r{i // 4 + 1}c{i % 4 + 1}" for i in positions)


def random_sums(chance, target):
    """Sets of cells that do not overlap, with totals that the target meets or just misses."""
    order = sorted(range(16), key=lambda i: i + chance.uniform(0, chance.choice([1, 6, 30])))
    while order:
        size = chance.choice([1, 2, 2, 3, 3, 4, 5, 7])
        cells, order = order[:size], order[size:]
        if chance.random() < 0.75:
            yield cells, sum(at(target, *cells)) + (chance.random() < 0.05)


@pytest.mark.parametrize("most_sets", [0, 60])
@pytest.mark.parametrize("seed", range(25))
def test_random_sums(seed, most_sets, monkeypatch):
    monkeypatch.setattr(session, "_HARD", 0)
    monkeypatch.setattr(digit_sets, "_SETS_SHARED", most_sets)
    chance = random.Random(seed)
    board = chance.choice([LATIN, SUDOKU])
    target = chance.choice(board.fillings)
    sums = [(cells, total, differ(at(target, *cells))) for cells, total in random_sums(chance, target)]
    entries = [f"{'cage' if apart else 'sum-cage'}: {{{named(cells)}: {total}}}" for cells, total, apart in sums]

    def holds(g):
        return all(sum(at(g, *cells)) == n and (differ(at(g, *cells)) or not apart) for cells, n, apart in sums)

    assert fillings(board.file(*entries)) == in_order(filter(holds, board.fillings))


@pytest.mark.parametrize("most_sets", [0, 60])
@pytest.mark.parametrize("seed", range(10))
def test_long_sums_inside_other_tests(seed, most_sets, monkeypatch):
    monkeypatch.setattr(digit_sets, "_SETS_SHARED", most_sets)
    chance = random.Random(seed)
    target = chance.choice(SUDOKU.fillings)
    one, other = (chance.sample(range(16), chance.randint(7, 13)) for _ in range(2))
    a, b = (sum(at(target, *cells)) + chance.choice([0, 0, 1, 9]) for cells in (one, other))
    form = chance.choice(["{} or {}", "({}) == ({})", "({}) and not ({})"])
    test = form.format(f"sum(digit[[{named(one, ', ')}]]) == {a}", f"sum(digit[[{named(other, ', ')}]]) == {b}")
    wanted = [g for g in SUDOKU.fillings if eval(form.format(sum(at(g, *one)) == a, sum(at(g, *other)) == b))]
    assert fillings(f"define: |\n  def both():\n      assert {test}\n{SUDOKU.file('both')}") == in_order(wanted)


def test_sums_that_compete_for_high_digits_are_refuted_with_little_search():
    clues = "{down-right r1c1: 66, down-right r2c1: 60, down-right r1c2: 60}"
    model = build(read(f"size: 9x9\nrules:\n  - sudoku\n  - little-killer: {clues}\n"))
    assert session.Session(model, Budget(20)).solve(conflicts=2 * session._HARD) is False
