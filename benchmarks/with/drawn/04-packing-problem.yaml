# ctc-3esmd3dr55
# The rules of "Packing Problem", by clover!.
define: |
  def holds_its_sum(cells: Cells):
      "One digit in a cage is the sum of the others."
      assert any(digit[c] == sum(digit[cells - [c]]) for c in cells)
rules: [sudoku, holds-its-sum]
