# ctc-lxla37je17
# The rules of "Teutoburger Wald", by Alchemist.
define: |
  def sees_own_shade(c: Cell):
      "A circle or square counts the cells of its own shade in sight, itself too."
      assert digit[c] == (len(sight(c, shaded)) if c in shaded else len(sight(c, unshaded)))
rules: [sudoku, yin-yang, whisper, renban, sees-own-shade: [circles, squares]]
answer: digits
