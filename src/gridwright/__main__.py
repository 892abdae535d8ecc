"""`python -m gridwright` is the `gridwright` command."""

from gridwright.doors.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
