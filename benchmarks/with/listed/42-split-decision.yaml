# ctc-james-sinclair_split-decision
# The rules of "Split Decision", by James Sinclair.
rules: [sudoku, cage, arrow]
ignore: cells
