"""Lets a result show as a picture in a notebook."""

from __future__ import annotations

from importlib import import_module

from gridwright.puzzle.model import Model


class Pictured:
    """A result that keeps the model that it is about."""

    model: Model | None

    def _repr_svg_(self) -> str | None:
        # Drawing a result needs the layers above this one, so it is looked up only when a notebook asks.
        results = import_module("gridwright.publish.results")
        return str(results.picture_of(self.model, self)._repr_svg_()) if self.model else None
