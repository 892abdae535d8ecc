# ctc-cjjw4ss931
# The rules of "Pause the video.... Congrats", by apiyo.
define: |
  def code(letters: list[tuple[Cell, str]]):
      "Two lettered cells hold the same digit just when they show the same letter."
      assert all((x == y) == (digit[a] == digit[b]) for (a, x), (b, y) in pairs(letters))
      for corner in clued(gap):
          assert all(digit[c] != abs(digit[corner[0]] - digit[corner[3]]) for c, _ in letters)
  def gap(corner: Corner, letter: str):
      "A letter on a corner stands for the difference across it, down the diagonal."
      assert digit[corner[0]] != digit[corner[3]]
rules: [sudoku, anti-knight, thermo, renban, double-arrow: red lines, code: text, gap: text]
