"""What a clue reads in a filled grid."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations
from random import Random
from typing import Any

from gridwright.compile.values.value import as_int, as_term
from gridwright.compile.wording import AssertedClaim
from gridwright.errors import PuzzleError
from gridwright.ir.nodes import kind_of
from gridwright.language.analysis import equated_with, texts_in
from gridwright.meter import metered
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.layers import EMPTY, Role
from gridwright.questions.generate.kinds import Kind, Piece
from gridwright.questions.generate.prover import Answer, Prover

_TRIES_BY_SOLVER = 5
_FEW_WORDS = 4  # of which every choice is tried as a list


def read(piece: Piece, answer: Answer, prover: Prover, random: Random) -> Piece | None:
    """The piece with a value that is true of the answer, or None if its place can have no such clue."""
    kind = piece.kind
    if kind.layer:
        layer = prover.model.layers[kind.layer]
        with metered(prover.budget):
            true = [token for token, test in layer.tokens(piece.place).items() if answer.filling.value(test)]
        # Most layers have no mark for a cell that is given as empty.
        shown = layer.role is Role.SHADE or any(sample["value"] == EMPTY for sample in kind.samples)
        if not (true := [token for token in true if token != EMPTY or shown]):
            return None
        true = [token for token in true if ("value", token) in piece.arguments] or true
        given = piece.reading(int(true[0]) if kind.layer == "digits" else random.choice(true))
        return given if prover.holds(given, answer) else None
    try:
        return _search(piece, answer, prover, random) if kind.read else piece if prover.holds(piece, answer) else None
    except PuzzleError:  # the rule cannot be used at this place
        return None


def _search(piece: Piece, answer: Answer, prover: Prover, random: Random) -> Piece | None:
    """Try values. Where a broken claim says that something equals the value, that something is the one to try."""
    assert piece.kind.read
    own = [value for name, value in piece.arguments if name == piece.kind.read.name]
    guesses = chain(own, _guesses(piece, answer, prover, random))
    hints: list[Any] = []
    tried: set[Any] = set()
    failed: set[tuple[object, object]] = set()
    while (value := hints.pop() if hints else next(guesses, None)) is not None:
        if value in tried:
            continue
        tried.add(value)
        candidate = piece.reading(value)
        if prover.holds(candidate, answer):
            return candidate
        if prover.hides(piece.kind):
            if len(tried) >= _TRIES_BY_SOLVER:
                return None
        elif type(value) is int:
            broken = prover.failing(candidate, answer)
            open_claims = [(claim.guard, claim.test) for claim in broken if claim.test is not False]
            if any(pair in failed for pair in open_claims):
                return None  # the same claim fails for two values, so it does not turn on the value
            failed.update(open_claims)
            hints = [n for claim in broken for n in _equated(claim, piece.kind.read.name, answer, prover)]
            if hints and all(n is None or n in tried for n in hints):
                return None
            hints = [n for n in hints if type(n) is int]
    return None


def _equated(claim: Claim, name: str, answer: Answer, prover: Prover) -> Iterator[Any]:
    """What stands opposite the parameter in the claim's `assert`, as the answer has it."""
    asserted = claim.asserted if isinstance(claim, AssertedClaim) else None
    for node in equated_with(asserted.rule, asserted.line, name) if asserted and asserted.rule else ():
        with metered(prover.budget):
            value = prover.compiled.compiler.beside(claim, node)
            number = answer.filling.value(as_term(value)) if kind_of(value) in (int, bool) else None
        yield number if number is None else as_int(number)


def seen_values(kind: Kind) -> list[Any]:
    """The values that the input's clues of this kind have."""
    name = kind.read.name if kind.read else ""
    return list(dict.fromkeys(call[name] for call in kind.samples if name in call))


def has_words(kind: Kind) -> bool:
    """Whether its value is a list of anything but numbers."""
    stated = kind.read.type if kind.read else None
    return stated is not None and stated.kind == "list" and any(one.kind not in ("int", "any") for one in stated.of)


def _guesses(piece: Piece, answer: Answer, prover: Prover, random: Random) -> Iterator[Any]:
    kind, model = piece.kind, prover.model
    assert kind.read
    seen = seen_values(kind)
    random.shuffle(seen)
    cells = piece.cells(model.grid)
    if has_words(kind):
        listed = (word for one in seen for word in one if isinstance(word, str))
        words = list(dict.fromkeys([*(texts_in(kind.rule) if kind.rule else ()), *listed]))
        some = (one for n in range(len(words)) for one in combinations(words, n + 1))
        return chain(seen, some if len(words) <= _FEW_WORDS and str(kind.read.type) == "list[str]" else ())
    if kind.read.type.kind == "list":
        digits = [int(token) for cell in cells if (token := answer.tokens.get("digits", {}).get(cell, ".")) != "."]
        length = random.choice([len(one) for one in seen] or [2, 3])
        shown = list(combinations(sorted(digits), min(length, len(digits)))) if digits else []
        random.shuffle(shown)
        return chain(shown[:8], seen, _small_lists())
    if kind.read.type.kind == "str":
        return iter([*seen, *_words(kind, answer)])
    numbers = [n for n in seen if type(n) is int]
    middle = [len(cells) * (min(model.digits) + max(model.digits)) // 2] if model.digits and len(cells) > 1 else []
    most = max(2 * max(numbers[:50], default=0), sum(model.digits[:16]), model.grid.height + model.grid.width)
    return chain(middle, numbers[:3], range(1, 4), [0], range(4, min(most, 150) + 1))


def _words(kind: Kind, answer: Answer) -> list[str]:
    """Words that the rule's other arguments, the solution or the rule's own text offer."""
    listed = [word for _, value in kind.around if type(value) is tuple for word in value if isinstance(word, str)]
    tokens = [token for layer in answer.tokens.values() for token in layer.values() if len(token) > 2]
    return list(dict.fromkeys([*listed, *(texts_in(kind.rule) if kind.rule else ()), *tokens]))


@cache
def _small_lists() -> list[tuple[int, ...]]:
    """Rising lists of counts that sum to at most 8, short ones first."""
    found: list[tuple[int, ...]] = [()]
    for start in found:
        if len(start) < 4:
            found += [(*start, n) for n in range(start[-1] if start else 1, 9 - sum(start))]
    return [*found[1:], (0,)]
