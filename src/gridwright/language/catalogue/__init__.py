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
def _index() -> dict[str, tuple[str, Source]]:
    folder = os.path.dirname(__file__)
    found = {}
    for file in sorted(os.listdir(folder)):
        if file.endswith(".rules"):
            with open(os.path.join(folder, file), encoding="utf-8") as stream:
                line = 1
                for text in stream.read().split(_BREAK):
                    for name in _NAME.findall(text):
                        found[name.replace("_", "-")] = file.removesuffix(".rules"), Source(text, file, line)
                    line += text.count("\n") + len(_BREAK)
    return found


def names() -> list[str]:
    """The name of every definition, formulas included."""
    return list(_index())


def find(name: str) -> Rule | None:
    """The definition with this name, written with hyphens or underscores.

    >>> find("region_whispers").name, find("sudoko")
    ('region-whispers', None)
    """
    name = name.replace("_", "-")
    return _parsed(name) if name in _index() else None


@cache
def _parsed(name: str) -> Rule:
    family, source = _index()[name]
    return next(rule for rule in read_definitions(source, family) if isinstance(rule, Rule) and rule.name == name)


def listed() -> list[Rule]:
    """The rules that a puzzle can list: those with a text, which are not formulas."""
    return [rule for rule in map(_parsed, _index()) if rule.text and not rule.is_formula]


def other_names() -> dict[str, tuple[str, ...]]:
    """What else setters call each listed rule.

    >>> other_names()["cage"]
    ('killer cage', 'killer')
    """
    return {rule.name: rule.also for rule in listed()}


def declarers(shared: str) -> list[str]:
    """The names of the listed rules that declare a shared name."""
    return [rule.name for rule in listed() if shared in rule.declares]
