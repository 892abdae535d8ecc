# ctc-pw9xd2w523
# The rules of "Fifth Wheel", by IcyFruit.
define: |
  @draw("line", "blue")
  def fives(line: Line):
      "Any three digits in a row on a line total 5, 10, 15, 20 or 25."
      assert all(sum(three) % 5 == 0 for three in steps(digit[line], 3))
rules: [sudoku, fives]
