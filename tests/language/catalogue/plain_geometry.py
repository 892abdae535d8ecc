"""Cells, areas and shapes in plain Python, so that a rule's test shares nothing with the package."""

import itertools
from collections import namedtuple

Spot = namedtuple("Spot", "r k")
KING = [(r, k) for r in (-1, 0, 1) for k in (-1, 0, 1) if r or k]
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def moved(c, move):
    return Spot(c.r + move[0], c.k + move[1])


def areas(cells, moves=SIDES):
    left, found = sorted(set(cells)), []
    while left:
        part = [left.pop(0)]
        for c in part:
            close = [d for m in moves if (d := moved(c, m)) in left]
            part += close
            left = [d for d in left if d not in close]
        found.append(sorted(part))
    return found


def sight(c, cells, moves=SIDES):
    seen = [c]
    for move in moves:
        here = moved(c, move)
        while here in cells:
            seen.append(here)
            here = moved(here, move)
    return seen


def shape(cells):
    forms = []
    for a, b, swap in itertools.product((1, -1), (1, -1), (False, True)):
        points = {(c.k * a, c.r * b) if swap else (c.r * a, c.k * b) for c in cells}
        forms.append(sorted((r - min(points)[0], k - min(points)[1]) for r, k in points))
    return str(min(forms))
