# ctc-n92swt0tdm
# The rules of "X's and Y's", by The Barg.
define: |
  def one_colour_x_sum(view: Outside, total: int):
      "The clue is an X-sum of the shaded cells alone, or of the unshaded cells alone."
      assert any(sum(xs[: xs[0]]) == total and len(xs) >= xs[0] for xs in [digit[view & shaded], digit[view & unshaded]])
rules: [sudoku, yin-yang, one-colour-x-sum]
answer: digits
