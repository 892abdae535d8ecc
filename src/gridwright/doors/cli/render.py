"""`gridwright render`: a picture of the puzzle, or of what was found out about it."""

from __future__ import annotations

import argparse

from gridwright.doors.cli import options, report, supervisor, terminal
from gridwright.publish import VIEWS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_input(parser)
    writes = "an .svg, .png or .pdf file; without it, SVG goes to standard output"
    parser.add_argument("-o", "--output", metavar="FILE", help=writes)
    options.add_overwrite(parser)
    views = parser.add_mutually_exclusive_group()
    for view, summary in VIEWS.items():
        views.add_argument(f"--{view}", dest="show", action="store_const", const=view, help=summary)
    parser.set_defaults(show="puzzle")
    parser.add_argument("--rules", action="store_true", help="print the rule text under the grid")
    parser.add_argument("--no-title", action="store_true", help="leave out the title and author")
    options.add_reporting(parser)


def run(args: argparse.Namespace) -> int:
    from gridwright.draw.svg import svg
    from gridwright.errors import PuzzleError
    from gridwright.formats.targets import write_files
    from gridwright.publish.pictures import check_picture_file, encoded, pictures

    if args.output not in (None, "-"):
        check_picture_file(args.output, args.overwrite, options.input_file(args))
    elif args.json or args.show == "steps":
        raise PuzzleError(f"With {'--json' if args.json else '--steps'}, name a file.", suggestion="Add '-o FILE.pdf'.")
    model = options.open_model(args)
    drawn = pictures(model, args.show, args.budget, rules=args.rules, heading=not args.no_title)
    if args.output in (None, "-"):
        terminal.emit(svg(drawn[0]), exact=True)
    else:
        contents = encoded(drawn, args.output)
        supervisor.begin_answer()
        files = [str(path) for path in write_files(contents, overwrite=args.overwrite)]
        if args.json:
            report.print_json({"files": files, "notes": list(drawn.notes), "complete": drawn.complete}, model)
        else:
            terminal.show(f"Wrote {files[0]}" + f" to {files[-1]}" * (len(files) > 1))
    if not args.json and (lines := [*drawn.notes, *report.footing(model)]):
        terminal.note(*lines)
    if model.document.unread:
        return report.Exit.UNREAD
    return report.Exit.DONE if drawn.complete else report.Exit.OUT_OF_TIME
