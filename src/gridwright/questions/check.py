"""Checking a filled or half-filled grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwright.budget import Budget
from gridwright.draw.plurals import in_number
from gridwright.errors import PuzzleError, did_you_mean
from gridwright.grid.board import Cells
from gridwright.grid.cells import Cell
from gridwright.ir.evaluation import Checker
from gridwright.ir.logic import conjuncts, negate
from gridwright.ir.nodes import Distinct, Node, Test, TruthTable, Var, beneath
from gridwright.ir.outcomes import NO, YES, Outcomes
from gridwright.language.clue import Clue
from gridwright.meter import bulk_work
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.document import Fact, LayerRows
from gridwright.puzzle.layers import EMPTY, Layer, Role, Values
from gridwright.puzzle.model import Model
from gridwright.puzzle.solution import Solution
from gridwright.puzzle.wording import rule_text
from gridwright.questions.result import Result
from gridwright.solver.session import Session, Switch

_MOST_TO_SIFT = 24  # entries
_SIFTING_EFFORT = 200  # conflicts


class Broken(NamedTuple):
    """A clue that the attempt breaks: what it asks, and where.

    A `misfit` breaks no claim of the clue's own: the entries make no such layer as the clue declares. The checker
    finds a false `claim`, and the solver finds `entries` that cannot stand together.
    """

    clue: Clue
    words: str
    cells: Cells
    misfit: bool = False
    claim: Claim | None = None
    entries: tuple[Fact, ...] = ()

    def as_json(self) -> dict[str, object]:
        return self.clue.as_json() | {"text": self.words, "at": [str(cell) for cell in self.cells]}


@dataclass(frozen=True)
class Checked(Result):
    """`ok` means that nothing is broken yet, and `complete` that every answer layer is filled in."""

    ok: bool
    complete: bool
    broken: tuple[Broken, ...] = ()
    entered: Mapping[str, Mapping[Cell, str]] = field(default_factory=dict, repr=False, compare=False)

    def as_json(self) -> dict[str, object]:
        first = {broken.clue: broken for broken in reversed(self.broken)}
        return {"ok": self.ok, "complete": self.complete, "broken": [b.as_json() for b in reversed(first.values())]}


def _tokens(model: Model, attempt: LayerRows, strict: bool) -> dict[str, dict[Cell, str]]:
    """The decided tokens of each layer."""
    for name in attempt:
        if name not in model.layers and name != "regions":
            advice = did_you_mean(name, model.layers) or f"Its layers are {', '.join(model.layers)}."
            raise PuzzleError(f"The attempt has a layer '{name}', but the puzzle has none.", suggestion=advice)
    return {
        name: {
            cell: meant
            for cell, token in tokens.items()
            if (meant := _meaning(model.layers[name], cell, token, model, strict)) is not None
        }
        for name, tokens in Solution.read(model.layers, attempt).tokens.items()
        if name in model.layers
    }


def _meaning(layer: Layer, cell: Cell, token: str, model: Model, strict: bool) -> str | None:
    if layer.name == "digits" and token == "0" and 0 not in model.digits:
        token = EMPTY
    may_be_empty = token != EMPTY or (layer.role is not Role.SIZE and EMPTY in layer.tokens(cell))
    if not may_be_empty:
        return None
    if strict and layer.exclusive and layer.role is not Role.SIZE and token not in layer.tokens(cell):
        known = dict.fromkeys(other for atoms in layer.atoms.values() for other in atoms)
        if token not in known and not (isinstance(layer, Values) and token.isdecimal()):
            advice = f"It can have {' '.join(known)}, or ? while undecided."
            raise PuzzleError(f"The attempt has '{token[:20]}' in {cell} of '{layer.name}'.", suggestion=advice)
    return token


def attempt_facts(model: Model, attempt: LayerRows, strict: bool = True) -> list[Fact]:
    """What an attempt has decided, in terms of each layer's atoms."""
    return [
        fact for name, tokens in _tokens(model, attempt, strict).items() for fact in model.layers[name].facts(tokens)
    ]


def seeded(tests: Sequence[Test]) -> Checker:
    """A checker that knows these tests to be true, and what that leaves to each unknown."""
    known: dict[Node, Outcomes] = {}
    for test in tests:
        for part in conjuncts(test):
            if type(part) is TruthTable and len(part.operands) == 1:
                term = part.operands[0]
                fitting = {value for value, fits in zip(term.domain, part.outputs, strict=True) if fits}
                known[term] = [value for value in known.get(term, term.domain) if value in fitting] or term.domain
            if isinstance(part, Node) and isinstance(opposite := negate(part), Node):
                known[part], known[opposite] = YES, NO
    return Checker(known)


def check_attempt(
    model: Model, attempt: LayerRows, budget: Budget | None = None, *, also: Iterable[Fact] = ()
) -> Checked:
    """The clues that an attempt breaks, with what it `also` says that rows cannot, such as a piece of border.

    A claim that needs hidden values is judged once its own cells are filled.
    """
    tokens = _tokens(model, attempt, strict=True)
    complete = all(set(tokens.get(name, ())).issuperset(model.layers[name].places) for name in model.entered)
    facts = [*attempt_facts(model, attempt), *also]
    tests = [model.layers[fact.layer].test(fact) for fact in facts]
    broken = [_misfit(model, [f]) for f, test in zip(facts, tests, strict=True) if test is False]
    with bulk_work():
        checker = seeded(tests)
        truths = {claim: checker.truth(claim.whole) for claim in model.claims}
        broken += [_located(model, claim, checker) for claim, truth in truths.items() if truth is False]
        waiting = set() if complete else _waiting(model, checker)
        undecided = [
            claim for claim, truth in truths.items() if truth is None and waiting.isdisjoint(beneath([claim.whole]))
        ]
    if not any(test is False for test in tests) and (
        complete or undecided or any(truths[c] is None for c in model.claims if c.structural)
    ):
        named = {b.clue for b in broken}
        broken += _by_engine(
            model, budget or Budget(), dict(zip(facts, tests, strict=True)), undecided, named, complete
        )
    return Checked(not broken, complete, tuple(broken), tokens, model=model)


def broken_either_way(model: Model, layer: str, patch: Mapping[Cell, str]) -> list[Broken]:
    """The clues in a patch of shading that it breaks both as it is and with shaded and unshaded exchanged."""
    claims = [claim for claim in model.claims if claim.clue and not patch.keys().isdisjoint(claim.clue.cells)]
    found = []
    for holds in (True, False):
        checker = seeded([model.layers[layer].test(Fact(layer, cell, token, holds)) for cell, token in patch.items()])
        found.append({claim.clue: claim for claim in claims if checker.truth(claim.whole) is False})
    return [
        Broken(clue, in_number(claim.words), clue.cells)
        for clue, claim in found[0].items()
        if clue and clue in found[1]
    ]


def _waiting(model: Model, checker: Checker) -> set[Node]:
    """The unknowns of the answer that are not filled in yet."""
    terms = [term for name in model.entered for term in model.layers[name].terms if len(checker.outcomes(term)) > 1]
    return {node for node in beneath(terms) if isinstance(node, Var)}


def _by_engine(
    model: Model, budget: Budget, facts: dict[Fact, Test], claims: list[Claim], named: set[Clue], complete: bool
) -> Iterator[Broken]:
    """The clues for which no hidden values exist, taken in the file's order, each with those before it that hold.

    The reference evaluator must agree with the verdict on a `complete` attempt, whichever it is.
    """
    session = Session(model, budget, fixed=())
    entered = {session.holds(test): fact for fact, test in facts.items()}
    by_clue: dict[Clue | None, list[Claim]] = {}
    for claim in claims:
        if not claim.structural and claim.clue not in named:
            by_clue.setdefault(claim.clue, []).append(claim)
    switches = {clue: session.switch(some) for clue, some in by_clue.items()}

    def blamed(assumed: list[Switch]) -> list[Fact]:
        """A few entries that fail together. Borders and lines come last, so they are the first to be let off."""
        core = set(session.core())
        needed = [switch for switch in entered if switch in core]
        for switch in reversed(needed[:]) if len(needed) <= _MOST_TO_SIFT else ():
            rest = [other for other in needed if other != switch]
            if session.solve([*assumed, *rest], _SIFTING_EFFORT) is False:
                needed = rest
        return [entered[switch] for switch in needed]

    if session.solve([*entered, *switches.values()]):
        if complete and named:
            session.filling().verify_broken()
        else:
            session.filling().verify(model.claims if complete else ())
    elif not session.solve(list(entered)):
        if not named:
            yield _misfit(model, blamed([]))
    else:
        if complete:
            session.filling().verify_broken()
        kept: list[Switch] = []
        for clue, switch in switches.items():
            if session.solve([*entered, *kept, switch]):
                kept.append(switch)
            elif clue:
                wrong = blamed([*kept, switch])
                words = list(dict.fromkeys(claim.words for claim in by_clue[clue]))
                said = words[0] if len(words) == 1 else rule_text(clue) or words[0]
                yield Broken(clue, in_number(said), _cells_of(wrong) or clue.cells, entries=tuple(wrong))


def _cells_of(facts: Iterable[Fact]) -> Cells:
    return tuple(sorted({fact.cell for fact in facts}))


def _declarer(model: Model, layer: str) -> Clue:
    """The clue that a layer's shape is owed to."""
    terms = set(beneath(model.layers[layer].terms)) if layer in model.layers else set()
    owners = [c.clue for c in model.claims if c.structural and c.clue and not terms.isdisjoint(beneath([c.test]))]
    return next(iter(owners), None) or next((c for c in model.clues if not c.cells), Clue(layer or "rules", {}))


def _misfit(model: Model, wrong: Sequence[Fact]) -> Broken:
    layer = wrong[0].layer if wrong else ""
    words = f"the {layer or 'layers'} cannot be as entered here"
    return Broken(_declarer(model, layer), words, _cells_of(wrong), misfit=True, entries=tuple(wrong))


def _located(model: Model, claim: Claim, checker: Checker) -> Broken:
    cells = claim.cells
    if type(test := claim.test) is Distinct:
        settled = [(term, found[0]) for term in test.operands if len(found := checker.outcomes(term)) == 1]
        values = [value for _, value in settled]
        repeated = [term for term, value in settled if value is not None and values.count(value) > 1]
        spots = [node.cells for node in beneath(repeated) if isinstance(node, Var) and len(node.cells) == 1]
        cells = tuple(sorted({cell for some in spots for cell in some})) or cells
    return Broken(claim.clue or _declarer(model, ""), in_number(claim.words), cells, claim.structural, claim)
