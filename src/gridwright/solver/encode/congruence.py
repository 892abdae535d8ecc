"""Whether two unknown sets of cells have one shape, settled one shape at a time as models bring them up."""

from __future__ import annotations

from gridwright.compile.values.shapes import has_form
from gridwright.grid.cells import Cell
from gridwright.grid.shapes import Form, form_of
from gridwright.ir.nodes import Congruent, Figure
from gridwright.ir.scalars import compare
from gridwright.solver.encode.clauses import Truth, Unless
from gridwright.solver.encode.encoding import Encoding

Forced = tuple[Congruent, bool, Unless]
_COMMON = 4  # shapes this small come up everywhere, so they are settled for every pair at once


class Congruences:
    def __init__(self, encoder: Encoding) -> None:
        self._encoder = encoder
        self._forced: list[Forced] = []
        self._masks: dict[Figure, list[tuple[Cell, int]]] = {}
        self._settled: set[tuple[Forced, Form]] = set()

    def force(self, test: Congruent, holds: bool, unless: Unless) -> None:
        encoder = self._encoder
        if not self._forced:
            encoder.lazy.append(self)
        self._forced.append((test, holds, unless))
        for cover in test.covers:
            if cover not in self._masks:
                self._masks[cover] = [(cell, encoder.literal(inside)) for cell, inside in cover.mask.items()]
        if holds:
            encoder.force(compare("==", *[cover.size for cover in test.covers]), True, unless)

    def refine(self, truth: Truth) -> None:
        forms = {
            cover: form_of(cover.grid, [c for c, one in mask if truth(one)]) for cover, mask in self._masks.items()
        }
        for forced in list(self._forced):
            test, holds, unless = forced
            if holds != (forms[test.covers[0]] == forms[test.covers[1]]) and not any(map(truth, unless)):
                form = forms[test.covers[0]]
                for each in list(self._forced) if len(form) <= _COMMON else [forced]:
                    self._settle(each, form)

    def _settle(self, forced: Forced, form: Form) -> None:
        """Once one of the two has the form, they are congruent just when the other has it too."""
        if (forced, form) not in self._settled:
            self._settled.add((forced, form))
            (test, holds, unless), encoder = forced, self._encoder
            one, other = (has_form(cover, form) for cover in test.covers)
            encoder.clauses.add(*unless, encoder.half_reify(one, False), encoder.half_reify(other, holds))
            if holds:
                encoder.clauses.add(*unless, encoder.half_reify(other, False), encoder.half_reify(one))
