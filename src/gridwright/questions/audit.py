"""What a setter should change: the clues that could go, those that clash, or the entry that would settle it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from gridwright.budget import Budget, OutOfTime
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.language.clue import Clue
from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY, Values
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.questions.backbone import Backbone
from gridwright.questions.clash import Clash
from gridwright.questions.clashing_claims import clashing_claims
from gridwright.questions.deletion import Deletions
from gridwright.questions.others import Others
from gridwright.questions.removal import MarkedCell, Member, removable
from gridwright.questions.result import Outcome
from gridwright.questions.spare_clues import one_by_one
from gridwright.solver.portfolio import Portfolio
from gridwright.solver.session import Session


@dataclass(frozen=True)
class Audit(Outcome):
    """If time ran out it is not `complete`, and `undecided` holds the clues that were not judged."""

    complete: bool = False
    undecided: tuple[Clue, ...] = ()
    solution: Solution | None = None
    # With one solution:
    redundant: tuple[Clue, ...] = ()  # each could go, if it goes alone
    together: bool | None = None  # whether they could all go at once
    removable: tuple[Clue, ...] = ()  # some that could go at once
    spare_rules: tuple[str, ...] = ()  # rules whose several clues could all go
    # With none:
    conflict: tuple[Clue, ...] = ()
    claims: Mapping[Clue, tuple[str, ...]] = field(default_factory=dict)  # the words of their asserts that clash
    # With several:
    other: Solution | None = None
    differing: Cells = ()
    settling: tuple[Fact, ...] = ()  # each would leave one solution

    @property
    def cells(self) -> Cells:
        """The cells to look at: those of the clash, or where solutions differ."""
        return self.differing or tuple(sorted({cell for clue in self.conflict for cell in clue.cells}))

    def as_json(self) -> dict[str, object]:
        lists = {"redundant": self.redundant, "undecided": self.undecided}
        found = super().as_json() | {key: [clue.as_json() for clue in clues] for key, clues in lists.items()}
        found["conflict"] = [clue.as_json() | {"claims": list(self.claims.get(clue, ()))} for clue in self.conflict]
        found["complete"] = self.complete
        if self.redundant:
            removable = [clue.as_json() for clue in self.removable]
            found |= {"together": self.together, "removable": removable, "spare_rules": list(self.spare_rules)}
        if self.other:
            found |= {"differing": list(map(str, self.differing)), "settling": [f.as_json() for f in self.settling]}
        return found


def audit(model: Model, budget: Budget | None = None) -> Audit:
    """The audit of a puzzle.

    >>> from gridwright import load
    >>> [str(clue.cells[0]) for clue in audit(load("1..1 .2.. .... ....").model()).conflict if clue.cells]
    ['r1c1', 'r1c4']
    """
    return deque(audits(model, budget or Budget()), maxlen=1)[0]


def audits(model: Model, budget: Budget, others: Others | None = None) -> Iterator[Audit]:
    """Ever fuller audits, of which the last is final. If it takes long, the clues are judged by `others`."""
    yield (result := Audit(undecided=tuple(removable(model)), unread=model.document.unread, model=model))
    with suppress(OutOfTime):
        backbone = Backbone(Portfolio(model, budget), up_to=2)
        status, first, second = backbone.start(), backbone.proof.first, backbone.proof.second
        solution, other = (filling.solution() if filling else None for filling in (first, second))
        yield (result := replace(result, found=status, unread=backbone.proof.unread, solution=solution, other=other))
        if not first:
            yield from _clash(result, model, budget, others)
        elif second:
            yield _differences(result, backbone)
        else:
            yield from _spares(result, Deletions(model, budget, first), budget, others)


def _clash(result: Audit, model: Model, budget: Budget, others: Others | None) -> Iterator[Audit]:
    for conflict, undecided in Clash(model, budget).stages(others):
        claims = {} if undecided else clashing_claims(model, conflict, budget)
        yield replace(result, conflict=conflict, claims=claims, undecided=undecided, complete=not undecided)


def _differences(result: Audit, backbone: Backbone) -> Audit:
    model = backbone.model
    names = [*model.answer, *(["sizes"] if "groups" in model.answer and "sizes" in model.layers else [])]
    recoloured: list[Cell] = []
    colours: list[Fact] = []
    complete = False
    with suppress(OutOfTime):
        backbone.finish(names)
        for layer in (model.layers[name] for name in model.renamed):
            assert isinstance(layer, Values)
            recoloured += _recoloured(backbone, layer)
            colours += filter(partial(_settles, backbone.session), backbone.possible(layer))
        complete = True
    counts = {fact: count for fact, count in backbone.seen.items() if fact.layer in names}
    differing = {fact.cell for fact, count in counts.items() if count < backbone.solutions and fact.layer != "sizes"}
    settling = [fact for fact, count in counts.items() if count == 1 and fact.layer in backbone.finished]
    # Whatever could be written into a cell comes first.
    settling.sort(key=lambda f: (not model.layers[f.layer].exclusive, names.index(f.layer), f.token == EMPTY, f.cell))
    cells = tuple(sorted(differing.union(recoloured)))
    return replace(result, differing=cells, settling=(*settling, *colours), undecided=(), complete=complete)


def _recoloured(backbone: Backbone, layer: Values) -> Iterator[Cell]:
    """The cells in which some solution leaves the pattern of the first one's colours, whatever their names."""
    session, first = backbone.session, backbone.proof.first
    assert first
    for cell, test in layer.pattern(first.value).items():
        session.budget.check("comparing colourings")
        if session.solve([-session.holds(test)]):
            session.verified()
            yield cell


def _settles(session: Session, fact: Fact) -> bool:
    """Whether just one answer has the fact. The backbone sees one naming of each answer, so it cannot tell."""
    session.budget.check("trying colours")
    entry = session.holds(session.model.layers[fact.layer].test(fact))
    return bool(session.solve([entry])) and not session.solve([entry, session.exclude(session.verified())])


def _spares(result: Audit, deletions: Deletions, budget: Budget, others: Others | None) -> Iterator[Audit]:
    judged = result.undecided
    spare: set[Clue] = set()
    for clue, is_spare in one_by_one(deletions, judged, budget, others):
        if is_spare:
            spare.add(clue)
        undecided = tuple(other for other in result.undecided if other is not clue)
        yield (result := replace(result, undecided=undecided, redundant=tuple(c for c in judged if c in spare)))

    def can_go(clues: Sequence[Clue]) -> bool:
        budget.check("trying spare clues together")
        return len(clues) < 2 or bool(deletions.spare(set(clues), None))

    yield (result := replace(result, together=can_go(result.redundant)))
    for rule in dict.fromkeys(clue.rule for clue in result.redundant):
        clues = [clue for clue in judged if clue.rule == rule and not isinstance(clue, Member | MarkedCell)]
        if len(clues) > 1 and spare.issuperset(clues) and can_go(clues):
            yield (result := replace(result, spare_rules=(*result.spare_rules, rule)))
    for clue in () if result.together else result.redundant:
        if can_go([*result.removable, clue]):
            yield (result := replace(result, removable=(*result.removable, clue)))
    yield replace(result, removable=result.removable or result.redundant, complete=True)
