"""Random regions and holes, in the style of an input's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from gridwright.grid.board import Cells, Grid, opposite
from gridwright.grid.cells import Cell
from gridwright.grid.labels import relabelled
from gridwright.grid.parts import components
from gridwright.questions.generate.shapes import blob
from gridwright.questions.generate.symmetry import Symmetry

Regions = Mapping[Cell, str]
_SMALLEST = 3  # cells, to which a region may shrink
_SHORT_RUN = 3.7  # cells


class RegionStyle:
    """What the input's regions have in common, carried over to a new grid."""

    def __init__(self, outlines: Sequence[Cells], old: Grid, grid: Grid, room: float = 1) -> None:
        """With `room`, regions of free size are so many times as large."""
        sizes = sorted(map(len, outlines))
        self.grid = grid
        self.equal = sizes[0] == sizes[-1] and len(sizes) == max(old.height, old.width)
        self.oblong = all(map(_is_rectangle, outlines)) and not self.equal
        one_a_row = len(sizes) == old.height == old.width and (self.equal or sizes[-1] > 2.5 * sizes[0])
        self.count = (
            max(grid.height, grid.width)
            if one_a_row
            else max(2, round(len(grid.cells) * len(sizes) / sum(sizes) / room))
        )
        self.count = min(self.count, len(grid.cells))
        self.least = min(sizes[0], len(grid.cells) // self.count)
        self.most = max(sizes[-1], -(-len(grid.cells) // self.count) + 1)

    @property
    def can_move(self) -> bool:
        """Whether a single cell can change its region."""
        return not (self.equal or self.oblong)

    def draw(self, random: Random) -> Regions:
        if self.oblong and not self.grid.holes:
            return relabelled(self._rectangles(random))
        if self.equal:
            return relabelled(self._shuffled(random))
        owners = min((self._grown(random) for _ in range(12)), key=self._faults)
        return relabelled(owners)

    def _faults(self, owners: Mapping[Cell, int]) -> float:
        sizes = Counter(owners.values()).values()
        outside = sum(max(0, self.least - size) + max(0, size - self.most) for size in sizes)
        return 10 * outside + sum(owners[a] != owners[b] for a, b in self.grid.edges) / len(owners)

    def _grown(self, random: Random) -> dict[Cell, int]:
        """Regions that spread from scattered cells, the smallest first."""
        grid = self.grid
        seeds = [random.choice(grid.cells)]
        while len(seeds) < self.count:
            free = [cell for cell in grid.cells if cell not in seeds]
            seeds.append(max(random.choices(free, k=6), key=lambda c: min(_distance(c, seed) for seed in seeds)))
        owners = {seed: n for n, seed in enumerate(seeds)}
        parts = {n: [seed] for n, seed in enumerate(seeds)}
        pace = [random.uniform(0.75, 1.3) for _ in seeds]
        while parts:
            n = min(parts, key=lambda n: len(parts[n]) * (pace[n] if len(parts[n]) >= self.least else 0.1))
            rim = [other for cell in parts[n] for other in grid.neighbours(cell) if other not in owners]
            if rim:
                cell = random.choices(rim, [rim.count(cell) for cell in rim])[0]
                owners[cell] = n
                parts[n].append(cell)
            else:
                del parts[n]
        return {cell: owners.get(cell, -1) for cell in grid.cells}

    def _rectangles(self, random: Random) -> dict[Cell, int]:
        parts: list[Cells] = [self.grid.cells]
        while len(parts) < self.count:
            part = random.choices(parts, [(len(part) - 1) ** 2 for part in parts])[0]
            spans = [part[-1][axis] - part[0][axis] for axis in (0, 1)]
            axis = random.choices((0, 1), [span**2 for span in spans])[0]
            cuts = range(part[0][axis], part[-1][axis])
            cut = random.choices(cuts, [min(n - cuts.start + 1, cuts.stop - n) for n in cuts])[0]
            parts.remove(part)
            parts += [tuple(c for c in part if c[axis] <= cut), tuple(c for c in part if c[axis] > cut)]
        return {cell: n for n, part in enumerate(parts) for cell in part}

    def _shuffled(self, random: Random) -> dict[Cell, int]:
        """Regions of one size, from trading cells between neighbours. Trades that lengthen the borders are rarer."""
        grid, size = self.grid, max(1, len(self.grid.cells) // self.count)
        boxes = grid.standard_boxes(size)
        winding = [cell for n, row in enumerate(grid.rows) for cell in (row[::-1] if n % 2 else row)]
        order = [cell for box in boxes for cell in box] if len(boxes) * size == len(winding) else winding
        owners = {cell: n // size for n, cell in enumerate(order)}
        for _ in range((8 if boxes else 60) * len(order) if grid.edges else 0):
            a, across = random.sample(random.choice(grid.edges), 2)
            mine, theirs = owners[a], owners[across]
            back = [c for c in order if owners[c] == theirs and any(owners[d] == mine for d in grid.neighbours(c))]
            if mine != theirs:
                b = random.choice(back)
                traded = {**owners, a: theirs, b: mine}
                longer = sum(_exposed(c, traded, grid) - _exposed(c, owners, grid) for c in (a, b))
                if random.random() < 0.3**longer and all(_is_whole(traded, n, grid) for n in (mine, theirs)):
                    owners = traded
        return owners

    def split(self, regions: Regions, start: Cell, random: Random) -> Regions | None:
        """The regions with a new one cut out around the cell, if its own is large enough for two."""
        own = {cell for cell in regions if regions[cell] == regions[start]}
        if len(own) < 2 * self.least:
            return None
        size = random.randint(self.least, max(self.least, min(self.most, len(own) - self.least)))
        new = blob(start, size, self.grid, random, dict.fromkeys(cell for cell in regions if cell not in own))
        rest = max(_pieces(own.difference(new), self.grid), key=len)
        if len(rest) < self.least:
            return None
        return relabelled({**regions, **dict.fromkeys(own.difference(rest), "")})

    def recut(self, regions: Regions, start: Cell, among: Collection[Cell], random: Random) -> Regions | None:
        """With the cell's region joined to a neighbour that has a cell `among` those, and the two cut anew."""
        own = regions[start]
        beside = {regions[d] for cell in regions if regions[cell] == own for d in self.grid.neighbours(cell)} - {own}
        if not (others := [regions[cell] for cell in among if regions[cell] in beside]):
            return None
        other = random.choice(others)
        return self.split({cell: own if label == other else label for cell, label in regions.items()}, start, random)

    def moves(self, regions: Regions, cells: Sequence[Cell], random: Random) -> Iterator[Regions]:
        """The regions with one of the cells handed to another, where that keeps to the style."""
        sizes = Counter(regions.values())
        # Small regions give a solver a start, so they are the first to shrink.
        for cell in (
            sorted(cells, key=lambda cell: sizes[regions[cell]] * random.uniform(1, 3)) if self.can_move else ()
        ):
            own, way, taker = regions[cell], *self._way_out(regions, cell, random)
            rest = {other for other in regions if regions[other] == own}.difference(way)
            if taker and len(rest) >= min(self.least, _SMALLEST):
                largest = max(_pieces(rest, self.grid), key=len)
                lost = rest.difference(largest)
                if len(lost) < _SMALLEST:
                    yield {**regions, **dict.fromkeys([*way, *lost], taker)}

    def _way_out(self, regions: Regions, start: Cell, random: Random) -> tuple[Cells, str]:
        """The fewest cells that lead from this one to another region, and that region."""
        ways: list[Cells] = [(start,)]
        seen = {start}
        for way in ways:
            around = self.grid.neighbours(way[-1])
            for cell in random.sample(around, len(around)):
                if regions[cell] != regions[start]:
                    return way, regions[cell]
                if cell not in seen:
                    seen.add(cell)
                    ways.append((*way, cell))
        return (), ""


def with_holes(grid: Grid, share: float, symmetry: Symmetry, random: Random) -> Grid:
    """The grid with about that share of holes. It stays connected, and no cell is alone in its row or its column."""
    holes: frozenset[Cell] = frozenset()
    for cell in random.choices(grid.cells, k=6 * len(grid.cells)):
        if len(holes) >= share * len(grid.cells):
            break
        if tried := _pierced(replace(grid, holes=holes), cell, symmetry):
            holes = tried.holes
    return replace(grid, holes=holes)


def with_short_runs(grid: Grid, old: Grid, symmetry: Symmetry, random: Random) -> Grid:
    """The grid with holes that cut its rows and columns into runs about as long as those of the `old` one.

    A small grid's runs are short of necessity, so they may grow a little.
    """
    wanted = max(_run_length(old), _SHORT_RUN)

    def cut(grid: Grid) -> Grid:
        while _run_length(grid) > wanted:
            weights = Counter[Cell]()
            for run in _runs(grid):
                weights.update(dict.fromkeys(run, len(run) ** 3))
            cells = sorted(grid.cells, key=lambda cell: random.expovariate(weights[cell]))
            if not (found := next(filter(None, (_pierced(grid, cell, symmetry) for cell in cells)), None)):
                break
            grid = found
        return grid

    return min((cut(grid) for _ in range(3)), key=lambda one: (max(wanted, _run_length(one)), len(one.holes)))


def _axes(grid: Grid) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return [(move, opposite(move)) for move in ((0, 1), *grid.tiling.column_moves)]


def _runs(grid: Grid) -> list[list[Cell]]:
    return [run for moves in _axes(grid) for run in components(grid.cells, partial(grid.neighbours, moves=moves))]


def _run_length(grid: Grid) -> float:
    """Of the run that a cell lies in, on average."""
    lengths = [len(run) for run in _runs(grid)]
    return sum(length**2 for length in lengths) / sum(lengths)


def _pierced(grid: Grid, cell: Cell, symmetry: Symmetry) -> Grid | None:
    """With holes at the cell and its images, unless that cuts the grid in two or leaves a cell alone in a run."""
    tried = replace(grid, holes=grid.holes | {cell, *symmetry.images(cell)})
    paired = all(tried.neighbours(other, moves) for other in tried.cells for moves in _axes(grid))
    return tried if paired and len(components(tried.cells, tried.neighbours)) == 1 else None


def _distance(one: Cell, other: Cell) -> int:
    return (one.row - other.row) ** 2 + (one.col - other.col) ** 2


def _exposed(cell: Cell, owners: Mapping[Cell, int], grid: Grid) -> int:
    return sum(owners[other] != owners[cell] for other in grid.neighbours(cell))


def _is_whole(owners: Mapping[Cell, object], owner: object, grid: Grid) -> bool:
    return len(_pieces({cell for cell in owners if owners[cell] == owner}, grid)) == 1


def _pieces(cells: set[Cell], grid: Grid) -> list[list[Cell]]:
    return components(sorted(cells), lambda cell: [other for other in grid.neighbours(cell) if other in cells])


def _is_rectangle(cells: Cells) -> bool:
    return len({cell.row for cell in cells}) * len({cell.col for cell in cells}) == len(cells)
