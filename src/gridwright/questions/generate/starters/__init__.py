"""Commented puzzle files to start from, which lie beside this one."""

from __future__ import annotations

import re
from importlib.resources import files

from gridwright.errors import PuzzleError, did_you_mean


def names() -> list[str]:
    """The rulesets that have a starter."""
    return sorted(file.name.removesuffix(".yaml") for file in files(__name__).iterdir() if file.name.endswith(".yaml"))


def starter(name: str) -> str:
    """The text of a ruleset's starter file."""
    return files(__name__).joinpath(f"{find(name)}.yaml").read_text(encoding="utf-8")


def summary(name: str) -> str:
    """The first line of the starter's comments."""
    return starter(name).partition("\n")[0].removeprefix("# ")


def find(typed: str) -> str:
    """The starter that is meant: by its name, however spelt, by its ruleset's full title, or by a word of its own.

    >>> find("Gotta Catch 'Em All!"), find("whispers"), find("Trichroma Paintomino")
    ('gotta-catch-em-all', 'region-whispers', 'trichroma')
    """
    wanted = "-".join(re.findall(r"[a-z0-9]+", typed.lower().removesuffix(".yaml")))
    known = names()
    found = [name for name in known if f"{wanted}-".startswith(f"{name}-")]
    found = found or [name for name in known if f"-{wanted}-" in f"-{name}-"]
    if len(found) != 1:
        advice = did_you_mean(wanted, known) or f"There are starters for {', '.join(known)}."
        raise PuzzleError(f"There is no starter for '{typed[:40]}'.", suggestion=advice)
    return found[0]
