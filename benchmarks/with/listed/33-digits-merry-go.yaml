# ctc-sudoku_L7rG2F6JLM
# The rules of "Digits Merry-Go-Round", by Andreas Lubbe.
rules: [latin, distinct-regions, cage]
