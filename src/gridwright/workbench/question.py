"""The puzzle that a request from the page is about, and the time that it has."""

from __future__ import annotations

import gc
from functools import cached_property
from itertools import count
from typing import ClassVar

from gridwright.budget import Budget
from gridwright.compile.build import build
from gridwright.errors import Notice, Place, PuzzleError
from gridwright.file import parse
from gridwright.file.storage import check_length
from gridwright.puzzle.document import Document
from gridwright.puzzle.model import Model

# Old models and their solvers hold cycles, and the collector does not see how large a solver is.
_SWEEP = 5
_BUILDS = count(1)


class Question:
    # Questions about one text come in a row, so a worker keeps its last document and model, and only those.
    _last_read: ClassVar[tuple[object, Document] | None] = None
    _last: ClassVar[tuple[object, Model] | None] = None

    def __init__(self, file: str | None, budget: Budget, *, text: str = "") -> None:
        self.file, self.budget, self.text = file, budget, text

    def read(self, text: str) -> Document:
        check_length(text)
        key, last = (text, self.file), Question._last_read
        if last is None or last[0] != key or "use" in last[1].places:
            last = Question._last_read = key, parse.read(text, self.file, files=self.file is not None)
        return last[1]

    @cached_property
    def document(self) -> Document:
        return self.read(self.text)

    @cached_property
    def model(self) -> Model:
        # What the text takes from other files may have changed, so that is part of the key.
        key = self.text, self.file, self.document if "use" in self.document.places else None
        if Question._last is None or Question._last[0] != key:
            Question._last = None
            if next(_BUILDS) % _SWEEP == 0:
                gc.collect()
            Question._last = key, build(self.document, self.budget)
        return Question._last[1]

    def line_of(self, place: Place) -> int | None:
        """The line in the page's text, or None for a place in another file."""
        return place.line if place.file in (None, self.file) else None

    def placed(self, error: PuzzleError) -> PuzzleError:
        if self.line_of(error.place) == error.line:
            return error
        return PuzzleError(f"{error.place}: {error.cause}", suggestion=error.suggestion)

    def notices(self, notices: tuple[Notice, ...]) -> list[dict[str, object]]:
        return [{"message": notice.message, "line": self.line_of(notice.place)} for notice in notices]
