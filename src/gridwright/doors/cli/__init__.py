"""The `gridwright` command: its table of commands, of which only the chosen one is imported."""

from __future__ import annotations

from collections.abc import Sequence

# Each is a module of this package, with `add_arguments(parser)` and `run(args) -> int`.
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


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, by default that of this process, and return its exit status.

    >>> main(["--version"])  # doctest: +ELLIPSIS
    gridwright ...
    0
    """
    try:
        from gridwright.doors.cli.running import run, run_process

        return int(run_process() if argv is None else run(list(argv)))
    except KeyboardInterrupt:
        return 130
