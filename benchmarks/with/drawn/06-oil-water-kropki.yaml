# ctc-blobz_oil-water-kropki
# The rules of "Oil, Water, Kropki", by Blobz.
define: |
  def settled(cells: Cells, total: int = blank):
      "In a killer cage each row has one parity, and no even digit lies below an odd one."
      cage(cells, total)
      for a, b in pairs(cells):
          assert digit[a] % 2 == digit[b] % 2 or (row(a) < row(b) and digit[a] % 2 == 0)
rules: [sudoku, settled, black-dot]
