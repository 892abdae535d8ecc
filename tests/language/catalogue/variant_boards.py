"""Small boards whose fillings plain Python can list, and the solver's solution set to compare with."""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.formats.read import read
from gridwright.solver.session import Session

GAPS = """\
define: |
  def gaps():
      "A cell may stay empty."
      global digit
      digit = unknown(digits, per=grid, empty=True)
"""


class Board(NamedTuple):
    """The start of a puzzle file, and all its fillings: tuples of digits in reading order, None where empty."""

    head: str
    rules: tuple
    fillings: tuple

    def file(self, *entries):
        return self.head + "rules:\n" + "".join(f"  - {entry}\n" for entry in (*self.rules, *entries))


@cache
def free(height, width, low, high):
    fillings = tuple(product(range(low, high + 1), repeat=height * width))
    return Board(f"size: {height}x{width}\ndigits: {low}-{high}\n", (), fillings)


@cache
def gappy(height, width, high):
    fillings = tuple(product([None, *range(1, high + 1)], repeat=height * width))
    return Board(f"size: {height}x{width}\ndigits: 1-{high}\n{GAPS}", ("gaps",), fillings)


@cache
def one_row(width):
    fillings = tuple(permutations(range(1, width + 1)))
    return Board(f"size: 1x{width}\ndigits: 1-{width}\n", ("distinct-rows",), fillings)


def squares(side, digits):
    """Every square of that side without a repeat in a row or column."""
    found = [()]
    for _ in range(side):
        lines = list(permutations(digits, side))
        found = [g + line for g in found for line in lines if all(d not in g[k::side] for k, d in enumerate(line))]
    return found


def rows(g, width):
    return [g[i : i + width] for i in range(0, len(g), width)]


def columns(g, width):
    return [g[k::width] for k in range(width)]


def at(g, *positions):
    return [g[i] for i in positions]


def differ(values):
    values = list(values)
    return len(set(values)) == len(values)


BOXES = ((0, 1, 4, 5), (2, 3, 6, 7), (8, 9, 12, 13), (10, 11, 14, 15))
LATIN = Board("size: 4x4\n", ("latin",), tuple(squares(4, range(1, 5))))
SUDOKU = Board("size: 4x4\n", ("sudoku",), tuple(g for g in LATIN.fillings if all(differ(at(g, *b)) for b in BOXES)))


def solutions(text):
    """Every solution that the solver finds, as a mapping of each answer layer to its tokens in reading order."""
    session, found = Session(build(read(text, files=False)), Budget(60)), []
    while session.solve():
        filling = session.filling()
        filling.verify(session.fixed)
        found.append({layer: " ".join(lines).split() for layer, lines in filling.solution().items()})
        session.require_one(session.differences(filling))
    return found


def fillings(text):
    """The digits of every solution, sorted."""
    return in_order(tuple(None if d == "." else int(d) for d in found["digits"]) for found in solutions(text))


def in_order(some):
    return sorted(some, key=str)
