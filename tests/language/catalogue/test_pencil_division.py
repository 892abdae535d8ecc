"""The whole solution sets of the genres that divide the grid, against brute force."""

from itertools import combinations

import pytest
from pencil_answers import digits_of, groups_of
from pencil_brute import beside, cells, divisions, form

import gridwright

PENTOMINOES = {
    "F": ".## ##. .#.", "I": "#####", "L": "#### #...", "N": "##.. .###", "P": "### ##.", "T": "### .#. .#.",
    "U": "#.# ###", "V": "#.. #.. ###", "W": "#.. ##. .##", "X": ".#. ### .#.", "Y": "#### .#..", "Z": "##. .#. .##",
}  # fmt: skip


def drawn(letter):
    rows = PENTOMINOES[letter].split()
    return {(r, k) for r, row in enumerate(rows, 1) for k, mark in enumerate(row, 1) if mark == "#"}


def neighbours_differ(groups, key):
    return not any(key(p) == key(q) and any(beside(c) & q for c in p) for p, q in combinations(groups, 2))


def group_at(c, groups):
    return next(group for group in groups if c in group)


@pytest.mark.parametrize(
    ("rest", "holes", "allowed"),
    [
        ("]", [], lambda size: True),
        ("]\nholes: r2c2", [(2, 2)], lambda size: True),
        ("]\ndigits: 1-3", [], lambda size: max(size.values()) <= 3),
        ("]\ngivens: |\n  1..\n  ...\n  ...", [], lambda size: size[1, 1] == 1),
        ("]\ngivens: |\n  4..\n  ..4\n  ...", [], lambda size: size[1, 1] == size[2, 3] == 4),
        ("group-border: r1c1 r1c2]", [], lambda size: size[1, 1] != size[1, 2]),
    ],
)
def test_fillomino(rest, holes, allowed):
    fitting = (groups for groups in divisions(cells(3, 3, holes)) if neighbours_differ(groups, len))
    sizes = ({c: len(group) for group in groups for c in group} for groups in fitting)
    expected = {frozenset(size.items()) for size in sizes if allowed(size)}
    assert digits_of(f"size: 3x3\nrules: [fillomino, {rest}") == expected


@pytest.mark.parametrize(
    ("clues", "holes"),
    [
        ({(1, 1): 4, (2, 3): 4, (3, 2): 4, (4, 4): 4}, []),
        ({(1, 1): "?", (2, 3): "?", (3, 2): "?", (4, 4): "?"}, []),
        ({(1, 2): "?", (2, 4): 3, (3, 1): "?", (4, 3): "?"}, [(2, 2)]),
        ({(1, 1): 8, (4, 4): 4}, []),
    ],
)
def test_shikaku(clues, holes):
    def fits(group):
        rectangle = len({r for r, _ in group}) * len({k for _, k in group}) == len(group)
        return rectangle and [clues[c] for c in group & set(clues)] in ([len(group)], ["?"])

    typed = ", ".join(f"r{r}c{k}: '{n}'" for (r, k), n in clues.items())
    text = f"size: 4x4\nrules: [shikaku, group-size: {{{typed}}}]\n{'holes: r2c2' if holes else ''}"
    assert groups_of(text) == set(divisions(cells(4, 4, holes), fits))


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("", lambda groups: True),
        ("pentomino: {r2c2: P}", lambda groups: form(group_at((2, 2), groups)) == form(drawn("P"))),
        ("group-border: r1c1 r1c2", lambda groups: (1, 2) not in group_at((1, 1), groups)),
    ],
)
def test_pentominous(rules, allowed):
    every = divisions(cells(3, 5), lambda group: len(group) == 5, most=5)
    expected = {groups for groups in every if neighbours_differ(groups, form) and allowed(groups)}
    assert expected
    assert groups_of(f"size: 3x5\nrules: [pentominous, {rules}]") == expected


@pytest.mark.parametrize("letter", PENTOMINOES)
def test_each_letter_is_its_own_shape(letter):
    holes = " ".join(f"r{r}c{k}" for r, k in cells(3, 5, drawn(letter)))
    first = "r{}c{}".format(*min(drawn(letter)))
    text = f"size: 3x5\nholes: {holes}\nrules: [pentominous, pentomino: {{{first}: %s}}]"
    assert gridwright.load(text % letter).solve().status == "unique"
    assert gridwright.load(text % ("L" if letter != "L" else "Y")).solve().status == "none"


@pytest.mark.parametrize("given", [None, 10, 11, 22])
def test_fillomino_with_large_groups(given):
    """On one row, groups are the ways to write 22 as a sum. Sizes past 9 take other paths through the encoder."""

    def sums(left, before=0):
        firsts = [n for n in range(8, left + 1) if n != before]
        return [[n, *rest] for n in firsts for rest in sums(left - n, n)] if left else [[]]

    rows = [[n for n in sizes for _ in range(n)] for sizes in sums(22)]
    expected = {frozenset(((1, k), n) for k, n in enumerate(row, 1)) for row in rows if given in (None, row[0])}
    givens = f"givens: {given}{' .' * 21}" if given else ""
    assert digits_of(f"size: 1x22\ndigits: 8-22\nrules: [fillomino]\n{givens}") == expected


def test_fillomino_with_every_size_allowed():
    fitting = divisions(cells(2, 6), lambda group: (1, 1) not in group or len(group) == 10)
    assert groups_of("size: 2x6\nrules: [fillomino]\ngivens: |\n  10 . . . . .\n  . . . . . .") == {
        groups for groups in fitting if neighbours_differ(groups, len)
    }
