"""The part of `gridwright rules NAME` that shows fillings which keep the rule, and near misses."""

from __future__ import annotations

import argparse
import textwrap

from gridwright.budget import OutOfTime
from gridwright.doors.cli import board, options, terminal
from gridwright.errors import PuzzleError
from gridwright.file import parse
from gridwright.formats.targets import write_files
from gridwright.language.rule import Rule
from gridwright.publish.pictures import check_picture_file, encoded
from gridwright.publish.results import sample_scene
from gridwright.puzzle.document import Document
from gridwright.questions.lone_clue import lone_clue, small_example
from gridwright.questions.near_misses import Sample, Samples, samples

_SECONDS = 5  # unless there is a time limit
_PLAIN_GRID = "size: 6x6\nrules: [sudoku]"


def sampled(rule: Rule, document: Document | None, args: argparse.Namespace) -> tuple[list[object], list[str]]:
    """The samples as JSON and as lines. With `--output` they are drawn in files instead."""
    if args.output:
        check_picture_file(args.output, args.overwrite, options.input_file(args) if document else None)
    try:
        found = _samples(rule, document, args)
    except (PuzzleError, OutOfTime):
        if document or args.output:
            raise
        return [], []  # such as for a formula, or a rule that only others call
    data: list[object] = [sample.as_json() for sample in found.found]
    remark = terminal.wrap(found.remark) if found.remark else []
    if args.output and found.found:
        scenes = [sample_scene(found.model, sample) for sample in found.found]
        files = write_files(encoded(scenes, args.output), overwrite=args.overwrite)
        return data, [f"Wrote {', '.join(map(str, files))}", *remark]
    lines = [terminal.paint("Fillings", "bold")]
    for one, other in zip(found.found[::2], [*found.found[1::2], None], strict=False):
        lines += board.side_by_side(_drawn(found, one), _drawn(found, other)) if other else _drawn(found, one)
    return data, [*lines, *remark]


def _samples(rule: Rule, document: Document | None, args: argparse.Namespace) -> Samples:
    budget = args.budget if args.time_limit else args.budget.part(_SECONDS)
    document = document or parse.read(small_example(rule) or _PLAIN_GRID)
    changed = (entry.rule for entry in document.rules if rule.changes and entry.rule.startswith(f"{rule.name}-"))
    return samples(*lone_clue(document, next(changed, rule.name), budget), budget)


def _drawn(found: Samples, sample: Sample) -> list[str]:
    grid = board.draw(found.model, sample.solution, marked=sample.cells)
    caption = textwrap.wrap(sample.caption, max(30, *map(terminal.length, grid)))
    return [f"  {line}" for line in (*grid, *(terminal.paint(x, "red" if sample.broken else "green") for x in caption))]
