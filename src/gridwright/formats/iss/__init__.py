"""The Interactive Sudoku Solver's text and links."""
