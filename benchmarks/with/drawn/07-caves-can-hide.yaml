# ctc-f75ku3v4p7
# The rules of "Caves can hide secrets", by cornishjohn.
define: |
  def counted_walls():
      "The shaded cells are connected. Each unshaded area reaches the edge, and holds 1 up to its size."
      assert connected(shaded)
      for wall in areas(unshaded):
          assert wall & border and len(wall) <= 9 and distinct(digit[wall])
          assert all(d <= len(wall) for d in digit[wall])
rules: [sudoku, shading, counted-walls, arrow, unshaded-cell: also circles]
