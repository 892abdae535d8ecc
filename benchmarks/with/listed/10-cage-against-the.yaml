# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QEZ8B6ReAAgGEBDAcxjIEEaqIA7MN
# The rules of "11/9: Cage Against the Machine", by Philip Newman.
rules: [sudoku, cage]
