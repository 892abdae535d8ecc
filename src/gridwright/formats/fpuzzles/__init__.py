"""f-puzzles links."""
