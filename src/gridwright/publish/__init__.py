"""What a setter publishes: pictures and exports, each made from the proof."""

# What a picture can show. The table is here so that the command's help need not load the drawing code.
VIEWS = {
    "puzzle": "the puzzle with all its clues (the default)",
    "fog": "the puzzle as a solver first sees it, in its fog",
    "solution": "its solution; of several, two, with the cells where they differ",
    "candidates": "every value that some solution has",
    "conflict": "the clues that clash, in a puzzle with no solution",
    "steps": "the solve path: a page of a PDF, or a numbered file, for each step",
}
