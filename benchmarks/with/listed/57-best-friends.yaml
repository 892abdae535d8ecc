# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QCkBDAOwFdCAnATwAIBmZGgJgAYm7
# The rules of "January 3, 2023: Best Friends", by clover!.
define: |
  def side_by_side(view: Outside, pair: list[int]):
      "The two digits outside are neighbours in that line."
      assert any(a in pair and b in pair for a, b in steps(digit[view]))
rules: [sudoku, side-by-side]
