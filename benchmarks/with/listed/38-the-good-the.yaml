# ctc-4ljh14tybv
# The rules of "The Good, the Bad and the Ugly", by UnnamedSorcerer.
define: |
  def four_in_one(slant: Outside, view: Outside):
      "The X-sum, sandwich, skyscraper and little killer clues here would all be the same."
      n = sum(digit[slant])
      assert x_sum(view, n) and sandwich(view, n) and skyscraper(view, n)
rules: [sudoku, white-dot, black-dot, four-in-one: slanted text "?"]
ignore: stored solution  # it also fills the margin
