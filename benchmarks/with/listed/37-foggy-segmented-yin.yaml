# ctc-zm4m78m9xh
# The rules of "Foggy Segmented Yin Yang Snake", by apetersen.
define: |
  def equal_segments():
      "The shaded cells are a snake, whose visits to boxes all have one sum. Each dot has the snake on one side."
      assert all(len(near(c) & shaded) <= 2 for c in shaded) and any(len(near(c) & shaded) == 1 for c in shaded)
      total = unknown(range(1, 46))
      assert all(sum(digit[visit]) == total for box in boxes for visit in areas(box & shaded))
      assert all(len(edge & shaded) == 1 for edge in clued(white_dot))
rules: [sudoku, yin-yang, white-dot, equal-segments]
