"""What each ISS constraint means: whole solution sets, against plain Python and across the ways of saying it."""

import re
from base64 import urlsafe_b64encode
from itertools import combinations, pairwise, permutations, product

import pytest
from language.catalogue.variant_boards import (
    BOXES,
    LATIN,
    SUDOKU,
    at,
    columns,
    differ,
    fillings,
    in_order,
    rows,
    solutions,
)

from gridwright.file.write import write
from gridwright.formats.iss import reader as iss

LINE = "R1C1~R1C2~R1C3"
# Packed by ISS from specifications of our own, over the digits 1-4 unless noted.
THIRDS = "RNPsPw3jAA"  # the sum is a multiple of 3
THIRDS_FROM_0 = "RNPjHsPwwA"  # the same over 0-3
HAS_1_OR_2 = "ROT4D2X6oA"  # two start states
FOUR_BEFORE_LAST = "BNR0EjOEFZ0"  # not deterministic
RISES_OVER_BREAK = "TQRXI0CEQWDQfwiJcETwKQE"  # two segments of one cell
DIFFERENT = "SIl04MTSWSA"  # two cells, over 1-3


def found(text):
    """The digits of each solution, after a trip through a puzzle file."""
    document = iss.read(text)
    assert not document.unread
    return fillings(write(document))


def pattern(text):
    return urlsafe_b64encode(text.encode()).decode().rstrip("=")


ON_THREE_CELLS = {
    f".Thermo~{LINE}": lambda a, b, c: a < b < c,
    f".Whisper~2~{LINE}": lambda a, b, c: abs(a - b) >= 2 <= abs(b - c),
    f".Renban~{LINE}": lambda *g: differ(g) and max(g) - min(g) == 2,
    f".Modular~2~{LINE}": lambda a, b, c: a % 2 != b % 2 != c % 2,
    f".Between~{LINE}": lambda a, b, c: min(a, c) < b < max(a, c),
    f".Lockout~0~{LINE}": lambda a, b, c: a != c and not min(a, c) <= b <= max(a, c),
    f".Palindrome~{LINE}": lambda a, b, c: a == c,
    f".Zipper~{LINE}": lambda a, b, c: a + c == b,
    f".Arrow~{LINE}": lambda a, b, c: a == b + c,
    f".DoubleArrow~{LINE}": lambda a, b, c: a + c == b,
    f".SumLine~4~{LINE}": lambda a, b, c: a + b + c == 4 or a == b + c == 4 or a + b == c == 4 or a == b == c == 4,
    f".ValueIndexing~{LINE}": lambda a, b, c: b == 1 and a == c,
    f".Lunchbox~2~{LINE}": lambda a, b, c: min(a, c) < b == 2 < max(a, c),
    f".Cage~7~{LINE}": lambda *g: differ(g) and sum(g) == 7,
    f".Cage~0~{LINE}": lambda *g: differ(g),
    f".AllDifferent~{LINE}~R1C1": lambda *g: differ(g),
    ".RellikCage~4~R1C1~R1C3": lambda a, b, c: a != c and 4 not in (a, c, a + c),
    ".EqualityCage~R1C1~R1C2": lambda a, b, c: {a, b} in ({1, 4}, {2, 3}),
    f".Sum~7~{LINE}": lambda *g: sum(g) == 7,
    f".Sum~-1_=_2_-3_1~{LINE}": lambda a, b, c: 2 * a - 3 * b + c == -1,
    ".EqualSum~R1C1~R1C2~-~R1C3": lambda a, b, c: a + b == c,
    f".ContainAtLeast~2_2~{LINE}": lambda *g: g.count(2) >= 2,
    f".ContainExact~2~{LINE}": lambda *g: g.count(2) == 1,
    f".LookAndSay~2301~{LINE}": lambda *g: g.count(3) == 2 and 1 not in g,
    f".CountingCircles~{LINE}": lambda *g: all(g.count(d) == d for d in g),
    f".CountDistinct~{LINE}": lambda a, b, c: a == len({b, c}),
    f".SameValues~3~{LINE}": lambda a, b, c: a == b == c,
    ".SameValues~2~R1C1~R1C2~R1C2~R1C3": lambda a, b, c: a == c,
    f".WhiteDot~{LINE}": lambda a, b, c: abs(a - b) == abs(b - c) == 1,
    ".BlackDot~R1C1~R1C2": lambda a, b, c: max(a, b) == 2 * min(a, b),
    ".GreaterThan~R1C2~R1C1~R1C3": lambda a, b, c: a < b > c,
    ".V~R1C2~R1C3": lambda a, b, c: b + c == 5,
    ".~R1C1_1_3~R1C2_1_2_4~R1C2_2_3_4~R1C3_3": lambda a, b, c: a in (1, 3) and b in (2, 4) and c == 3,
    f".Pair~Oj~_less~{LINE}": lambda a, b, c: a < b < c,
    ".Pair~Oj~_~R1C3~R1C1~~R1C2~R1C1": lambda a, b, c: c < a > b,
    f".PairX~tWL~_apart~{LINE}": lambda *g: all(abs(a - b) != 1 for a, b in combinations(g, 2)),
    ".Binary~_-P~_old~R1C1~R1C2": lambda a, b, c: a + b != 2,
    f".NFA~{THIRDS}~_thirds~{LINE}": lambda *g: sum(g) % 3 == 0,
    f".NFA~{HAS_1_OR_2}~_~{LINE}": lambda *g: min(g) <= 2,
    f".NFA~{FOUR_BEFORE_LAST}~_~{LINE}": lambda a, b, c: b == 4,
    f".NFA~{RISES_OVER_BREAK}~_~R1C3~-~R1C1": lambda a, b, c: c < a,
    f".Regex~{pattern('[12]+.?|4{3}')}~{LINE}": lambda a, b, c: max(a, b) <= 2 or a == b == c == 4,
    f".Or.Thermo~{LINE}.And.~R1C1_4.Cage~3~R1C2~R1C3.End.End": lambda a, b, c: (
        a < b < c or (a, b * c, b + c) == (4, 2, 3)
    ),
    ".Or.~R1C1_1~R1C2_2.Or.V~R1C1~R1C2.End.End": lambda a, b, c: a + b == 5 or (a, b) == (1, 2),
}


@pytest.mark.parametrize("text", ON_THREE_CELLS)
def test_on_the_grid_and_on_extra_variables(text):
    wanted = in_order(g for g in product(range(1, 5), repeat=3) if ON_THREE_CELLS[text](*g))
    assert found(f".Shape~1x3~4~Raw{text}") == wanted != []
    copies = "".join(f".SameValues~2~R1C{k}~VA{k}" for k in (1, 2, 3))
    assert found(f".Shape~1x3~4~Raw.Var~A~~4.~VA4_1{copies}{text.replace('R1C', 'VA')}") == wanted


@pytest.mark.parametrize(
    ("text", "digits", "holds"),
    [
        (f".Entropic~{LINE}", range(1, 10), lambda *g: differ((d - 1) // 3 for d in g)),
        (".PillArrow~2~R1C2~R1C1~R1C3~R1C3", range(10), lambda a, b, c: 10 * a + b == 2 * c),
        (f".NFA~{THIRDS_FROM_0}~_~{LINE}", range(4), lambda *g: sum(g) % 3 == 0),
        (".Thermo~R1C1~R1C3~R1C2", range(4), lambda a, b, c: a < c < b),
        (f".Renban~{LINE}~R1C1", range(4), lambda *g: False),
        (".Modular~3~R1C1~R1C2~R1C1", range(4), lambda *g: False),
        (f".SumLine~3~{LINE}~LOOP", range(1, 3), lambda *g: sum(g) == 3),
        (".Cage~5~R1C1~R1C2~R1C1", range(4), lambda a, b, c: a != b and 2 * a + b == 5),
        (".~R1C1_1.~R1C1_2", range(3), lambda *g: False),
        (".~R1C1", range(3), lambda *g: False),
        (".Or.End", range(3), lambda *g: False),
        (".Or.And.End.~R1C1_1.End", range(3), lambda *g: True),
        (".Replicate~D.Thermo~R1C1~R1C2.End", range(4), lambda a, b, c: a < b < c),
        (".Or.~R1C1_0.Replicate~D.V~R1C1~R1C2.End.End", range(4), lambda a, b, c: a == 0 or a + b == b + c == 5),
        (".ConnectedValues~~0_1", range(3), lambda *g: re.fullmatch("2*[01]+2*", "".join(map(str, g)))),
        (".AntiConsecutive.WhiteDot~R1C1~R1C2", range(1, 5), lambda *g: False),
    ],
)
def test_odd_cases(text, digits, holds):
    wanted = in_order(g for g in product(digits, repeat=3) if holds(*g))
    assert found(f".Shape~1x3~{digits[0]}-{digits[-1]}~Raw{text}") == wanted


def tallest_so_far(line):
    return len({max(line[: i + 1]) for i in range(len(line))})


JIGSAW = ((0, 1, 2, 4), (3, 5, 6, 7), (8, 9, 10, 12), (11, 13, 14, 15))


@pytest.mark.parametrize(
    ("text", "board", "holds"),
    [
        (".Diagonal~1", SUDOKU, lambda g: differ(g[3:13:3])),
        (".NoBoxes.Diagonal~-1", LATIN, lambda g: differ(g[::5])),
        (".NoBoxes.Jigsaw~0001011122232333", LATIN, lambda g: all(differ(at(g, *piece)) for piece in JIGSAW)),
        (".Jigsaw~0000011001100000", SUDOKU, lambda g: differ(at(g, 5, 6, 9, 10))),
        (".NoBoxes.Windoku.~R1C1_1", LATIN, lambda g: g[0] == 1 and differ(at(g, 5, 6, 9, 10))),
        (".NoBoxes.DisjointSets", LATIN, lambda g: all(differ(at(g, *same)) for same in zip(*BOXES, strict=True))),
        (".Skyscraper~C2~3~2", SUDOKU, lambda g: (tallest_so_far(g[1::4]), tallest_so_far(g[13::-4])) == (3, 2)),
        (".XSum~R2~~5", SUDOKU, lambda g: sum(g[7:3:-1][: g[7]]) == 5),
        (".Sandwich~5~C4", SUDOKU, lambda g: {g[3], g[15]} == {1, 4}),
        (".LittleKiller~6~R2C1.LittleKiller~4~R1C2", SUDOKU, lambda g: sum(g[4::5]) == 6 and g[1] + g[4] == 4),
        (".LittleKiller~6~R3C4.LittleKiller~4~R4C3", SUDOKU, lambda g: sum(g[11::-5]) == 6 and g[14] + g[11] == 4),
        (".Or.NumberedRoom~R1~1~.Sandwich~5~R1.End", SUDOKU, lambda g: g[g[0] - 1] == 1 or {g[0], g[3]} == {1, 4}),
        (".Indexing~R~R2C1.Indexing~C~R1C3", SUDOKU, lambda g: g[4 * g[4] - 4] == 2 and g[g[2] - 1] == 3),
        (".Quad~R2C2~1~1", SUDOKU, lambda g: at(g, 5, 6, 9, 10).count(1) == 2),
        (".RegionSumLine~R1C2~R1C3~R2C3~R2C2", SUDOKU, lambda g: g[1] == g[2] + g[6] == g[5]),
        (
            ".NoBoxes.Jigsaw~0000011001100000.RegionSumLine~R1C1~R1C2~R2C2",
            LATIN,
            lambda g: differ(at(g, 5, 6, 9, 10)) and g[0] + g[1] == g[5],
        ),
    ],
)
def test_on_a_4x4(text, board, holds):
    assert found(f".Shape~4x4{text}") == in_order(filter(holds, board.fillings))


def test_a_mark_inside_and_is_exempt_from_the_negative_rule():
    wanted = [g for g in product(range(1, 5), repeat=3) if g[0] + g[1] == 5 != g[1] + g[2]]
    assert found(".Shape~1x3~4~Raw.StrictXV.And.V~R1C1~R1C2.End") == in_order(wanted)


def test_a_sandwich_short_of_digits_lies_between_its_own_smallest_and_largest():
    wanted = [g for g in permutations(range(1, 6), 3) if min(g) < g[1] == 3 < max(g)]
    assert found(".Shape~1x3~5.Sandwich~3~R1") == in_order(wanted)


def test_an_oblong_grid_has_no_repeats_in_rows_or_columns():
    wanted = [g for g in product((1, 2, 3), repeat=6) if all(map(differ, rows(g, 3) + columns(g, 3)))]
    assert found(".Shape~2x3") == in_order(wanted)


def test_extra_variables_are_part_of_the_answer():
    text = ".Shape~1x3~2~Raw.~R1C1_1~R1C2_1~R1C3_1.Var~S~shade~1x3.ConnectedValues~VS~2"
    assert len(found(text)) == sum(1 for g in product("12", repeat=3) if re.fullmatch("1*2+1*", "".join(g)))


def chaos(text):
    document = iss.read(f".Shape~3x3.ChaosConstruction.NoBoxes{text}")
    assert not document.unread
    return [([*map(int, one["digits"])], one["regions"]) for one in solutions(write(document))]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (".SameValues~2~CC1~CC2", lambda g, z: z[0] == z[1]),
        (".AllDifferent~CC1~CC5", lambda g, z: z[0] != z[4]),
        (".SameValues~2~CC1~CC2~CC4~CC5", lambda g, z: sorted(z[:2]) == sorted(z[3:5])),
        (f".NFA~{DIFFERENT}~_~CC1~CC2", lambda g, z: z[0] != z[1]),
        (".Pair~uD~_~CC1~CC2~CC3", lambda g, z: all(a != b for a, b in pairwise(z[:3]))),
        (".CountDistinct~R1C1~CC1~CC2~CC3", lambda g, z: g[0] == len(set(z[:3]))),
        (".ChaosArrow~R1C1~1~CC1~CC2~-~CC1~-~CC1~CC4", lambda g, z: g[0] == (z[1] == z[0]) + (z[3] == z[0])),
        (".ChaosArrow~R3C3~0~CC1~CC2", lambda g, z: g[8] == 1 + (z[1] == z[0])),
        (".ChaosArrow~R2C2", lambda g, z: g[4] == at(z, 1, 3, 4, 5, 7).count(z[4])),
        (".ChaosCount~R1C1", lambda g, z: g[0] == at(z, 0, 1, 3, 4).count(z[0])),
        (".ChaosCount~R3C3~1~CC1~CC2~CC5", lambda g, z: g[8] == at(z, 1, 4).count(z[0])),
    ],
)
def test_chaos_construction(text, holds):
    def plain(some):
        return sorted((g, [z.index(label) for label in z]) for g, z in some)

    assert plain(chaos(text)) == plain((g, z) for g, z in chaos("") if holds(g, z)) != []
