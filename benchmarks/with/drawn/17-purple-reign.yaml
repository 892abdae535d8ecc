# ctc-sw5a5iw9s2
# The rules of "Purple Reign", by Math Pesto.
rules: [sudoku, anti-knight, renban: lines]
