"""`gridwright export`: a playable link, a puzzle file that stands alone, or a post."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from gridwright.doors.cli import options, report, supervisor, terminal
from gridwright.doors.cli.terminal import paint
from gridwright.publish.formats import FORMATS

if TYPE_CHECKING:
    from gridwright.publish.exporting import Exported, NotProved
    from gridwright.puzzle.model import Model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser, trials=False)
    formats = "; ".join(f"{name}: {found.summary}" for name, found in FORMATS.items())
    parser.add_argument("--to", required=True, choices=FORMATS, type=str.lower, metavar="FORMAT", help=formats)
    parser.add_argument("-o", "--output", metavar="PATH", help="write to this file; for lmd, to this folder")
    options.add_overwrite(parser)
    parser.add_argument("--no-solution", action="store_true", help="leave the solution and its code out of links")
    parser.add_argument("--force", action="store_true", help="export a puzzle that is not proved unique")
    example = parser.add_mutually_exclusive_group()
    example.add_argument("--example", metavar="FILE", help="for lmd: your own worked example, not a generated one")
    example.add_argument("--no-example", action="store_true", help="for lmd: no worked example")
    parser.add_argument("--with-notes", action="store_true", help="for lmd: open the post with the file's notes")
    parser.add_argument("--walkthrough", action="store_true", help="for lmd: end with the solve path, as a spoiler")
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    from gridwright.doors.api import load
    from gridwright.publish.exporting import NotProved, check_export_target, export

    puzzle = options.open_puzzle(args)
    if args.output == "-":
        args.output = None
    if args.output:
        inputs = [options.input_file(args), args.example]
        check_export_target(args.output, args.to, puzzle.document, args.overwrite, inputs)
    model = options.open_model(args, puzzle)
    example = load(args.example).model(args.budget) if args.example else not args.no_example
    try:
        exported = export(
            model,
            args.to,
            args.budget,
            solution=not args.no_solution,
            force=args.force,
            example=example,
            with_notes=args.with_notes,
            walkthrough=args.walkthrough,
        )
    except NotProved as refusal:
        return _refuse(refusal, model, args.json)
    _deliver(exported, model, args)
    return report.Exit.UNREAD if model.document.unread else report.Exit.DONE


def _refuse(refusal: NotProved, model: Model, as_json: bool) -> int:
    if as_json:
        report.print_json({"status": refusal.status, "message": str(refusal)}, model)
    else:
        terminal.note(*terminal.wrap(str(refusal)), *report.footing(model))
    return report.Exit.UNREAD if refusal.unread else report.exit_status(refusal.status)


def _deliver(exported: Exported, model: Model, args: argparse.Namespace) -> None:
    supervisor.begin_answer()
    files = [str(path) for path in exported.save(args.output, overwrite=args.overwrite)] if args.output else []
    if args.json:
        report.print_json({**exported.as_json(), "files": files}, model)
        return
    if files:
        terminal.show(*(f"Wrote {file}" for file in files))
    else:
        terminal.emit(exported.text + "\n", exact=True)
    notes = [*exported.notes, *["Add '-o FOLDER' to get the post's pictures."] * bool(exported.files and not files)]
    label = paint("note:", "bold", "blue") + " "
    if lines := [*(line for note in notes for line in terminal.wrap(note, label)), *report.footing(model)]:
        terminal.note(*lines)
