"""What the answers to all questions have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from gridwright.puzzle.document import Unread
from gridwright.puzzle.model import Model


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """An answer, with the model that it is about. A door that can draw gives it a `painter`, which makes its SVG."""

    model: Model | None = field(default=None, repr=False, compare=False)
    painter: Callable[[Model, Result], str] | None = field(default=None, repr=False, compare=False)

    @abstractmethod
    def as_json(self) -> dict[str, object]:
        """What the command prints with `--json`."""

    def _repr_svg_(self) -> str | None:
        return self.painter(self.model, self) if self.painter and self.model else None


@dataclass(frozen=True)
class Outcome(Result):
    """A result with a verdict that owns up to anything `unread`. `found` is the verdict on the rules that were read."""

    found: Status = Status.UNKNOWN
    unread: tuple[Unread, ...] = field(default=(), kw_only=True)

    @property
    def status(self) -> Status:
        """The verdict on the puzzle, which is unknown while any of it is unread."""
        return Status.UNKNOWN if self.partial else self.found

    @property
    def partial(self) -> Status | None:
        """The verdict on what was read, if that is not the whole puzzle."""
        return self.found if self.unread else None

    def as_json(self) -> dict[str, object]:
        found: dict[str, object] = {"status": str(self.status)}
        if self.unread:
            found |= {"partial": str(self.found), "unread": [entry.as_json() for entry in self.unread]}
        return found
