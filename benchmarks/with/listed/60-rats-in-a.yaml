# ctc-wbjj6zns2r
# The rules of "Rats in a Maze #001", by Dittman Rat.
define: |
  def open_ways(c):
      return [other for other in near(c) if abs(digit[c] - digit[other]) == 1]
  def rats():
      "Each 3 can reach a corner by steps between consecutive digits."
      assert all(part & [r1c1, r1c9, r9c1, r9c9] for part in areas(grid, open_ways) if 3 in digit[part])
  def strict(line: Line):
      assert all(b == a + 1 for a, b in steps(digit[line]))
rules: [sudoku, rats, strict: thermos]
