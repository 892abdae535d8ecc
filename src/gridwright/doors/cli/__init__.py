"""The `gridwright` command."""

from __future__ import annotations

from collections.abc import Sequence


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
