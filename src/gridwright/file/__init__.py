"""The puzzle file: read, written and rewritten."""
