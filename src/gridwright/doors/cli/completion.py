"""`gridwright completion`: a shell's tab completion, made from the commands' own parsers."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from gridwright.doors.cli import terminal
from gridwright.doors.cli.report import Exit

_FILES = ("input", "file", "attempt", "output", "example", "next")  # the arguments that may name one


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"])


def run(args: argparse.Namespace) -> int:
    import shtab

    from gridwright.formats.genres import GENRES
    from gridwright.language import catalogue

    known = {"genre": list(GENRES), "rule_name": [rule.name for rule in catalogue.listed()]}
    whole = args.whole_parser()
    for argument in _arguments(whole):
        if argument.dest in known:
            argument.choices = known[argument.dest]
        elif argument.dest in _FILES:
            vars(argument)["complete"] = shtab.FILE
    terminal.emit(shtab.complete(whole, args.shell) + "\n")
    return Exit.DONE


def _arguments(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    for action in parser._actions:
        yield action
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _arguments(command)
