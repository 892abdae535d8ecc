# ctc-4i0mviwdne
# The rules of "Sum assembly required.", by Jonesy.
define: |
  def shows_its_sum(cells: Cells):
      "A cage's first cell, and the one to its right or else below, spell its total. A doubled digit is written once."
      first = digit[cells[0]]
      second = digit[((near(cells[0], RIGHT) + near(cells[0], DOWN)) & cells)[0]]
      assert sum(digit[cells]) in [10 * first + second, 11 * first]
rules: [sudoku, shows-its-sum, arrow]
