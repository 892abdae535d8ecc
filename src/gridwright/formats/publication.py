"""Everything that an export is made from, and what a writer hands back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from gridwright.draw.answer_marks import HiddenValue
from gridwright.draw.legend import shading_notation
from gridwright.draw.marks import Mark
from gridwright.draw.rule_text import rules_text
from gridwright.draw.scene import scene
from gridwright.formats.public_file import public_file
from gridwright.puzzle.layers import EMPTY, Role, Tokens, Values
from gridwright.puzzle.solution import Solution

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model


class Written(NamedTuple):
    """The link or text, what the setter should know about it, and the files that go with it."""

    text: str
    notes: tuple[str, ...] = ()
    files: Mapping[str, bytes] = MappingProxyType({})


@dataclass(frozen=True)
class Publication:
    """A puzzle with the solution that was found for it, which goes into a link only if it is `checked`."""

    model: Model
    solution: Solution | None = None
    code: str = ""
    checked: bool = False
    hidden: tuple[HiddenValue, ...] = ()
    example: Publication | None = None  # a smaller puzzle under the same rules
    preface: str = ""  # what a post opens with
    walkthrough: tuple[tuple[int, str], ...] = ()  # the lines of a post's spoiler, each after how far it is set in

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """The picture. What is given in a layer is there once, as a given."""
        twice = {name for name, layer in self.model.layers.items() if layer.role not in (Role.PART, Role.COLOUR)}
        return tuple(mark for mark in scene(self.model, key=False).marks if mark.role not in twice)

    @cached_property
    def second_digits(self) -> Tokens:
        """The larger digit of each cell that holds two."""
        layer = self.model.layers.get("digits")
        tokens = self.tokens.get(layer.second.name, {}) if isinstance(layer, Values) and layer.second else {}
        return {cell: token for cell, token in tokens.items() if token != EMPTY}

    @property
    def digits(self) -> set[int]:
        """Every digit that a solver may have to type."""
        return set(self.model.digits).union(*self.model.document.outer_digits.values())

    @cached_property
    def tokens(self) -> Mapping[str, Tokens]:
        return self.solution.tokens if self.solution else {}

    @cached_property
    def rules(self) -> list[str]:
        """The rule text. What an import left unread is given in its author's own words."""
        document = self.model.document
        # An import's notes are its author's rule text. A puzzle file's are private.
        authors = document.notes.strip() if document.unread and document.origin not in ("gridwright", "classic") else ""
        said = " ".join(authors.split())
        unsaid = (item.text for item in document.unread if " ".join(item.text.split()) not in said)
        return [
            *rules_text(self.model),
            *([f"In the author's words: {authors}"] if authors else []),
            *(f"Not covered above: {text}" for text in dict.fromkeys(unsaid)),
        ]

    @property
    def shading(self) -> str:
        """What a shaded cell stands for: `fill`, `star`, `bulb`, `circle`, or `outline` for the inside of a loop."""
        return shading_notation(self.model) or "fill"

    @property
    def message(self) -> str:
        """What a player shows to someone who has solved it."""
        return "Correct!" + f"\nSolution code: {self.code}" * bool(self.code)

    @property
    def file(self) -> str:
        """The puzzle file for a link to carry."""
        return public_file(self.model.document)
