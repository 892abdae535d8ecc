# ctc-sudoku_7D4Bdb3NJg
# The rules of "Mods", by Marty Sears & ThePedallingPianist.
rules: [sudoku, same-difference: yellow lines, counting-circles]
