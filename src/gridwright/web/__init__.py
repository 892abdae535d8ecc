"""The workbench: a local server, and the page that sets and plays puzzles through it."""
