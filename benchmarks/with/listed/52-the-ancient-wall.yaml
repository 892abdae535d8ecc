# ctc-sudoku_62HMGR8RNN
# The rules of "The Ancient Wall Example Puzzle", by Phistomefel.
define: |
  def counts_others(c: Cell):
      "A circle counts the cells of the other set in its row and column."
      assert digit[c] == sum((other in shaded) != (c in shaded) for other in rows[c] + columns[c])
rules: [sudoku, shading, connected-cells: shaded, connected-cells: unshaded, counts-others]
answer: digits
