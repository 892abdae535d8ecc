"""Whether a rule is what its setter meant: fillings that keep it, and near misses that break one `assert` each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from gridwright.budget import Budget, OutOfTime
from gridwright.compile.wording import AssertedClaim
from gridwright.errors import InternalError
from gridwright.grid.board import Cells
from gridwright.ir.nodes import Term, Var
from gridwright.language.clue import Clue
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import Role
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.solver.filling import Filling
from gridwright.solver.session import Session, Switch

_KEEPING = 2
_MOST_MISSES = 6
_EFFORT = 5000  # conflicts for each question
_PATIENCE = 12  # changes that are made one at a time
_TRIES = 6


class Sample(NamedTuple):
    """As much of a filling as the rule looks at. A near miss has the words and cells of the claim that it breaks."""

    solution: Solution
    broken: str = ""
    cells: Cells = ()

    @property
    def caption(self) -> str:
        return f"Breaks “{self.broken.rstrip('.')}”." if self.broken else "Keeps the rule."

    def as_json(self) -> dict[str, object]:
        return {"solution": dict(self.solution), "broken": self.broken or None, "cells": list(map(str, self.cells))}


@dataclass(frozen=True)
class Samples:
    """Those that keep the rule come first. `remark` says why there are none of one sort."""

    model: Model
    found: tuple[Sample, ...]
    remark: str = ""


def samples(model: Model, clue: Clue, budget: Budget) -> Samples:
    """Samples of one clue. They keep the model's other clues too, wherever that can be done.

    >>> from gridwright import load
    >>> model = load("size: 4x4\\nrules: [sudoku, cage: {r1c2 r2c3: 4}]").model()
    >>> [sample.caption for sample in samples(model, model.clues[1], Budget()).found[1:]]
    ['Keeps the rule.', 'Breaks “no digit repeats in the cage”.', 'Breaks “the cage sums to 4”.']
    """
    found: list[Sample] = []
    remark = "Time ran out before more were found."
    with suppress(OutOfTime):
        sampler = _Sampler(model, clue, budget)
        found.extend(sampler.keeping())
        is_kept = bool(found)
        found.extend(sampler.misses())
        remark = "" if any(sample.broken for sample in found) else "No filling was found that breaks this rule."
        remark = remark if is_kept else "No filling was found that keeps this rule."
    return Samples(model, tuple(found), remark)


class _Sampler:
    def __init__(self, model: Model, clue: Clue, budget: Budget) -> None:
        self._model, self._clue, self._session = model, clue, Session(model, budget, ())
        own = [claim for claim in model.claims if claim.clue is clue and not claim.structural]
        self._asserts: dict[object, list[Claim]] = {}
        for claim in own:
            line = (claim.asserted.rule, claim.asserted.line) if isinstance(claim, AssertedClaim) else None
            self._asserts.setdefault(line, []).append(claim)
        self._holds = {line: self._session.switch(claims) for line, claims in self._asserts.items()}
        self._others = self._session.switch(c for c in model.claims if c.clue is not clue and not c.structural)
        only_values = all(layer.role is Role.VALUE for layer in model.layers.values())
        looked_at = {*clue.cells, *(cell for claim in own for cell in claim.cells)}
        self._shown = looked_at if only_values and own else None
        self._terms = [term for name in model.entered for term in model.layers[name].terms]
        self._kept: list[Filling] = []

    def keeping(self) -> Iterator[Sample]:
        session, random, unlike = self._session, Random(0), list[Switch]()
        for _ in range(_KEEPING):
            session.prefer([session.equals(term, random.choice(list(term.domain))) for term in self._terms])
            wanted = [*self._holds.values(), *unlike]
            if not (session.solve([*wanted, self._others], _EFFORT) or (not unlike and session.solve(wanted, _EFFORT))):
                return
            self._kept.append(filling := session.filling())
            yield self._sample(filling, None)
            unlike.append(session.new_switch())
            session.require_one([-unlike[-1], *(-same for same in self._as_in(filling))])

    def misses(self) -> Iterator[Sample]:
        """For each `assert`, a filling that breaks it and as little else as can be."""
        session = self._session
        for line, claims in list(self._asserts.items())[:_MOST_MISSES]:
            breaks = session.new_switch()
            session.require_one([-breaks, *(-session.holds(claim.whole) for claim in claims)])
            rest = [switch for other, switch in self._holds.items() if other != line]
            for wanted in ([*rest, self._others], rest, [self._others], []):
                if filling := self._miss([breaks, *wanted]):
                    yield self._sample(filling, next(c for c in claims if not filling.checker.truth(c.whole)))
                    break

    def _miss(self, wanted: Sequence[Switch]) -> Filling | None:
        """A rule with unknowns of its own is broken only if no other choice of those would mend it."""
        session = self._session
        for attempt in range(_TRIES):
            filling = self._nearest(wanted, self._as_in(self._kept[0]) if self._kept and attempt < _TRIES // 2 else [])
            if not filling:
                return None
            pinned = [session.equals(term, filling.value(term)) for term in self._terms]
            if session.solve([*self._holds.values(), *pinned], _EFFORT) is False:
                return filling
            wanted = [*wanted, unlike := session.new_switch()]
            session.require_one([-unlike, *(-same for same in self._as_in(filling))])
        return None

    def _nearest(self, wanted: Sequence[Switch], wishes: Sequence[Switch]) -> Filling | None:
        """A filling with all the `wanted` switches on, and most of the `wishes`."""
        session, changes = self._session, 0
        while (found := session.solve([*wanted, *wishes], _EFFORT)) is False:
            core = set(session.core())
            if not (blamed := [wish for wish in wishes if wish in core]):
                return None
            changes += 1
            dropped = blamed[-1:] if changes <= _PATIENCE else blamed
            wishes = [wish for wish in wishes if wish not in dropped]
        return session.filling() if found else None

    def _as_in(self, filling: Filling) -> list[Switch]:
        return [self._session.equals(term, filling.value(term)) for term in self._terms if self._is_shown(term)]

    def _is_shown(self, term: Term) -> bool:
        return self._shown is None or not isinstance(term, Var) or not self._shown.isdisjoint(term.cells)

    def _sample(self, filling: Filling, broken: Claim | None) -> Sample:
        if bool(filling.evaluator().broken(self._clue)) != bool(broken):
            raise InternalError(f"The compiler and the reference evaluator disagree about '{self._clue.rule}'.")
        solution = filling.solution()
        if self._shown is not None:
            layers = solution.tokens.items()
            shown = {name: {cell: x for cell, x in tokens.items() if cell in self._shown} for name, tokens in layers}
            solution = Solution.of(self._model.layers, shown)
        if not broken:
            return Sample(solution)
        is_local = 2 * len(broken.cells) < len(self._model.grid.cells)
        return Sample(solution, broken.words, broken.cells if is_local else ())
