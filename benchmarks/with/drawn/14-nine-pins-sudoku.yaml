# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QDkIA7GAAgAVixSBlAVwBMB7AazpF
# The rules of "Nine Pins Sudoku", by Bill Murphy.
define: |
  def three_in_a_row():
      "Every digit stands three times running on some diagonal."
      trios = [[c] + ray(c, move)[:2] for c in grid for move in [DOWN_LEFT, DOWN_RIGHT]]
      assert all(any(digit[trio] == [d, d, d] for trio in trios) for d in digits)
rules: [sudoku, three-in-a-row]
