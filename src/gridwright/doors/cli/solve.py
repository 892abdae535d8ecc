"""`gridwright solve`: the verdict, with the solution or with two that differ."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from gridwright.doors.cli import options, report, terminal
from gridwright.doors.cli.terminal import paint

if TYPE_CHECKING:
    from gridwright.puzzle.model import Model
    from gridwright.questions.solve import Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    puzzle = options.open_puzzle(args)
    model = options.open_model(args, puzzle)
    verdict = puzzle.solve(time_limit=args.budget)
    if args.json:
        report.print_json(verdict.as_json(), model)
    else:
        terminal.show(*report.heading(model), *_lines(model, verdict), *report.footing(model, verdict.unread))
    return report.Exit.UNREAD if verdict.unread else report.exit_status(verdict.status)


def _lines(model: Model, verdict: Verdict) -> list[str]:
    from gridwright.doors.cli import board

    status = str(verdict.partial or verdict.status)
    if verdict.solution and verdict.other:
        from gridwright.publish.results import differences

        cells = differences(model, verdict.solution, verdict.other)
        lines = board.side_by_side(*(board.draw(model, s, marked=cells) for s in (verdict.solution, verdict.other)))
        parts = " and ".join(f"'{name}'" for name in verdict.differs)
        where = f": {report.plural(len(cells), 'cell')}, shown in [brackets]" if cells else ""
        words = f"more than one solution. These two differ in {parts}{where}."
    else:
        lines = [*board.draw(model, verdict.solution), *_hidden(verdict)] if verdict.solution else []
        found = "before it was known whether this solution is the only one" if lines else "before a solution was found"
        words = {
            "unique": "exactly one solution.",
            "multiple": "more than one solution.",
            "none": "no solution at all. 'gridwright audit' finds the clues that clash.",
            "unknown": f"stopped {found}.",
        }[status]
    lines += board.notes(model) if verdict.solution else []
    spare = [
        name
        for name in verdict.solution or ()
        if name not in (*model.answer, *model.renamed, "digits", "regions", "sizes")
    ]
    if spare:
        lines += terminal.wrap(f"Shown, but not part of the answer, so other choices may fit: {', '.join(spare)}.")
    if verdict.unread and status != "unknown":
        status, words = "unknown", f"the part that was read has {words}"
    ink = {"unique": "green", "unknown": "yellow"}.get(status, "red")
    lines += terminal.wrap(words, paint(f"{status.capitalize()}:", "bold", ink) + " ")
    if verdict.code and status == "unique":
        lines.append(f"Solution code ({model.document.code}): {paint(verdict.code, 'bold')}")
    return lines


def _hidden(verdict: Verdict) -> list[str]:
    """The hidden values, a line for each name, each placed by the first of its cells. A path has a line of its own."""
    by_name: dict[str, list[str]] = {}
    paths = []
    for hidden in verdict.hidden:
        remark = {True: "", False: " (not determined)", None: " (perhaps not determined)"}[hidden.determined]
        if hidden.is_path:
            paths += terminal.wrap(hidden.value + remark, f"{hidden.name}: ")
            continue
        where = f" at {min(hidden.cells)}" if hidden.cells else ""
        by_name.setdefault(hidden.name, []).append(f"{hidden.value}{where}{remark}".replace(" ", "\0"))
    wrapped = (line for name, values in by_name.items() for line in terminal.wrap(", ".join(values), f"{name}: "))
    return [line.replace("\0", " ") for line in wrapped] + paths
