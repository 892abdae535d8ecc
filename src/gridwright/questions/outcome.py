"""What the answers to a setter's questions have in common: a verdict that owns up to anything unread, and a picture."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module

from gridwright.puzzle.document import Unread
from gridwright.puzzle.model import Model
from gridwright.questions.solve import Status


@dataclass(frozen=True)
class Outcome:
    """`found` is the verdict on the rules that were read."""

    found: Status = Status.UNKNOWN
    unread: tuple[Unread, ...] = field(default=(), kw_only=True)
    model: Model | None = field(default=None, repr=False, compare=False, kw_only=True)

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
            found |= {"partial": str(self.found), "unread": [entry._asdict() for entry in self.unread]}
        return found

    def _repr_svg_(self) -> str | None:
        # Drawing a result needs the layers above this one, so it is looked up only when a notebook asks.
        results = import_module("gridwright.publish.results")
        return str(results.picture_of(self.model, self)._repr_svg_()) if self.model else None
