"""A workbench for people who invent grid puzzles."""
