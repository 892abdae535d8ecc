"""`gridwright new`: write a commented starter file for a ruleset."""

from __future__ import annotations

import argparse
import os

from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.report import Exit
from gridwright.errors import PuzzleError
from gridwright.file.storage import write_atomically
from gridwright.questions.generate import starters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ruleset", metavar="RULESET", nargs="?", help="leave it out to list them")
    parser.add_argument("-o", "--output", metavar="FILE", help="by default RULESET.yaml; - for standard output")
    options.add_overwrite(parser, "--force")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    if args.ruleset is None:
        summaries = {name: starters.summary(name) for name in starters.names()}
        if args.json:
            report.print_json({"rulesets": summaries})
        else:
            width = max(map(len, summaries)) + 2
            terminal.show(*(terminal.paint(name.ljust(width), "bold") + text for name, text in summaries.items()))
        return Exit.DONE
    name = starters.find(args.ruleset)
    text, file = starters.starter(name), args.output or f"{name}.yaml"
    if file != "-":
        if os.path.isfile(file) and not args.overwrite:
            raise PuzzleError(f"{file} already exists.", suggestion="Name another file with -o, or add --overwrite.")
        write_atomically(file, text)
    if args.json:
        report.print_json(
            {"ruleset": name, "file": None, "text": text} if file == "-" else {"ruleset": name, "file": file}
        )
    elif file == "-":
        terminal.emit(text, exact=True)
    else:
        terminal.show(
            f"Wrote {file}, a small puzzle to edit. Then try:",
            f"  gridwright solve {file}",
            f"  gridwright generate {file} --seed 1 -o mine.yaml",
        )
    return Exit.DONE
