"""`gridwright audit`: spare clues, a clash, or what would settle a puzzle with several solutions."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import takewhile

from gridwright.budget import Budget
from gridwright.doors.batch.pool import cores, run_jobs
from gridwright.doors.cli import board, options, report, terminal
from gridwright.doors.cli.report import Exit, plural
from gridwright.doors.cli.terminal import paint
from gridwright.language.clue import Clue
from gridwright.puzzle.model import Model
from gridwright.questions.audit import Audit, audits
from gridwright.questions.others import Inquiry, Verdict
from gridwright.questions.phrases import listed, trial_entry
from gridwright.questions.removal import MarkedCell, Member
from gridwright.questions.result import Status

_MOST_ENTRIES = 24
_QUIET_SECONDS = 5  # after which findings are told as they come


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    options.add_workers(parser, cluster=False)
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    model = options.open_model(args)
    workers = args.workers or cores()
    told: set[str] = set()
    for found in audits(model, args.budget, partial(_on_workers, workers, args.budget) if workers > 1 else None):
        if not args.json and not found.complete and args.budget.elapsed > _QUIET_SECONDS:
            news = [line for line in _so_far(found) if line not in told]
            terminal.note(*news)
            told.update(news)
    if args.json:
        report.print_json(found.as_json(), model)
    else:
        lines = _REPORTS[found.found](model, found)
        terminal.show(*report.heading(model), *lines, *report.footing(model, found.unread))
    if found.unread:
        return Exit.UNREAD
    return report.exit_status(found.status) if found.complete else Exit.OUT_OF_TIME


def _so_far(found: Audit) -> Iterator[str]:
    yield from (f"Found so far: {_name(clue)} could go." for clue in found.redundant)
    if found.conflict:
        needed = (clue for clue in found.conflict if clue not in found.undecided)
        yield f"Found so far: a clash among {plural(len(found.conflict), 'clue')}."
        yield from (f"Found so far: the clash needs {_name(clue)}." for clue in needed)


def _on_workers(
    workers: int, budget: Budget, judge: Callable[[Inquiry], Verdict | None], inquiries: Iterable[Inquiry]
) -> Generator[tuple[Inquiry, Verdict | None], None, None]:
    """It stops at a failure, which the audit then meets for itself."""
    with closing(run_jobs(judge, inquiries, workers=workers, budget=budget)) as outcomes:
        for outcome in takewhile(lambda outcome: not outcome.failure, outcomes):
            yield outcome.job, outcome.value


def _verdict(found: Audit, words: str) -> list[str]:
    ink = {Status.UNIQUE: "green", Status.UNKNOWN: "yellow"}.get(found.status, "red")
    words = f"the part that was read has {words}" if found.unread and found.found is not Status.UNKNOWN else words
    return terminal.wrap(words, paint(f"{found.status.capitalize()}:", "bold", ink) + " ")


def _name(clue: Clue) -> str:
    if clue.rule == "givens":
        return f"the given {clue.arguments['digit']} in {clue.cells[0]}"
    if isinstance(clue, MarkedCell):
        return f"{clue.cells[0]} among the marks '{clue.rule}'"
    if isinstance(clue, Member):
        label = "".join(f"{value} in " for value in clue.arguments.values())
        return f"{label or 'one of '}{report.clue_words(clue)}"
    return f"all-given on {report.clue_words(clue)}" if clue.absent else report.clue_words(clue)


def _clues(heading: str, clues: Sequence[Clue]) -> list[str]:
    return [*terminal.wrap(heading), *report.first_of([f"  - {_name(clue)}" for clue in clues])] if clues else []


def _unique(model: Model, found: Audit) -> list[str]:
    spare = found.redundant
    lines = board.draw(model, found.solution, tinted={cell for clue in spare for cell in clue.cells})
    lines += _verdict(found, "exactly one solution.")
    if not spare and not found.undecided:
        lines.append("Every clue and rule is needed.")
    lines += _clues("This could go:" if len(spare) == 1 else "Each of these could go, if it goes alone:", spare)
    if len(spare) > 1 and found.together:
        lines.append("They could also all go at once.")
    elif len(spare) > 1:
        lines.append("They cannot all go at once." if found.together is False else "Perhaps not all could go at once.")
        if len(found.removable) > 1:
            lines += _clues(f"These {len(found.removable)} could go together:", found.removable)
    if found.spare_rules:
        lines += terminal.wrap(f"Rules whose clues could all go: {listed(found.spare_rules)}.")
    return lines + _clues("Stopped before these were judged:", found.undecided)


def _none(model: Model, found: Audit) -> list[str]:
    minimal = "Without any one of them, the rest have a solution" if found.complete else "Some may not be needed"
    lines = [*board.draw(model, marked=found.cells), *_verdict(found, "no solution.")]
    heading = "This cannot hold:" if len(found.conflict) == 1 else f"These clash. {minimal}:"
    named = [
        "\n".join([f"  - {_name(clue)}", *(f"      {words}" for words in found.claims.get(clue, ()))])
        for clue in found.conflict
    ]
    return [*lines, *terminal.wrap(heading), *report.first_of(named)] if named else lines


def _multiple(model: Model, found: Audit) -> list[str]:
    where = f"{'' if found.complete else 'at least '}{plural(len(found.differing), 'cell')}, shown in [brackets]"
    lines = board.draw(model, found.solution, marked=found.differing)
    lines += _verdict(
        found, f"more than one solution. They differ in {where if found.differing else 'a hidden value'}."
    )
    if found.settling:
        entries = listed(map(trial_entry, found.settling), "or", _MOST_ENTRIES)
        return lines + terminal.wrap(
            f"Any one of these entries would leave exactly one (add it with --try): {entries}."
        )
    if found.complete:
        return [*lines, "No single entry would leave exactly one."]
    return [*lines, "Stopped before it was known whether a single entry would settle it."]


def _unknown(model: Model, found: Audit) -> list[str]:
    return _verdict(found, "stopped before it was known how many solutions there are.")


_REPORTS = {Status.UNIQUE: _unique, Status.NONE: _none, Status.MULTIPLE: _multiple, Status.UNKNOWN: _unknown}
