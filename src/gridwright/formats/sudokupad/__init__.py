"""SudokuPad links."""
