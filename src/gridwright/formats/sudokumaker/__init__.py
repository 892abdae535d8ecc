"""SudokuMaker links."""
