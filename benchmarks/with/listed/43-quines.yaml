# ctc-8l2cabq2sj
# The rules of "Quines", by Manus Hand.
define: |
  def spells_total(area: Cells):
      "The cage in a coloured area spells that area's total."
      assert sum(digit[area]) == decimal(digit[[cells for cells in clued(label) if cells & area][0]])
  def label(cells: Cells):
      assert len(cells) == 2
rules: [sudoku, arrow, spells-total: cells, label: cages, odd: [red circles, yellow circles]]
