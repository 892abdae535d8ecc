# ctc-n39davprm6
# The rules of "Inverted Killer", by NurglesGift.
define: |
  def top_negated(cells: Cells, total: int):
      "A cage has no repeats, and its largest digit is taken away where the others are added."
      assert distinct(digit[cells]) and sum(digit[cells]) - 2 * max(digit[cells]) == total
rules: [sudoku, top-negated]
