"""Every shading, loop and division of a small grid in plain Python, to compare the pencil rules with."""

from functools import cache
from itertools import combinations, product

STEPS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}


def cells(height, width, holes=()):
    return [c for c in product(range(1, height + 1), range(1, width + 1)) if c not in holes]


def beside(c):
    return {(c[0] + down, c[1] + right) for down, right in STEPS.values()}


def parts(some):
    left, found = set(some), []
    while left:
        part = [left.pop()]
        for c in part:
            part += beside(c) & left
            left -= beside(c)
        found.append(set(part))
    return found


def whole(some):
    return len(parts(some)) <= 1


def apart(some):
    return not any(beside(c) & some for c in some)


def has_2x2(some):
    return any({(r + 1, k), (r, k + 1), (r + 1, k + 1)} <= some for r, k in some)


def arm(c, step, within):
    """The cells beyond c, as long as they are within."""
    ahead = (c[0] + step[0], c[1] + step[1])
    return [ahead, *arm(ahead, step, within)] if ahead in within else []


def seen(c, within):
    return {c, *(d for step in STEPS.values() for d in arm(c, step, within))}


def form(some):
    turns = [[(a * c[i], b * c[1 - i]) for c in some] for a in (1, -1) for b in (1, -1) for i in (0, 1)]
    return min(tuple(sorted((r - min(turn)[0], k - min(turn)[1]) for r, k in turn)) for turn in turns)


def rooms(rows):
    labels = {(r, k): label for r, row in enumerate(rows.split(), 1) for k, label in enumerate(row, 1)}
    return [{c for c in labels if labels[c] == label} for label in sorted(set(labels.values()))]


def shadings(grid, allowed):
    """The sets of shaded cells for which `allowed(shaded, unshaded)`."""
    every = (frozenset(some) for count in range(len(grid) + 1) for some in combinations(grid, count))
    return {shaded for shaded in every if allowed(shaded, frozenset(grid) - shaded)}


@cache
def loops(height, width):
    """Each loop through cells, as a mapping from a cell to its exits."""
    grid, found = set(cells(height, width)), []

    def extend(path):
        for c in beside(path[-1]) & grid:
            if c == path[0] and len(path) > 2 and path[1] < path[-1]:
                found.append(path)
            elif c > path[0] and c not in path:
                extend([*path, c])

    for start in grid:
        extend([start])
    way = {step: letter for letter, step in STEPS.items()}
    return [
        {
            c: frozenset(way[d[0] - c[0], d[1] - c[1]] for d in (path[i - 1], path[(i + 1) % len(path)]))
            for i, c in enumerate(path)
        }
        for path in found
    ]


def divisions(grid, fits=lambda group: True, most=None):
    """Each way to cut the cells into connected groups that fit."""
    if not grid:
        yield frozenset()
        return
    grid = frozenset(grid)
    grown = {frozenset([min(grid)])}
    for _ in range(most or len(grid)):
        for group in filter(fits, grown):
            yield from (rest | {group} for rest in divisions(grid - group, fits, most))
        grown = {group | {d} for group in grown for c in group for d in beside(c) & grid - group}
