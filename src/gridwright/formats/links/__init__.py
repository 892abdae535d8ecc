"""What the readers of f-puzzles, SudokuMaker and SudokuPad links share: envelopes, drawings and rule text."""
