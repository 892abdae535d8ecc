"""Every way in which a part can lie: what all of them cover, and which part alone can cover a cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gridwright.grid.board import Cells
from gridwright.questions.explain import hardness
from gridwright.questions.explain.conflicts import Conflicts
from gridwright.questions.explain.ideas.network import beside, flood
from gridwright.questions.explain.ideas.parts import Part, PartRules, Sighting
from gridwright.questions.explain.ideas.sizes import PartWatcher
from gridwright.questions.explain.ideas.tabled import MOST_WAYS, Tabled
from gridwright.questions.explain.inference import FAILS
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Options, Slots, members, union
from gridwright.questions.explain.tables.evaluation import Rows
from gridwright.questions.explain.tables.table import Table
from gridwright.questions.explain.tables.ways import Ways
from gridwright.questions.explain.telling.wording import Wording

_MOST_TRIED = 1500  # partial shapes
_MOST_MISSING = 8  # cells, for which all shapes are tried
_MOST_TOLD = 30  # cells, in all the shapes that are spelt out


class Placings(Tabled):
    technique = "every placing"

    def __init__(
        self, conflicts: Conflicts, rules: PartRules, part: Part, shapes: Sequence[int], context: int, alive: Options
    ) -> None:
        self._rules, self.part, self.shapes = rules, part, shapes
        self.covering: dict[int, Rows] = {}
        for row, shape in enumerate(shapes):
            for at in members(shape):
                self.covering[at] = self.covering.get(at, 0) | 1 << row
        self.context, self.read = context, rules.gone_around(context, alive)
        general = (rules.no_inner_border, rules.unlike, rules.rectangular.get(part.cells.bit_length() - 1))
        premises = (*rules.size_premises(context), *filter(None, general), *(one for _, one in rules.apart))
        rows = [_needed(rules, part, shape) for shape in shapes]
        super().__init__(Table.of_rows(conflicts, rows, self.read), premises)

    def hardness(self, alive: Options, kills: Options) -> float:
        return hardness.clue(6, self.tables[0].live(alive).bit_count())

    def grounds(self, slots: Slots, alive: Options, kills: Options) -> Cells:
        return self._rules.network.named(self.covered(alive) or self.part.cells)

    def covered(self, alive: Options) -> int:
        rows = self.tables[0].live(alive)
        return union(1 << at for at, some in self.covering.items() if some & rows)

    def name(self, words: Wording) -> str:
        return self._rules.name(words, self.part)

    def claim(self, words: Wording) -> str:
        return f"{self.name(words)} must fit"

    def ways(self, words: Wording, alive: Options, rows: Rows, most: int = MOST_WAYS) -> Ways | None:
        if not 0 < rows.bit_count() <= most:
            return None
        each = [(words.span(self._rules.network.named(self.shapes[row])), 1 << row) for row in members(rows)]
        return Ways("it lies on", each) if sum(text.count("r") for text, _ in each) <= _MOST_TOLD else None

    def reason(self, words: Wording, alive: Options, kills: Options) -> str:
        rows = self.tables[0].live(alive)
        if not rows:
            return f"{self.name(words)} does not fit"
        if ways := self.ways(words, alive, rows):
            return f"{self.name(words)} can only lie on {ways.choices}"
        return f"that is so in each of the {rows.bit_count()} ways in which {self.name(words)} can lie"

    def aside(self, words: Wording, alive: Options, kills: Options) -> str:
        return self.reason(words, alive, kills) if kills == FAILS else f"however {self.name(words)} lies"


def _needed(rules: PartRules, part: Part, shape: int) -> Options:
    """The options that a shape needs, as far as each is the only one of its slot that will do."""
    network, size = rules.network, shape.bit_count()
    rim = beside(shape, network.adjacent) & ~shape
    if network.links:
        needs = [one.yes for one in network.between(shape, shape)] + [one.no for one in network.between(shape, rim)]
    else:
        needs = [network.member[at].yes for at in members(shape)] + [network.member[at].no for at in members(rim)]
    for rule in (rule for at in members(part.cells & rules.sized) for rule in rules.sizes[at]):
        if rule.slot:
            needs.append(union(1 << n for n, sizes in enumerate(rule.sizes, rule.slot.first) if sizes >> size & 1))
    return union(options for options in needs if options.bit_count() == 1)


def placings(conflicts: Conflicts, rules: PartRules, part: Part, alive: Options) -> Placings | None:
    """None if there are too many."""
    search = _Search(rules, alive)
    if part.cells.bit_length() - 1 in rules.rectangular and rules.network.graph.flat:
        shapes = list(search.rectangles(part))
    elif part.most - part.size <= _MOST_MISSING:
        shapes = list(search.grown(part.cells, part.sizes, part.walled, part.exits))
    else:
        return None
    if search.tried > _MOST_TRIED:
        return None
    return Placings(conflicts, rules, part, shapes, search.context | part.context, alive)


class _Search:
    """`context` is the cells of every part that was looked at."""

    def __init__(self, rules: PartRules, alive: Options) -> None:
        self._rules, self._alive, self._view = rules, alive, rules.network.view(alive)
        self._of_cell = rules.parts(alive)[1]
        self.tried = self.context = 0

    def _parts_in(self, cells: int) -> list[Part]:
        found = [part for part in dict.fromkeys(self._of_cell[at] for at in members(cells)) if part]
        self.context |= cells | union(part.context for part in found)
        return found

    def grown(self, cells: int, sizes: int, barred: int, exits: int) -> Iterator[int]:
        """Each shape once: an exit is taken in, or else barred from then on."""
        view, size = self._view, cells.bit_count()
        if sizes >> size & 1 and self._stands_alone(cells):
            yield cells
        exits &= ~barred
        while exits and sizes >> size + 1 and self.tried <= _MOST_TRIED:
            self.tried += 1
            cell = exits & -exits
            at = cell.bit_length() - 1
            taken = self._parts_in(cell if self._of_cell[at] else cell | view.open[at] & view.sure & ~cells)
            more = cell | union(part.cells for part in taken)
            walls, left = union(part.walled for part in taken), sizes & self._rules.allowed(cell, self._alive)
            for part in taken:
                left &= part.sizes
            both = cells | more
            if left >> both.bit_count() and not more & barred and not walls & cells and not self._rules.crowded(both):
                onward = (exits | beside(more, view.open) & view.possible) & ~both
                yield from self.grown(both, left, barred | walls, onward)
            barred |= more if self._of_cell[at] else cell
            exits &= ~barred

    def _stands_alone(self, cells: int) -> bool:
        """Whether no part that must have the same size lies next to it."""
        if not self._rules.unlike:
            return True
        near = self._parts_in(beside(cells, self._rules.network.adjacent) & ~cells)
        return all(part.sizes != 1 << cells.bit_count() for part in near)

    def rectangles(self, part: Part) -> Iterator[int]:
        rules, view = self._rules, self._view
        network, grid = rules.network, rules.network.slots.model.grid
        anchor = network.named(part.cells)[0]
        for height in range(1, grid.height + 1):
            for width in (width for width in range(1, grid.width + 1) if part.sizes >> height * width & 1):
                for block in (block for block in grid.blocks(height, width) if anchor in block):
                    cells = network.set_of(block)
                    inside = self._parts_in(cells)
                    rim = beside(cells, view.tied) & view.sure & ~cells
                    fits = cells.bit_count() == len(block) and not cells & ~view.possible and not rim
                    if fits and all(one.sizes >> len(block) & 1 and not one.walled & cells for one in inside):
                        yield from () if rules.crowded(cells) or not self._stands_alone(cells) else (cells,)


class Coverage(PartWatcher):
    """Each member must be in the part of some target. `tables` has the placings of some of those."""

    def __init__(self, rules: PartRules, targets: int, tables: Sequence[Placings], alive: Options) -> None:
        super().__init__(rules)
        self._bound, self._premise = rules.reaching[targets]
        self._tables = [table for table in tables if table.part.cells & targets]
        view, of_cell = self.network.view(alive), rules.parts(alive)[1]
        self._read, self._elsewhere = self.scope & ~alive, 0
        for at in members(targets & view.possible & ~union(table.part.cells for table in self._tables)):
            part = of_cell[at]
            radius = part.most - part.size if part else -1
            self._elsewhere |= flood(part.cells if part else 1 << at, view.open, view.possible, radius)

    def sightings(self, alive: Options) -> Iterator[Sighting]:
        if self._read & alive:
            return
        view, once, twice = self.network.view(alive), self._elsewhere, self._elsewhere
        covers = [(table, table.covered(alive)) for table in self._tables]
        for _, cells in covers:
            twice |= once & cells
            once |= cells
        for at in members(self._bound & view.possible & ~once):
            yield self._covering(at, None, FAILS if view.sure >> at & 1 else self.network.member[at].yes, alive)
        for table, cells in covers:
            rows = table.tables[0].live(alive)
            for at in members(cells & self._bound & view.sure & ~twice):
                if rows & ~table.covering[at] and (kills := table.tables[0].refuted(rows & table.covering[at])) & alive:
                    yield self._covering(at, table, kills, alive)

    def _covering(self, at: int, owner: Placings | None, kills: Options, alive: Options) -> Sighting:
        cell, near = self.network.cells[at], [table for table in self._tables if at in table.covering]

        def tell(words: Wording) -> str:
            claim = words.claims([self._premise])
            if not owner:
                return f"{claim}, and none of those can reach {cell}"
            ways = owner.ways(words, alive, owner.tables[0].live(alive) & owner.covering[at])
            return f"{claim}, and only {owner.name(words)} can reach {cell}" + f", so {ways}" * bool(ways)

        premises: list[Premise] = [self._premise, *self.rules.size_premises(self.rules.sized)]
        premises += [premise for table in self._tables for premise in table.premises]
        needs = self._read | (union(table.scope for table in near) | self.network.options_at[at]) & ~alive
        cells = (cell, *self.network.named(owner.part.cells if owner else 0))
        cost = hardness.OUT_OF_REACH
        return Sighting("out of reach", tuple(dict.fromkeys(premises)), kills, needs, cost, cells, tell, self)
