"""Exchanges of digits that turn one answer into another, as 1 for 9 and 2 for 8 does under every whisper line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import TypeAlias

from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.generate.kinds import Kind, Orbit
from gridwright.questions.generate.places import Room
from gridwright.questions.generate.prover import Answer
from gridwright.questions.generate.setting import CONFLICTS, Setting

Exchange: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of digits that change places."""
_MOST_DIGITS = 25
_SAMPLES = 30  # clues of each kind


def unseen_exchange(setting: Setting, kinds: Sequence[Kind]) -> Exchange | None:
    """An exchange that gives a second answer, which no clue of these kinds is found to tell from the first."""
    prover, draft, random = setting.prover, setting.draft, setting.random
    room = Room(draft.without(draft.loose), random)
    true: list[Orbit] = []
    for exchange in _exchanges(setting.answer):
        if not (rival := prover.pinned(_exchanged(setting.answer, exchange), setting.loose, CONFLICTS)):
            continue
        for kind in () if true else kinds:
            shapes = (room.shape(kind, random.choice(draft.grid.cells)) for _ in range(6 * _SAMPLES))
            placed = filter(None, shapes if kind.is_shape else room.points(kind))
            true += islice(filter(None, map(setting.read, placed)), 2 if prover.hides(kind) else _SAMPLES)
        if all(prover.holds(piece, rival) for orbit in true for piece in orbit):
            return exchange
    return None


def _exchanges(answer: Answer) -> Iterator[Exchange]:
    """The reversal of the answer's digits, and each swap of two."""
    digits = sorted(set(answer.tokens.get("digits", {}).values()) - {EMPTY}, key=int)
    if len(digits) > 3:
        yield tuple(zip(digits[: len(digits) // 2], reversed(digits), strict=False))
    if len(digits) <= _MOST_DIGITS:
        yield from ((pair,) for pair in combinations(digits, 2))


def _exchanged(answer: Answer, exchange: Exchange) -> list[Fact]:
    """The facts of the answer once the digits have changed places."""
    new = dict(exchange) | {other: one for one, other in exchange}
    return [f._replace(token=new.get(f.token, f.token)) if f.layer == "digits" else f for f in answer.facts]


def in_words(exchange: Exchange) -> str:
    """
    >>> in_words((("1", "9"), ("2", "8"), ("3", "7")))
    'swapping 1 with 9, 2 with 8 and so on'
    """
    pairs = ", ".join(f"{one} with {other}" for one, other in exchange[:2])
    return f"swapping {pairs}{' and so on' * (len(exchange) > 2)}"
