# ctc-gomrgn0npb
# The rules of "Doubling Loop", by yttrio.
define: |
  def value(c):
      "A digit on the loop counts twice."
      return 2 * digit[c] if c in loop else digit[c]
rules: [sudoku, loop-never-touches, arrow]
answer: digits
