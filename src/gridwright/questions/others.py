"""Letting other processes share the independent inquiries of one long question."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Protocol, TypeVar

from gridwright.budget import Budget

Inquiry = TypeVar("Inquiry")
Verdict = TypeVar("Verdict")

_ALONE_SECONDS = 3.0  # another process must first build the puzzle for itself, so a short question does without


class Others(Protocol):
    """Runs `judge` on inquiries elsewhere, and gives each verdict as it comes. It may stop early.

    The inquiries are read in another thread, as there is room for them. A verdict of None means too little effort.
    """

    def __call__(
        self, judge: Callable[[Inquiry], Verdict | None], inquiries: Iterable[Inquiry], /
    ) -> Generator[tuple[Inquiry, Verdict | None], None, None]: ...


def verdicts(
    inquiries: Iterable[Inquiry],
    budget: Budget,
    others: Others | None,
    *,
    here: Callable[[Inquiry], Verdict | None],
    elsewhere: Callable[[Inquiry], Verdict | None],
    handed_over: Callable[[Inquiry], Iterable[Inquiry]],
) -> Generator[tuple[Inquiry, Verdict | None], None, None]:
    """Each inquiry with its verdict. They are judged `here` at first, and again if the others stop early.

    `handed_over` gives the inquiries for the others, from the one that is due. A verdict may come late, or twice.
    """
    started = budget.elapsed
    for inquiry in inquiries:
        if others and budget.elapsed - started >= _ALONE_SECONDS:
            with closing(others(elsewhere, handed_over(inquiry))) as outcomes:
                yield from outcomes
            others = None
        yield inquiry, here(inquiry)
