"""Where the tests find the rest of the repository."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PUZZLES = ROOT / "tests" / "puzzles"  # for tests that name a puzzle's clues, so that the examples are free to change
