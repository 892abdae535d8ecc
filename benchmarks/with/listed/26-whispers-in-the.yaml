# ctc-e8vw82a7x0
# The rules of "Whispers In The Shadows", by Scruffamudda.
define: |
  def shaded_whispers():
      "Shaded neighbours are at least 5 apart, and each dot has a shaded cell beside it."
      assert all(abs(digit[a] - digit[b]) >= 5 for a, b in edges if a in shaded and b in shaded)
      assert all(edge & shaded for edge in clued(white_dot) + clued(black_dot))
rules: [sudoku, yin-yang, shaded-whispers, white-dot, black-dot]
