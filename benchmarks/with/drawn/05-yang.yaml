# ctc-3cm1bpm2jv
# The rules of "(+10)-Yang", by Kaktuslav.
define: |
  def value(c):
      "A shaded cell is worth 10 more than its digit."
      return digit[c] + 10 if c in shaded else digit[c]
rules: [sudoku, yin-yang, region-sum, black-dot]
