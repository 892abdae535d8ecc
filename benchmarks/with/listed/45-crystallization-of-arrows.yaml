# ctc-f29kk6v182
# The rules of "Crystallization of Arrows", by Will Power.
define: |
  def bulb(cells: Cells):
      assert cells
  def under(c):
      return decimal(digit[([cells for cells in clued(bulb) if c in cells] + [[c]])[0]])
  def crystal(c: Cell):
      "A pink pill is the sum of the two pills or circles under it."
      if near(c, RIGHT) & clued(crystal):
          assert under(c) == under(ray(c, DOWN)[0]) + under(ray(c, DOWN_RIGHT)[0])
rules: [sudoku, arrow, white-dot, black-dot, bulb: also pills, crystal: red cells]
ignore: white circles
