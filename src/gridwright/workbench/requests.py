"""What the page asks, and how its JSON becomes the typed arguments of a function."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

from gridwright.errors import PuzzleError

Answer: TypeAlias = dict[str, Any]
Returned = TypeVar("Returned")


class Job(NamedTuple):
    """`file` is the path of the puzzle's file, if it has one: only then may the text `use` others."""

    name: str
    request: Mapping[str, object]
    file: str | None
    seconds: float


def error_answer(error: PuzzleError) -> Answer:
    """An error as the page shows it."""
    return {"error": {"message": error.message, "line": error.line, "column": error.place.column}}


def call_with(function: Callable[..., Returned], request: Mapping[str, object], *first: object) -> Returned:
    """Call a function whose keyword-only parameters are the fields of a request. Other fields are ignored.

    >>> def repeated(*, word: str, times: int = 2) -> str:
    ...     return word * times
    >>> call_with(repeated, {"word": "ab"})
    'abab'
    >>> call_with(repeated, {"word": "ab", "times": "3"})
    Traceback (most recent call last):
    gridwright.errors.PuzzleError: The request's 'times' is not of the right type.
    """
    fields = {}
    for name, kind, needed in _fields(function):
        if name in request:
            try:
                fields[name] = _typed(request[name], kind)
            except ValueError:
                raise PuzzleError(f"The request's '{name}' is not of the right type.") from None
        elif needed:
            raise PuzzleError(f"The request needs '{name}'.")
    return function(*first, **fields)


@cache
def _fields(function: Callable[..., object]) -> list[tuple[str, Any, bool]]:
    parameters = signature(function, eval_str=True).parameters.values()
    return [(p.name, p.annotation, p.default is p.empty) for p in parameters if p.kind is Parameter.KEYWORD_ONLY]


_member_types = cache(get_type_hints)


def _typed(value: object, kind: Any) -> Any:
    """The value as that type, of which JSON has made every tuple a list. Raises ValueError."""
    origin, inner = get_origin(kind), get_args(kind)
    if kind is object or (origin is Literal and value in inner):
        return value
    if kind in (str, int, bool, NoneType):
        if isinstance(value, kind):
            return value
    elif origin in (Union, UnionType):
        for option in inner:
            with suppress(ValueError):
                return _typed(value, option)
    elif isinstance(value, dict) and origin is dict:
        return {key: _typed(item, inner[1]) for key, item in value.items()}
    elif isinstance(value, list | tuple):
        if origin is list:
            return [_typed(item, inner[0]) for item in value]
        if origin is tuple:
            return tuple(_typed(*pair) for pair in zip(value, inner, strict=True))
        if hasattr(kind, "_fields"):
            return kind(*(_typed(*pair) for pair in zip(value, _member_types(kind).values(), strict=True)))
    raise ValueError
