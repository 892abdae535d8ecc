"""Calls of words: what is done to every word's arguments before it gets them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gridwright.compile.grid_words import GRID_WORDS
from gridwright.compile.list_words import LIST_WORDS
from gridwright.compile.operators import subscript
from gridwright.compile.run import Run
from gridwright.compile.unknown_words import UNKNOWN_WORDS
from gridwright.compile.values.cases import by_cases
from gridwright.compile.values.choices import as_members, blank_unless, known_value, plain
from gridwright.compile.values.keys import Key, grouping
from gridwright.compile.values.links import Following
from gridwright.compile.values.lists import Senseless, truth
from gridwright.compile.values.partitions import as_partition
from gridwright.compile.values.unknowns import Layer
from gridwright.compile.values.value import Value, as_int, as_tuple
from gridwright.errors import PuzzleError
from gridwright.grid.cells import KING, ORTHOGONAL, Cell, Move
from gridwright.ir.logic import all_of, defined
from gridwright.ir.nodes import kind_of
from gridwright.language.notes import Notes
from gridwright.language.parameters import KNOWN, SETTINGS
from gridwright.language.rule import Rule
from gridwright.language.word_types import depends_on_solution
from gridwright.language.words import Word

COMPILED_WORDS: Mapping[str, Callable[..., Value]] = {**LIST_WORDS, **GRID_WORDS, **UNKNOWN_WORDS}
_CASE_BY_CASE = SETTINGS | KNOWN
_GROUPING = ("runs", "areas")


class Site(NamedTuple):
    """One call in the text."""

    run: Run
    notes: Notes
    node: ast.Call

    def word(self, word: Word, bound: Sequence[tuple[str, Value]], needed: int) -> Value:
        """A word of a blank is blank, or false if it is a test. `bound` is as `Word.bind` gives it."""
        if word.name == "possible":
            bound = [(name, () if value is None else value) for name, value in bound]
        try:
            found = None if any(value is None for _, value in bound) else self._in_each_case(word, bound, needed)
        except Senseless as error:
            senseless(error, self.node, self.notes)
            found = None
        return truth(found) if word.is_test else found

    def _in_each_case(self, word: Word, bound: Sequence[tuple[str, Value]], needed: int) -> Value:
        for at, (name, value) in enumerate(bound):
            if name in _CASE_BY_CASE and not _is_settled(value) and not known_value(value := plain(value)):

                def in_case(known: Value, at: int = at, name: str = name) -> Value:
                    return self._in_each_case(word, [*bound[:at], (name, known), *bound[at + 1 :]], needed)

                if word.makes_unknown and not known_value(found := by_cases(as_members(value), lambda known: known)):
                    raise depends_on_solution(word.name, name)
                return in_case(found) if word.makes_unknown else by_cases(as_members(value), in_case)
        values = [self._prepared(word, name, value) for name, value in bound]
        options = {name: value for (name, _), value in zip(bound[needed:], values[needed:], strict=True)}
        address = self.run.context.address
        address.append(self.node)
        try:
            found = COMPILED_WORDS[word.name](self.run, *values[:needed], **options)
        finally:
            address.pop()
        # A word sees to a blank among the lists and numbers that it works on, but not among these.
        exists = all_of([defined(value) for name, value in bound if name in ("key", "start", "moves")])
        return blank_unless(exists, found)

    def _prepared(self, word: Word, name: str, value: Value) -> Value | Key | Following:
        if name == "moves" and isinstance(value, Rule | Layer):
            layer = self.run.as_layer(value, self.notes.callees[self.node, value]) if isinstance(value, Rule) else value
            return Following(layer)
        if name in ("moves", "move"):
            return _as_moves(value) if name == "moves" else _as_move(value)
        if name in ("n", "h", "w", "size", "most", "parts"):
            return as_int(value)
        if name == "key":
            return self._key(word, value)
        if (self.node, name) in self.notes.parts:
            return as_partition(as_members(value))
        return plain(value) if name == "x" else as_members(plain(value))

    def _key(self, word: Word, key: Value) -> Key:
        if kind_of(key) is tuple and word.name in _GROUPING:
            return grouping(
                as_partition(as_members(key)) if (self.node, "key") in self.notes.parts else as_members(key)
            )
        if isinstance(key, Word):
            return Key(lambda member: self.word(key, *key.bind([member], {})), key)
        if not isinstance(key, Rule):
            return Key(lambda member: subscript(key, member), key)
        notes = self.notes.callees[self.node, key]

        def result(member: Value) -> Value:
            if kind_of(member) is Cell:
                return self.run.as_layer(key, notes)[member]
            return plain(self.run.call(key, notes, key.bind([member], {})))

        return Key(result, key)


def senseless(error: Senseless, node: ast.AST, notes: Notes) -> None:
    """What makes no sense is a mistake where it is certain, and blank elsewhere."""
    if node in notes.certain:
        raise PuzzleError(error.cause, suggestion=error.suggestion) from None


def _is_settled(setting: Value) -> bool:
    """Whether it needs no cases at all."""
    return setting is KING or isinstance(setting, Rule | Layer)


def _as_move(value: Value) -> Move:
    if type(value) is not tuple or len(value) != 2 or not all(isinstance(n, int) for n in value):
        raise Senseless("A move is two numbers, such as (1, 2) or UP.")
    return as_int(value[0]), as_int(value[1])


def _as_moves(value: Value) -> tuple[Move, ...]:
    """One move or several, as several."""
    if value is ORTHOGONAL or value is KING:
        return ORTHOGONAL if value is ORTHOGONAL else KING
    moves = as_tuple(value)
    several = (moves,) if moves and isinstance(moves[0], int) else moves
    return tuple(dict.fromkeys(map(_as_move, several)))
