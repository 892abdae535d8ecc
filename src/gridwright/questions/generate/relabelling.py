"""Exchanges of digits that turn one answer into another, as 1 for 9 and 2 for 8 does under every whisper line."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import TypeAlias

from gridwright.puzzle.document import Fact
from gridwright.puzzle.layers import EMPTY
from gridwright.questions.generate.prover import Answer

Exchange: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of digits that change places."""
_MOST_DIGITS = 25


def exchanges(answer: Answer) -> Iterator[Exchange]:
    """The reversal of the answer's digits, and each swap of two."""
    digits = sorted(set(answer.tokens.get("digits", {}).values()) - {EMPTY}, key=int)
    if len(digits) > 3:
        yield tuple(zip(digits[: len(digits) // 2], reversed(digits), strict=False))
    if len(digits) <= _MOST_DIGITS:
        yield from ((pair,) for pair in combinations(digits, 2))


def exchanged(answer: Answer, exchange: Exchange) -> list[Fact]:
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
