# ctc-u2pnuvnrcy
# The rules of "Low clouds in a German city", by Mennoo_.
define: |
  def above_clouds(view: Outside, n: int):
      "A clue counts the skyscrapers in sight that are taller than 5."
      assert sum(digit[c] > max([5] + digit[view[:i]]) for i, c in enumerate(view)) == n
rules: [sudoku, whisper, above-clouds: numbers]
