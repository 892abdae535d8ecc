"""Letting other processes share the independent inquiries of one long question."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import Protocol, TypeVar

Inquiry = TypeVar("Inquiry")
Verdict = TypeVar("Verdict")

ALONE_SECONDS = 3.0  # another process must first build the puzzle for itself, so a short question does without


class Others(Protocol):
    """Runs `judge` on inquiries elsewhere, and gives each verdict as it comes. It may stop early.

    The inquiries are read in another thread, as there is room for them. A verdict of None means too little effort.
    """

    def __call__(
        self, judge: Callable[[Inquiry], Verdict | None], inquiries: Iterable[Inquiry], /
    ) -> Generator[tuple[Inquiry, Verdict | None], None, None]: ...
