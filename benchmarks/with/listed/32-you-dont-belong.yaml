# ctc-sudoku_MQ6G6HmMbb
# The rules of "You Don't Belong", by Tambooch.
define: |
  def counts_like(c: Cell):
      "A marked digit counts the digits of its parity in the 3x3 round it. All are marked, and every digit is."
      assert sum(d % 2 == digit[c] % 2 for d in digit[[c] + near(c, KING)]) == digit[c]
  def all_marked():
      assert all(d in digit[clued(counts_like)] for d in digits)
rules:
  - {counts-like: [circles, squares], all-given: true}
  - sudoku
  - all-marked
  - odd: also circles
  - even: also squares
