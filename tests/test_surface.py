"""The public surface is a promise: nothing in surface.txt may go, and whatever is added is written there first.

`python tests/test_surface.py` adds what is new to the file.
"""

import contextlib
import inspect
import io
import json
import tempfile
from pathlib import Path

import gridwright
from gridwright.doors.cli import main
from gridwright.doors.cli.commands import COMMANDS, parser_for
from gridwright.file.keys import KEYS
from gridwright.language import catalogue
from gridwright.language.words import reference

PINNED = Path(__file__).with_name("surface.txt")
INNER = {"Puzzle.model", "Puzzle.document"}  # for the doors; the manual says that they may change
RULES = "size: 4x4\ncode: row 1\nrules: [sudoku, region-whispers: [r1c1 r1c2]]\n"
UNIQUE = RULES + "givens: ['14.3', '231.', '4.32', '.241']"
ASKED = [
    ["solve", UNIQUE], ["solve", RULES], ["solve", "size: 4x4\nrules: [sudoko]"], ["count", UNIQUE],
    ["check", UNIQUE, "11.. .... .... ...."], ["candidates", UNIQUE], ["audit", UNIQUE], ["explain", UNIQUE],
    ["generate", RULES, "--seed", "1", "-o", "made.yaml"], ["export", UNIQUE, "--to", "sudokupad"], ["rules", "thermo"],
]  # fmt: skip


def parameters(name, function):
    """A line for each parameter, with its position unless it goes by name alone."""
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else position
        yield f"python {name} {parameter.name} {where}{' needed' * (parameter.default is parameter.empty)}"


def python_names():
    for name in gridwright.__all__:
        yield f"python {name}"
    yield from (*parameters("load", gridwright.load), *parameters("Budget", gridwright.Budget))
    for name, member in vars(gridwright.Puzzle).items():
        if not name.startswith("_") and f"Puzzle.{name}" not in INNER:
            yield from parameters(f"Puzzle.{name}", member) if callable(member) else [f"python Puzzle.{name}"]


def keys(data, path):
    for item in data if isinstance(data, list) else ():
        yield from keys(item, path)
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path} {key}"
        if key not in ("candidates", "args"):
            yield from keys(value, f"{path} {key}")


def json_keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for words in ASKED:
            with contextlib.redirect_stdout(printed := io.StringIO()):
                main([*words, "--json"])
            yield from keys(json.loads(printed.getvalue()), f"json {words[0]}")


def surface():
    found = {*python_names(), *json_keys(), *(f"key {key}" for key in KEYS)}
    for command in COMMANDS:
        found |= {f"command {command} {flag}" for one in parser_for(command)._actions for flag in one.option_strings}
    found |= {f"word {word['usage']}" for word in reference()}
    found |= {f"changer {changer.name}" for changer in catalogue.changers()}
    for rule in catalogue.listed():
        found.add(f"rule {rule.name}")
        found |= {
            f"rule {rule.name} {n} {p.name} {p.type}{' needed' * (not p.default)}"
            for n, p in enumerate(rule.parameters)
        }
    return found


def test_nothing_promised_is_gone_and_nothing_is_promised_by_accident():
    pinned, found = set(PINNED.read_text(encoding="utf-8").splitlines()), surface()
    assert not pinned - found, "these were promised"
    assert not found - pinned, "if these are meant to be public, run: python tests/test_surface.py"


if __name__ == "__main__":
    earlier = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else []
    PINNED.write_text("".join(f"{line}\n" for line in sorted({*earlier, *surface()})), encoding="utf-8")
