# ctc-fpuzN4IgzglgXgpiBcBOANCALhNAbO8QAUBDCAJwAIBVABzIGUBXAEwHsBre
# The rules of "Pair Up Sudoku", by Bill Murphy.
define: |
  def makes_ten(c: Cell, way: Direction):
      "An arrow's digit says how far along it lies the digit that makes 10 with it."
      assert digit[ray(c, way)][digit[c] - 1] == 10 - digit[c]
rules: [sudoku, makes-ten]
