# ctc-6zpysyrai2
# The rules of "Ambiguous Arrows Sudoku", by Jay Dyer.
define: |
  def hidden_arrow(line: Line):
      "One digit on a line is the sum of the others."
      assert any(digit[c] == sum(digit[line - [c]]) for c in line)
rules: [sudoku, hidden-arrow]
