# ctc-3peflzyncd
# The rules of "The Answer to the Ultimate Question (or The Second Best-Kept Secret)", by ViKingPrime.
holes: r10c1 r10c2 r10c3 r10c4 r10c5 r10c6 r10c7 r10c8 r10c9
define: |
  def value(c):
      "A shaded cell is worth the digit opposite it."
      return digit[mirrored(c, r5c5)] if c in shaded else digit[c]
  def copycats():
      one_modifier_each()
rules: [sudoku, copycats, arrow, white-dot, black-dot, renban, whisper, cage]
answer: digits
ignore: [cages, black borders, drawings]
