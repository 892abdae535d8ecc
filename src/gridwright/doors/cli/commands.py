"""The table of commands, and the parser of each. Only the command that is run is imported."""

from __future__ import annotations

import argparse
from typing import NoReturn, Protocol

from gridwright.doors.cli import terminal
from gridwright.errors import PuzzleError, did_you_mean

COMMANDS = {
    "solve": "solve a puzzle, and prove that it has one solution",
    "count": "count the solutions",
    "check": "check a filled or half-filled grid",
    "candidates": "show every value that some solution has",
    "audit": "find spare clues, or the clues that clash",
    "explain": "give the solve path and a difficulty",
    "new": "write a starter file for a ruleset",
    "generate": "make a new unique puzzle under the same rules",
    "render": "draw a picture: SVG, PNG or PDF",
    "export": "print a playable link, a puzzle file or a post",
    "rules": "list the built-in rules, or show one",
    "batch": "solve a file of many puzzles, on all cores",
    "serve": "open the editor and player in a browser",
    "completion": "print the tab completion script for a shell",
}


class Command(Protocol):
    """A command's module."""

    def add_arguments(self, parser: argparse.ArgumentParser) -> None: ...

    def run(self, args: argparse.Namespace) -> int: ...


def _module(name: str) -> Command:
    match name:
        case "solve":
            from gridwright.doors.cli import solve

            return solve
        case "count":
            from gridwright.doors.cli import count

            return count
        case "check":
            from gridwright.doors.cli import check

            return check
        case "candidates":
            from gridwright.doors.cli import candidates

            return candidates
        case "audit":
            from gridwright.doors.cli import audit

            return audit
        case "explain":
            from gridwright.doors.cli import explain

            return explain
        case "new":
            from gridwright.doors.cli import new

            return new
        case "generate":
            from gridwright.doors.cli import generate

            return generate
        case "render":
            from gridwright.doors.cli import render

            return render
        case "export":
            from gridwright.doors.cli import export

            return export
        case "rules":
            from gridwright.doors.cli import rules

            return rules
        case "batch":
            from gridwright.doors.cli import batch

            return batch
        case "serve":
            from gridwright.doors.cli import serve

            return serve
        case "completion":
            from gridwright.doors.cli import completion

            return completion
    raise LookupError(name)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        typed = next((word for word in message.split() if word.startswith("--")), None)
        flags = (flag for action in self._actions for flag in action.option_strings)
        near = did_you_mean(typed, flags) if typed and message.startswith("unrecognized") else None
        cause = f"{message[0].upper()}{message[1:300].rstrip('.')}."
        raise PuzzleError(cause, suggestion=near or f"See '{self.prog} --help'.")


def parser_for(name: str) -> argparse.ArgumentParser:
    """The parser of one command's arguments. What it parses has the command's `run`."""
    summary = COMMANDS[name]
    parser = _Parser(
        f"gridwright {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        # A stated width spares argparse the import of shutil, which is slow.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=terminal.width(), max_help_position=26),
        allow_abbrev=False,
    )
    command = _module(name)
    command.add_arguments(parser)
    parser.set_defaults(run=command.run, whole_parser=_whole_parser)
    return parser


def _whole_parser() -> argparse.ArgumentParser:
    """All the commands under one parser, as tab completion needs them."""
    whole = argparse.ArgumentParser("gridwright")
    whole.add_argument("-V", "--version", action="store_true", help="give the version")
    commands = whole.add_subparsers()
    for name, summary in COMMANDS.items():
        _module(name).add_arguments(commands.add_parser(name, help=summary))
    return whole
