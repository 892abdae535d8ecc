"""Working through a puzzle as a person would: always the easiest kind of step, and near the last one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from gridwright.errors import InternalError
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.ir.logic import conjuncts
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.questions.explain.context import Context
from gridwright.questions.explain.fog import lighting_layer, lit_cells
from gridwright.questions.explain.following import Follower
from gridwright.questions.explain.ideas.naming import Naming
from gridwright.questions.explain.ideas.places import naked_single
from gridwright.questions.explain.inference import FAILS, Finding, Inference, Pattern, Watcher
from gridwright.questions.explain.notes import Contradiction, Deduction, Notes
from gridwright.questions.explain.premises import Premise
from gridwright.questions.explain.repertoire import Level, Repertoire
from gridwright.questions.explain.search import FullSolver
from gridwright.questions.explain.slots import Options, Slot, members, union
from gridwright.questions.explain.tables.evaluation import literal
from gridwright.questions.explain.trials import Trials

_A_STEP_AWAY = 0.02  # how much harder a step is for each cell of distance from the last
_ENOUGH = 3  # steps on offer, after which no costly watcher is asked for more
_FAR = 12  # cells
_FEW_UNKNOWNS = 12


class Solver:
    """Gives deductions one at a time. Raises Contradiction, Spent and OutOfTime.

    Clues can be added between deductions, so a puzzle can be set while it is being solved.
    """

    def __init__(self, context: Context) -> None:
        self._context, self._slots = context, context.slots
        self.notes, self._repertoire = Notes(context.slots), Repertoire(context)
        self._trials, self._naming = Trials(context, self._repertoire), Naming(context.slots)
        self._answers = self.notes.open_answers
        self.unseen = list(context.premises.stated)  # under the fog, or just added
        self._seen = list(context.premises.structural)
        self._full: FullSolver | None = None
        self._correct: list[Cell] = []
        self._lighting = lighting_layer(context.slots.model)
        self._clued = {cell for clue in context.slots.model.clues if clue.definition for cell in clue.cells}
        self._looked = -1
        self._started = False
        self._granted: Options = 0  # what givens and an attempt rule out
        self._latest: Options = 0
        self._waves: dict[Slot, tuple[float, ...]] = {}
        self._distances = cache(self._distances_from)

    def add(self, claims: Sequence[Claim]) -> None:
        """Let the claims of a further clue count, from the next deduction on. It may not make unknowns of its own."""
        self.unseen += self._context.premises.of(claims)
        self._clued.update(
            cell for claim in claims if claim.clue and claim.clue.definition for cell in claim.clue.cells
        )
        self._looked = -1

    def preview(self, claims: Sequence[Claim]) -> tuple[Options, Options] | None:
        """What further claims would rule out at once, and what with the plain steps that follow. Nothing changes.

        It is None if they cannot hold, or cannot be seen.
        """
        alive = self.notes.alive
        if not (premises := self._in_sight(self._context.premises.of(claims))):
            return None
        givens = {premise: kills for premise in premises if (kills := self._stated(premise))}
        others = [premise for premise in premises if premise not in givens]
        kills = (union(givens.values()) | self._repertoire.preview(others, alive)) & alive
        if not kills:
            return 0, 0
        follower = Follower(self._context, self._repertoire.conflicts, [self._repertoire.plain(alive)], alive)
        trail = follower.follow(alive, kills, 1)
        return None if trail.fails else (kills, alive & ~trail.alive)

    @property
    def lit(self) -> Cells | None:
        """The cells that the fog has left. None without fog."""
        return lit_cells(self._slots.model, self._correct)

    @property
    def has_wide_claims(self) -> bool:
        """Whether some claim is so wide that it is looked at only from `Level.SUMS` on."""
        return bool(self._repertoire.watchers(Level.SUMS, self.notes.alive))

    def _in_sight(self, premises: Sequence[Premise]) -> list[Premise]:
        lit = self.lit
        return list(premises) if lit is None else self._context.premises.lit(premises, set(lit))

    def deductions(self, known: Options = 0, deepest: Level = Level.SEARCH) -> Iterator[Deduction]:
        """Every step until the answer is entered or nothing more follows. It goes on from where it last stopped.

        `known` are options to take as ruled out, as those of an attempt are.
        """
        if known & self.notes.alive:
            yield self._take(_granted("attempt", (), known), known)
        if not self._started:
            self._started = True
            yield self._light() or self._take(_granted("givens", (), 0), 0)
        while True:
            while self.unseen and self._looked != len(self._correct):
                if givens := self._light():
                    yield givens
            if not self.notes.open_answers or not (offers := self._offers(deepest)):
                return
            yield self._take_easiest(offers)

    def _take_easiest(self, offers: Sequence[Finding]) -> Deduction:
        alive, share = self.notes.alive, self.notes.open_answers / self._answers
        hardness = [inference.hardness(alive, kills) for inference, kills in offers]
        at = min(range(len(offers)), key=lambda at: hardness[at] * (1 + _A_STEP_AWAY * self._distance(offers[at][1])))
        inference, kills = offers[at]
        wave = self._waves.pop(next(self._slots.touched(kills)), ()) if inference.technique.endswith("single") else ()
        step = self._take(inference, inference.one_idea(alive, kills))
        step.wave = wave
        step.hardness, step.on_offer, step.open_share = hardness[at], tuple(hardness), share
        return step

    def _distances_from(self, start: Cell) -> dict[Cell, int]:
        found, queue = {start: 0}, [start]
        for cell in queue:
            for other in self._slots.model.grid.neighbours(cell) if found[cell] < _FAR else ():
                if other not in found:
                    found[other] = found[cell] + 1
                    queue.append(other)
        return found

    def _distance(self, some: Options) -> int:
        """From the last step to the first of these options."""
        ends = [self._slots.of_option[(one & -one).bit_length() - 1].cells for one in (self._latest or 1, some)]
        return self._distances(ends[0][0]).get(ends[1][0], _FAR) if all(ends) else 0

    def _offers(self, deepest: Level) -> Sequence[Finding]:
        alive, repertoire = self.notes.alive, self._repertoire
        self._context.budget.check(f"{self.notes.open_answers:,} entries to explain")
        if singles := self._singles(alive, self.notes.entered):
            self._waves = self._waves or self._waves_from(singles)
            return list(singles.values())
        self._waves = {}
        level = Level.CLUES
        while level <= min(deepest, Level.SUMS):
            if repertoire.prepare(level, alive):
                level = Level.CLUES
            elif offers := self._found_by(repertoire.watchers(level, alive)) or self._also_at(level):
                return offers
            else:
                level = Level(level + 1)
        return self._supposing(deepest) if deepest >= Level.CHAINS else ()

    def _waves_from(self, singles: dict[Slot, Finding]) -> dict[Slot, tuple[float, ...]]:
        """Enter all singles in view at once, again and again. Give each slot the hardness of those in its wave."""
        alive, entered, crossed = self.notes.alive, self.notes.entered, self._repertoire.conflicts.crossed
        found: dict[Slot, tuple[float, ...]] = {}
        while singles:
            wave = {slot: one for slot, one in singles.items() if one[0].technique == "hidden single"} or singles
            found |= dict.fromkeys(wave, tuple(inference.hardness(alive, kills) for inference, kills in wave.values()))
            for slot, (_, kills) in wave.items():
                alive &= ~kills & ~crossed[(slot.mask & ~kills).bit_length() - 1]
                entered |= slot.mask
            if self._slots.emptied(alive):
                raise Contradiction
            singles = self._singles(alive, entered)
        return found

    def _singles(self, alive: Options, entered: Options) -> dict[Slot, Finding]:
        """For each slot that a single would enter, the easiest."""
        found: dict[Slot, Finding] = {}
        for single, kills in self._repertoire.houses.only_places.singles(alive, alive & ~entered):
            if kills == FAILS:
                raise Contradiction
            slot = next(self._slots.touched(kills))
            if slot not in found or single.hardness(alive, kills) < found[slot][0].hardness(alive, kills):
                found[slot] = single, kills
        for slot in self._slots.touched(self._slots.decided(alive) & ~entered):
            if slot not in found:
                found[slot] = naked_single(self._repertoire.conflicts, slot, alive).found()
        return found

    def _found_by(self, watchers: Sequence[Watcher]) -> list[Finding]:
        alive = self.notes.alive
        waiting = [watcher for watcher in watchers if watcher.costly and not watcher.has_looked(alive)]
        ready = [watcher for watcher in watchers if not watcher.costly or watcher.has_looked(alive)]
        found = [(one, kills) for watcher in ready for one, kills in watcher.look(alive) if kills & alive]
        for watcher in sorted(waiting, key=lambda watcher: self._distance(watcher.scope)) if not found else ():
            self._context.budget.check()
            found += [(one, kills) for one, kills in watcher.look(alive) if kills & alive]
            if len(found) >= _ENOUGH:
                break
        if any(kills == FAILS for _, kills in found):
            raise Contradiction
        return [(one, kills & alive) for one, kills in found]

    def _also_at(self, level: Level) -> Sequence[Finding]:
        if level is Level.PAIRS and (naming := self._naming.find(self.notes, self._context)):
            return [naming.found()]
        return ()

    def _supposing(self, deepest: Level) -> Sequence[Finding]:
        alive, trials = self.notes.alive, self._trials
        if not (doubted := self._doubted()) & self._slots.answers:
            return ()
        found: Sequence[Inference | None] = trials.spotted(alive) or trials.chains(alive, doubted, self._latest)
        if not found and deepest >= Level.TRIALS:
            found = list(filter(None, [trials.trial(alive, doubted)]))
        if not found and deepest >= Level.SEARCH:
            trials.give_up()
            wishes = [
                self._slots.whole(one.options & alive & ~doubted) for _, one in trials.targets(alive, doubted)[:3]
            ]
            base = self._granted | self.notes.entered & ~alive
            found = [self._full_solver().search(alive, doubted, wishes, base)]
        return [(one, one.refuted(alive) & alive) for one in found if one]

    def _full_solver(self) -> FullSolver:
        self._full = self._full or FullSolver(self._context, self._seen)
        return self._full

    def _doubted(self) -> Options:
        """The open options that are not known to be possible."""
        alive, context = self.notes.alive, self._context
        doubted = alive & ~self.notes.entered & ~context.solution
        if self.unseen or not context.is_unique:
            self._full_solver().sift(alive, doubted & self._slots.answers)
        return doubted & ~self._full.possible if self._full else doubted

    def _light(self) -> Deduction | None:
        """Take in the premises that can now be seen. Those that simply state an option make one step."""
        self._looked, notes = len(self._correct), self.notes
        if not (seen := self._in_sight(self.unseen)):
            return None
        in_sight = set(seen)
        self.unseen = [premise for premise in self.unseen if premise not in in_sight]
        givens = {premise: kills for premise in seen if (kills := self._stated(premise))}
        others = [premise for premise in seen if premise not in givens]
        self._seen, self._full = self._seen + seen, None
        self._repertoire.add(others)
        kills = union(givens.values())
        # A given that was worked out in the dark is no news when the fog lifts.
        if self._slots.model.document.fog is not None:
            kills &= ~notes.entered | notes.alive
        step = self._take(_granted("givens", tuple(givens), kills), kills, catching_up=True)
        for inference, kills in self._repertoire.solvers.obvious():
            if kills & notes.alive:
                self._routine(step, inference, kills & notes.alive)
        return step

    def _stated(self, premise: Premise) -> Options:
        """What a given rules out, or a claim that only says how a clue's own cell is marked."""
        if not premise.clue or len(premise.claims) > 1 or premise.unknowns.bit_count() > _FEW_UNKNOWNS:
            return 0
        found = [literal(self._slots, test) for test in conjuncts(premise.claims[0].whole)]
        if not all(one and one.yes for one in found):
            return 0
        kills = union(one.no for one in found if one)
        marks = all(
            slot.role in (Role.SHADE, Role.LINE) and {*slot.cells} <= self._clued for slot in self._slots.touched(kills)
        )
        return kills if marks or premise.clue.definition is None else 0

    def _take(self, inference: Inference, kills: Options, catching_up: bool = False) -> Deduction:
        """Apply an inference, and all that goes with it as a matter of routine."""
        notes, repertoire = self.notes, self._repertoire
        step = Deduction(inference, notes.alive, kills, repertoire.conflicts)
        self._apply(step, step)
        if step.technique in ("givens", "attempt", "naming"):
            self._granted |= kills
        seen = self._slots.everything if catching_up else step.before
        while (changed := seen ^ notes.alive) or catching_up:
            seen = notes.alive
            if repertoire.settle(seen, changed) or catching_up:
                self._cross(step, seen & notes.entered)
            if step.technique != "attempt":
                repertoire.build(notes.alive)
            for tie in repertoire.ties:
                for _, found in tie.look(notes.alive) if catching_up or tie.scope & changed else ():
                    if found := found & notes.alive & ~self._slots.placed:
                        self._routine(step, tie, found)
            catching_up = False
        if self._context.solution & ~notes.alive:
            raise InternalError(f"A step of the solve path ({step.technique}) rules out a solution.")
        self._latest = kills or self._latest
        repertoire.tidy(notes.alive, notes.entered)
        return step

    def _routine(self, step: Deduction, inference: Inference, kills: Options) -> None:
        step.routine.append(tie := Deduction(inference, self.notes.alive, kills, self._repertoire.conflicts))
        self._apply(step, tie)

    def _apply(self, step: Deduction, one: Deduction) -> None:
        notes = self.notes
        entered = notes.rule_out(one.kills)
        one.entered = union(slot.mask for slot in entered)
        self._cross(step, one.entered & notes.alive)
        for slot in entered:
            empty = self._context.words.is_digit(slot) and slot.option(EMPTY) & notes.alive
            if slot.layer == self._lighting and slot.public and not empty:
                read = self._slots.model.document.givens if step.technique == "givens" else ()
                self._correct += [cell for cell in slot.cells if cell not in read]

    def _cross(self, step: Deduction, entries: Options) -> None:
        notes, conflicts = self.notes, self._repertoire.conflicts
        for option in members(entries):
            # An entry is not owed to what is crossed off after it.
            kills = conflicts.crossed[option] & (notes.alive | ~notes.entered)
            if kills & notes.alive:
                crossing = Deduction(conflicts.crossing(option), notes.alive, kills, conflicts)
                step.routine.append(crossing)
                notes.rule_out(kills, enters=False)
                # What only ties one layer to another is entered at once.
                if tied := kills & ~conflicts.housed:
                    self._routine(step, crossing.inference, tied)


def _granted(technique: str, premises: tuple[Premise, ...], kills: Options) -> Pattern:
    return Pattern(technique, premises, kills, 0, 0, (), lambda words: "")
