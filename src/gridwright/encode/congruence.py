"""Whether two unknown sets of cells have one shape, settled one shape at a time as models bring them up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridwright.encode.clauses import Truth
from gridwright.expr.nodes import Congruent, Cover
from gridwright.expr.scalars import compare
from gridwright.expr.shapes import has_form
from gridwright.grid.shapes import Form, form_of

if TYPE_CHECKING:
    from gridwright.encode.encoder import Encoder

_COMMON = 4  # shapes this small come up everywhere, so they are settled for every pair at once


class Congruences:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._literals: dict[Congruent, int] = {}
        self._masks: dict[Cover, list[tuple[tuple[int, int], int]]] = {}
        self._settled: set[tuple[Congruent, Form]] = set()

    def literal(self, test: Congruent) -> int:
        encoder = self._encoder
        if not self._literals:
            encoder.lazy.append(self)
        literal = self._literals[test] = encoder.clauses.new()
        for cover in test.covers:
            if cover not in self._masks:
                self._masks[cover] = [(cell, encoder.literal(inside)) for cell, inside in cover.mask.items()]
        return literal

    def refine(self, truth: Truth) -> None:
        forms = {cover: form_of([cell for cell, one in mask if truth(one)]) for cover, mask in self._masks.items()}
        for test, literal in list(self._literals.items()):
            one, other = test.covers
            if truth(literal) != (forms[one] == forms[other]):
                form = min(forms[one], forms[other], key=len)
                if len(forms[one]) != len(forms[other]) and (test, None) not in self._settled:
                    self._settled.add((test, None))  # type: ignore[arg-type]
                    self._encoder.force(compare("==", one.size, other.size), True, (-literal,))
                    continue
                for each in list(self._literals) if len(form) <= _COMMON else [test]:
                    self._settle(each, form)

    def _settle(self, test: Congruent, form: Form) -> None:
        """Once one of the two has the form, they are congruent just when the other has it too."""
        if (test, form) not in self._settled:
            self._settled.add((test, form))
            encoder, literal = self._encoder, self._literals[test]
            one, other = (encoder.literal(has_form(cover, form)) for cover in test.covers)
            encoder.clauses.add(-one, -other, literal)
            encoder.clauses.add(-literal, -one, other)
            encoder.clauses.add(-literal, one, -other)
