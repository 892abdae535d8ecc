"""What is drawn before there is a solution: holes, regions, fog and a ruleset's one long line."""

from __future__ import annotations

from math import dist
from random import Random

from gridwright.budget import Budget
from gridwright.grid.board import Cells, Grid
from gridwright.questions.generate.draft import Draft
from gridwright.questions.generate.kinds import Kind
from gridwright.questions.generate.places import Room, slant
from gridwright.questions.generate.plan import Plan
from gridwright.questions.generate.regions import RegionStyle, with_holes, with_short_runs
from gridwright.questions.generate.sampling import Sampler
from gridwright.questions.generate.shapes import walk

_STEP = 1500  # conflicts, for whether a longer line still has a solution
_STRIDE = 3


def blank_draft(plan: Plan, random: Random, failures: int = 0) -> Draft:
    """A draft with its holes, regions and fog. Layouts get roomier after `failures` that had no solution."""
    grid, old = plan.grid, plan.source.grid
    if old.holes and grid is not old and any(kind.complete and kind.is_addable for kind in plan.kinds):
        grid = with_short_runs(grid, old, plan.symmetry, random)  # the holes decide where the clues stand
    elif old.holes and grid is not old:
        grid = with_holes(grid, len(old.holes) / (old.height * old.width), plan.symmetry, random)
    room = 1 + min(0.04 * failures, 0.5) if grid is not old or plan.wishes.keep else 1
    regions = (
        RegionStyle(plan.outlines, plan.outlined, grid, room).draw(random) if plan.outlines else plan.blank.regions
    )
    return Draft(plan, grid, regions, _first_light(plan, grid, random))


def _first_light(plan: Plan, grid: Grid, random: Random) -> Cells | None:
    """Under fog, a patch about as large as the input's, where the break-in is to be."""
    fog = plan.source.fog
    if fog is None or plan.wishes.keep:
        return fog
    tiling, centre = grid.tiling, random.choice(plan.wishes.break_in or grid.cells)
    size = max(len(fog), len(tiling.touching) + 1)
    nearest = sorted(grid.cells, key=lambda cell: dist(tiling.position(cell), tiling.position(centre)))
    return tuple(sorted(nearest[: min(size, max(4, len(nearest) // 4))]))


def with_strokes(draft: Draft, budget: Budget, random: Random) -> Draft:
    """The draft with as many long lines as the input has, each grown for as long as the rules allow a solution."""
    for kind in draft.plan.kinds:
        for _ in range(max(1, len(kind.samples)) if kind.spot == "Strokes" else 0):
            draft = _with_line(draft, kind, budget, random)
    return draft


def _with_line(draft: Draft, kind: Kind, budget: Budget, random: Random) -> Draft:
    grid, room = draft.grid, Room(draft, random)
    strokes = [stroke for call in kind.samples for stroke in call[kind.parameters[0].name]]
    share = sum(map(len, strokes)) / len(draft.plan.source.grid.cells)
    length = round(min(0.5, max(0.42, share)) * len(grid.cells) / max(1, len(kind.samples)))
    taken = room.taken(kind)
    line: Cells = (random.choice([cell for cell in grid.cells if cell not in taken] or grid.cells),)
    best, failures = draft, 0
    while len(line) < length and failures < 8 + length // 2:
        stride = _STRIDE if failures < length // 3 else 1
        start = line if random.random() < 0.6 else line[::-1]
        longer = walk(start, min(length, len(line) + stride), grid, random, taken, (), slant(strokes, grid))
        orbit = (room.piece(kind, (longer,)),)
        fits = len(longer) > len(line) and not room.in_the_way(orbit)
        if fits and Sampler.of(draft.adding(orbit), budget, random).is_possible(_STEP):
            line, best = longer, draft.adding(orbit)
        else:
            failures += 1
    return best
