"""A link's data, which nobody has checked: each piece is taken as the type that it should have, or refused."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.file.typography import excerpt

_NUMBER = re.compile(r"\s*-?([0-9]{1,15}\.?[0-9]{0,30}|\.[0-9]{1,30})\s*")


class Field(NamedTuple):
    """A value and the keys that lead to it. A missing one acts as empty, as it does in the tools themselves.

    >>> cage = Field({"cages": [{"value": "12"}]}).get("cages").items()[0]
    >>> cage.get("value").whole(), cage.get("cells").items(), cage.get("cells").path
    (12, [], 'cages[0].cells')
    """

    value: object
    path: str = ""

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def missing(self) -> bool:
        return self.value in (None, "", {})

    def refuse(self, wanted: str) -> PuzzleError:
        kinds = {"dict": "a table", "list": "a list", "NoneType": "missing"}
        found = kinds.get(type(self.value).__name__) or excerpt(self.value)
        return PuzzleError(f"The link's {self.path or 'data'} should be {wanted}, but is {found}.")

    def _table(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self.missing:
            return {}
        raise self.refuse("a table")

    def get(self, key: str) -> Field:
        return Field(self._table().get(key), f"{self.path}.{key[:40]}" if self.path else key[:40])

    def fields(self) -> Iterator[tuple[str, Field]]:
        return ((key, self.get(key)) for key in self._table())

    def items(self) -> list[Field]:
        if isinstance(self.value, list):
            return [Field(item, f"{self.path}[{i}]") for i, item in enumerate(self.value)]
        if self.missing or self.value is False:
            return []
        raise self.refuse("a list")

    def text(self) -> str:
        if self.missing or isinstance(self.value, bool):
            return ""
        if isinstance(self.value, list | dict):
            raise self.refuse("text")
        if isinstance(self.value, float) and self.value.is_integer():
            return f"{self.value:.0f}"
        # JSON can spell half of a surrogate pair, which no file can hold.
        return str(self.value).encode("utf-8", "replace").decode()

    def number(self, default: float | None = None) -> float:
        if self.missing and default is not None:
            return default
        value = float(self.value) if isinstance(self.value, str) and _NUMBER.fullmatch(self.value) else self.value
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= limits.NUMBER:
            raise self.refuse("a number")
        return value

    def whole(self, default: int | None = None, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
        number = self.number(default)
        if number != int(number) or not low <= number <= high:
            raise self.refuse(f"a whole number from {low} to {high}" if high < limits.NUMBER else "a whole number")
        return int(number)
