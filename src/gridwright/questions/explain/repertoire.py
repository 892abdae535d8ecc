"""The watchers that a puzzle's premises call for, in levels from the easiest idea to the hardest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum

from gridwright.questions.explain.conflicts import Clash, Conflicts, House
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.ideas.areas import Areas
from gridwright.questions.explain.ideas.classes import classes
from gridwright.questions.explain.ideas.clues import WholeClue
from gridwright.questions.explain.ideas.crowding import Crowding
from gridwright.questions.explain.ideas.equal_cells import EqualCells
from gridwright.questions.explain.ideas.equations import Equation, house_total
from gridwright.questions.explain.ideas.glance import AtAGlance
from gridwright.questions.explain.ideas.houses import HouseWatchers
from gridwright.questions.explain.ideas.local_solver import LocalSolver
from gridwright.questions.explain.ideas.local_solvers import LocalSolvers
from gridwright.questions.explain.ideas.sorting import Sorted, Sorter
from gridwright.questions.explain.ideas.subsets import Subsets
from gridwright.questions.explain.ideas.tabled import Beyond, Tabled
from gridwright.questions.explain.ideas.totals import Totals
from gridwright.questions.explain.ideas.units import PATIENT, QUICK, Unit
from gridwright.questions.explain.inference import Inference, Standing, Watcher
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.slots import Kind, Options, union
from gridwright.questions.explain.statements import statements

_SMALL, _MIDDLING, _ANY = 5, 14, 10**6  # cells of a local solver


class Level(IntEnum):
    """How far a solver goes for a step."""

    SINGLES = 0
    CLUES = 1  # one clue, or one area
    PAIRS = 2  # pointing, pairs, what a clue must hold, and how far an area can reach
    TOTALS = 3  # triples, simple totals, and the placings of a part
    PATTERNS = 4  # fish, wings, large clues, and a clue with its neighbours
    SUMS = 5  # equal cells, and totals of many houses and clues
    CHAINS = 6
    TRIALS = 7
    SEARCH = 8


_MOST_PARTS = {Level.TOTALS: 6, Level.PATTERNS: 12, Level.SUMS: 30}  # houses and clues in one total


class Repertoire:
    """`version` changes whenever there are new watchers. `ties` are those whose findings go without saying."""

    def __init__(self, context: Context) -> None:
        self._context, self._slots, self._sorter = context, context.slots, Sorter(context.words)
        self.houses = HouseWatchers(Conflicts(self._slots))
        self.solvers = LocalSolvers(context, self._sorter.derived.opaque)
        self._areas, self._equal_cells = Areas(context, self._layout_at), EqualCells(context.words)
        self._units: dict[object, Unit] = {}
        self._unbuilt: dict[Unit, None] = {}
        self._unsettled: dict[House, Watcher] = {}  # houses that may not be there, or may have empty cells
        self._equations: list[Equation] = []
        self._totals: Totals | None = None
        self._tight: list[Watcher] = []
        self._standing: list[Standing] = []
        self._wide: dict[Watcher, None] = {}  # those of them that take in most of the grid
        self._beyond: dict[Tabled, Beyond] = {}
        self._crowding: dict[Tabled, Crowding] = {}
        self._crowding_version = -1
        self._prepared: dict[Level, Options] = {}
        self.classes: dict[Options, None] = {}
        self.ties: list[Standing] = []
        self.version = 0
        # Nobody supposes a border between two cells, if whole parts can be placed.
        self.bystanders = union(slot.mask for slot in self._sorter.derived.sources if slot.kind is Kind.BOND)
        self._take_in(self._sorter.definitions())
        self.add(context.premises.structural)

    @property
    def conflicts(self) -> Conflicts:
        return self.houses.conflicts

    def add(self, premises: Sequence[Premise]) -> None:
        """Take in premises that have come to light."""
        found = self._sorter.sorted(premises)
        self._take_in(found)
        self.solvers.add(premises, [stated.premise for stated in found.opaque if not self._areas.take(stated)])
        if found.opaque:
            self._add_lemmas(self._areas.rebuild())
        placed = (self._sorter.by_clue.get(key, ()) for key in found.units)
        self.classes |= classes(self._slots, (stated for some in placed for stated in some))

    def preview(self, premises: Sequence[Premise], alive: Options) -> Options:
        """What premises that have not been taken in would rule out by themselves."""
        found = self._sorter.sorted(premises)
        for premise in premises:
            self._sorter.by_clue.pop(premise.clue, None)
        watchers: list[Watcher] = []
        for unit in found.units.values():
            unit.build(self.houses.groups, self._sorter.derived, alive, QUICK)
            watchers += unit.watchers()
        kills = union(kills for watcher in watchers for _, kills in watcher.look(alive))
        if opaque := list(dict.fromkeys(stated.premise for stated in found.opaque)):
            solver = LocalSolver(self._context, opaque)
            if solver.scope and (not solver.is_bulky or solver.has_areas):
                kills |= solver.refuted(alive)
            solver.release()
        return kills

    def _take_in(self, found: Sorted) -> None:
        self._units |= found.units
        self._unbuilt |= dict.fromkeys(found.units.values())
        self._add_equations(found.equations)
        self._extend(found.houses, found.clashes)
        self.version += 1

    def _add_equations(self, equations: Iterable[Equation]) -> None:
        for equation in equations:
            self._equations.append(equation)
            self._totals = None

    def _add_lemmas(self, lemmas: Iterable[Premise]) -> None:
        for lemma in lemmas:
            if stated := list(statements(self._slots, lemma)):
                self._units[lemma] = unit = Unit(stated)
                self._unbuilt[unit] = None

    def _extend(self, houses: Sequence[House], clashes: Sequence[Clash]) -> None:
        for house in houses:
            if house.unless or (house.blanks & ~house.premise.needs and len(house.slots) > 2):
                self._unsettled[house] = Subsets(self._slots, house, 1, singles=True)
        houses = [house for house in houses if not house.unless]
        if not houses and not clashes:
            return
        self.houses = HouseWatchers(self.conflicts.extended(houses, clashes))
        touched = union(house.mask for house in houses) | union(1 << one for some in clashes for one in some.excludes)
        for unit in self._units.values():
            if unit.scope & touched and not (unit.ties and any(unit.watchers())):
                unit.reset()
                self._unbuilt[unit] = None
        self._add_equations(filter(None, map(house_total, houses)))
        self.version += 1

    def settle(self, alive: Options, changed: Options) -> bool:
        """Take in the houses that have come about, as a box does once it is placed. True if there are any."""
        settled = []
        for house in [house for house, watcher in self._unsettled.items() if watcher.scope & changed]:
            if plainer := house.settled(alive):
                settled.append(plainer)
            if plainer or any(not slot.mask & alive & ~house.unless for slot in self._slots.touched(house.unless)):
                del self._unsettled[house]
        self._extend(settled, [])
        return bool(settled)

    def build(self, alive: Options, most: int = QUICK, again: bool = False) -> None:
        """Make the watchers of the units that have none. With `again`, try once more to list the others' fillings."""
        changed = False
        for unit in self._units.values() if again else self._unbuilt:
            self._context.budget.check()
            changed |= unit.build(self.houses.groups, self._sorter.derived, alive, most)
        self._unbuilt = {}
        if changed:
            self._standing = [one for unit in self._units.values() for one in unit.watchers()]
            self.ties = [one for one in self._standing if one.routine]
            self._wide = dict.fromkeys(one for one in self._standing if one.costly and not one.routine)
            self.version += 1

    def _layout_at(self, option: Options) -> Sequence[Inference]:
        return [one for one in self._standing if one.scope & option and one.technique == "layout"]

    def prepare(self, level: Level, alive: Options) -> bool:
        """Do the work that waits until a level is reached. True if easier levels may have gained from it."""
        if level not in _MOST_PARTS or self._prepared.get(level) == alive:
            return False
        version = self.version
        if level is Level.TOTALS:
            self.version += self._areas.place(self.conflicts, alive)
        if level is Level.SUMS:
            self._find_equal_cells(alive)
        else:
            self.build(alive, QUICK if level is Level.TOTALS else PATIENT, again=True)
        if self.version == version and Totals.are_possible(self._equations):
            totals = self._totals = self._totals or Totals(self.houses.groups, self._context.words, self._equations)
            self._add_lemmas(totals.useful(alive, _MOST_PARTS[level]))
            if level is Level.SUMS and not self._unbuilt and (tight := totals.tight(alive, self._context.budget)):
                self._tight.append(tight)
                self.version += 1
        self.build(alive)
        if self.version == version:
            self._prepared[level] = alive
        return self.version != version

    def _find_equal_cells(self, alive: Options) -> None:
        self._add_lemmas(self._equal_cells.leftovers(self.conflicts))
        self._extend([], list(self._equal_cells.clashes(self.conflicts, self._equations, alive)))

    def _tables(self) -> list[Tabled]:
        return [*(one for one in self._standing if isinstance(one, WholeClue)), *self._areas.placings]

    def _beyond_tables(self) -> list[Beyond]:
        reaching = (clue for clue in self._tables() if clue.tables[0].reach != clue.tables[0].scope)
        self._beyond = {clue: self._beyond.get(clue) or Beyond(clue) for clue in reaching}
        return list(self._beyond.values())

    def _crowded(self, alive: Options) -> list[Crowding]:
        if self._crowding_version != self.version:
            clues = [clue for clue in self._tables() if not clue.routine and clue.open_slots(alive)]
            choices = [choice for choice in self.houses.choices if (choice.options & alive).bit_count() > 1]
            self._crowding = {clue: self._crowding.get(clue) or Crowding(clue) for clue in clues}
            for watcher in self._crowding.values():
                watcher.meet(choices, clues, alive)
            self._crowding_version = self.version
        return list(self._crowding.values())

    def _thorough(self) -> dict[Watcher, LocalSolver]:
        """For clues that are only glanced at, the solver that takes each in as a whole."""
        glances = [one for one in self._standing if isinstance(one, AtAGlance) and one.premises[0].is_placed]
        solvers = self.solvers.thorough((one.premises[0] for one in glances), self.conflicts)
        return {one: solvers[one.premises[0]] for one in glances}

    def _direct(self) -> list[Watcher]:
        return [self.houses.exclusions, *self._standing, *self._unsettled.values(), *self._areas.near]

    def watchers(self, level: Level, alive: Options) -> Sequence[Watcher]:
        houses, areas, solvers = self.houses, self._areas, self.solvers
        if level is Level.CLUES:
            return [*(one for one in self._direct() if one not in self._wide), *solvers.of_size(0, _SMALL)]
        if level is Level.PAIRS:
            wider = [*areas.far, *areas.placings, *solvers.of_size(_SMALL + 1, _MIDDLING)]
            return [houses.pointing, *houses.subsets(2), *self._beyond_tables(), *wider]
        if level is Level.TOTALS:
            thorough = solvers.worth_asking(dict.fromkeys(self._thorough().values()), alive)
            return [*houses.subsets(3), *self._tight, *self._wide, *thorough]
        if level is Level.PATTERNS:
            wide = (solver.quick for solver in solvers.of_size(_MIDDLING + 1, _ANY))
            return [*houses.subsets(4), *houses.patterns, *self._crowded(alive), *wide]
        return list(solvers.worth_asking(solvers.of_size(_MIDDLING + 1, _ANY), alive))

    def plain(self, alive: Options) -> list[Watcher]:
        """The watchers whose steps take one look."""
        direct = (one for one in self._direct() if one.scope & alive and one not in self._wide)
        return [self.houses.only_places, *direct, *self._areas.placings]

    def for_trials(self, alive: Options) -> list[list[Watcher]]:
        """The watchers that follow a supposition, in tiers from the quickest."""
        houses, areas, thorough = self.houses, self._areas, self._thorough()
        # Among digits a small solver is as quick as a glance, and sees more. A wide one is quicker than a long glance.
        better: dict[Watcher, Watcher] = {}
        for glance, solver in thorough.items():
            if solver.is_wide and glance.work > solver.quick.work:
                better[glance] = solver.quick
            elif not solver.is_wide and glance.scope & ~self._slots.yes_or_no:
                better[glance] = solver
        slower = [*self._beyond_tables(), *areas.far, *self._tight, *dict.fromkeys(better.values())]
        tiers: list[Sequence[Watcher]] = [
            [houses.only_places, *(one for one in self._direct() if one not in better), *areas.placings],
            [houses.pointing, *houses.subsets(4), *slower, *(solver.quick for solver in self.solvers.all)],
            self._crowded(alive),
            [solver for solver in dict.fromkeys([*self.solvers.all, *thorough.values()]) if not solver.is_bulky],
        ]
        waiting = union(slot.mask for slot in self._slots.all if slot.is_open(alive))
        return [[watcher for watcher in tier if watcher.scope & waiting] for tier in tiers]

    def tidy(self, alive: Options, entered: Options) -> None:
        """Stop looking at what is done with."""
        self.houses.only_places.leave_out(alive & entered)
        self.houses.pointing.leave_out(alive & entered)
