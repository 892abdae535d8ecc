# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkBDAOwAIBGAZmVICYAGW2_2BUga
# The rules of "Jan 13, 2022: Killer Sudoku", by Sam Cappleman-Lynes.
rules: [sudoku, cage]
