"""The built-in rules, found in the `.rules` files beside this one. Only the rules in use are ever parsed."""

from __future__ import annotations

import os
import re
from functools import cache

from gridwright.language.definitions import read_definitions
from gridwright.language.rule import Rule
from gridwright.language.source import Source

# Two blank lines part one definition from the next.
_BREAK = "\n\n\n"
_NAME = re.compile(r"^def (\w+)\(", re.MULTILINE)


@cache
def _files() -> list[str]:
    """The pencil genres come last, so that a sudoku is found without opening them."""
    found = [file for file in os.listdir(os.path.dirname(__file__)) if file.endswith(".rules")]
    return sorted(found, key=lambda file: (file.startswith("pencil"), file))


@cache
def _text(file: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), file), encoding="utf-8") as stream:
        return stream.read()


def names() -> list[str]:
    """The name of every definition, formulas included."""
    return [name.replace("_", "-") for file in _files() for name in _NAME.findall(_text(file))]


def find(name: str) -> Rule | None:
    """The definition with this name, written with hyphens or underscores.

    >>> find("region_whispers").name, find("sudoko")
    ('region-whispers', None)
    """
    return _parsed(name.replace("-", "_")) if name.replace("-", "_").isidentifier() else None


@cache
def _parsed(name: str) -> Rule | None:
    for file in _files():
        before, heading, after = _text(file).partition(f"\ndef {name}(")
        if heading:
            above, gap, decorators = (before + "\n").rpartition(_BREAK)
            text = decorators + heading[1:] + after.partition(_BREAK)[0]
            source = Source(text, file, (above + gap).count("\n") + 1)
            (rule,) = read_definitions(source, file.removesuffix(".rules"))
            assert isinstance(rule, Rule)
            return rule
    return None


def listed() -> list[Rule]:
    """The rules that a puzzle can list: those with a text, which are neither formulas nor changers."""
    return [rule for rule in map(find, names()) if rule and rule.text and not rule.is_formula and not rule.changes]


def changers() -> list[Rule]:
    return [rule for rule in map(find, names()) if rule and rule.changes]


def formulas() -> list[Rule]:
    """The formulas that are offered beside the words. Each has a claim as its example."""
    return [rule for rule in map(find, names()) if rule and rule.is_formula and rule.example and not rule.changes]


def other_names() -> dict[str, tuple[str, ...]]:
    """What else setters call each listed rule.

    >>> other_names()["cage"]
    ('killer cage', 'killer')
    """
    return {rule.name: rule.also for rule in listed()}


def declarers(shared: str) -> list[str]:
    """The names of the listed rules that declare a shared name."""
    return [rule.name for rule in listed() if shared in rule.declares]
