"""The loop genres' whole solution sets, against brute force."""

import pytest
from pencil_answers import loops_of, shadings_of
from pencil_brute import STEPS, apart, arm, cells, loops


def straight(exits):
    return exits in ({"n", "s"}, {"e", "w"})


def next_to(c, loop):
    return [loop[c[0] + STEPS[way][0], c[1] + STEPS[way][1]] for way in loop[c]]


def white(c, loop):
    return c in loop and straight(loop[c]) and not all(map(straight, next_to(c, loop)))


def black(c, loop):
    return c in loop and not straight(loop[c]) and all(map(straight, next_to(c, loop)))


def left_of(c, loop):
    """How often the loop passes between a point just below and right of c's centre and the left side."""
    return sum("s" in loop.get((c[0], k), "") for k in range(1, c[1] + 1))


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ("", lambda loop: True),
        ("white-pearl: r2c3", lambda loop: white((2, 3), loop)),
        ("white-pearl: r1c2", lambda loop: white((1, 2), loop)),
        ("black-pearl: r2c3", lambda loop: black((2, 3), loop)),
        ("black-pearl: r1c1, white-pearl: r4c4", lambda loop: black((1, 1), loop) and white((4, 4), loop)),
        ("loop-everywhere", lambda loop: len(loop) == 20),
    ],
)
def test_masyu(rules, allowed):
    expected = {frozenset(loop.items()) for loop in loops(4, 5) if allowed(loop)}
    assert expected
    assert loops_of(f"size: 4x5\nrules: [masyu, {rules}]") == expected


def test_masyu_round_a_hole():
    expected = {frozenset(loop.items()) for loop in loops(4, 5) if black((2, 2), loop) and (2, 5) not in loop}
    assert loops_of("size: 4x5\nholes: r2c5\nrules: [masyu, black-pearl: r2c2]") == expected


@pytest.mark.parametrize(("way", "letter"), [("up", "n"), ("down", "s"), ("left", "w"), ("right", "e")])
@pytest.mark.parametrize("count", [0, 1])
def test_yajilin(way, letter, count):
    grid, clues = set(cells(4, 5)), {(2, 3), (4, 5)}

    def allowed(loop):
        shaded = grid - clues - set(loop)
        return not clues & set(loop) and apart(shaded) and len(shaded & set(arm((2, 3), STEPS[letter], grid))) == count

    expected = {frozenset(loop.items()) for loop in loops(4, 5) if allowed(loop)}
    assert loops_of(f"size: 4x5\nrules: [yajilin: r4c5, shaded-{way}: {{r2c3: {count}}}]") == expected


def test_yajilin_with_shaded_cells_outside():
    shaded = [(loop, set(cells(4, 5)) - set(loop)) for loop in loops(4, 5)]
    fitting = [loop for loop, black in shaded if apart(black) and all(left_of(c, loop) % 2 == 0 for c in black)]
    assert loops_of("size: 4x5\nrules: [yajilin, shaded-outside-loop]") == {frozenset(loop.items()) for loop in fitting}


def sides(c, loop):
    """The corners of a 3x4 grid are the cells of a 4x5 one."""
    return len(loop.get(c, set()) & {"e", "s"}) + len(loop.get((c[0] + 1, c[1] + 1), set()) & {"n", "w"})


@pytest.mark.parametrize(
    ("rest", "allowed"),
    [
        ("]", lambda loop: True),
        ("loop-sides: {r1c1: 3, r2c3: 1}]", lambda loop: sides((1, 1), loop) == 3 and sides((2, 3), loop) == 1),
        ("loop-sides: {r2c2: 2, r3c4: 0}]", lambda loop: sides((2, 2), loop) == 2 and sides((3, 4), loop) == 0),
        ("loop-sides: {r2c2: 4, r1c4: '?'}]", lambda loop: sides((2, 2), loop) == 4),
        ("loop-every-corner]", lambda loop: len(loop) == 20),
        ("]\nholes: r2c2", lambda loop: left_of((2, 2), loop) % 2 == 0),
        ("]\nholes: r1c2", lambda loop: left_of((1, 2), loop) % 2 == 0),
    ],
)
def test_slitherlink(rest, allowed):
    insides = {frozenset(c for c in cells(3, 4) if left_of(c, loop) % 2) for loop in loops(4, 5) if allowed(loop)}
    assert insides
    assert shadings_of(f"size: 3x4\nrules: [slitherlink, {rest}") == insides
