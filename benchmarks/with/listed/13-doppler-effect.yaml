# ctc-F9fHgrQqQF
# The rules of "Doppler Effect", by Knickolas.
define: |
  def value(c):
      "Shaded cells are worth one more than their digit, and the others one less."
      return digit[c] + 1 if c in shaded else digit[c] - 1
  def galaxies(centre: Cell):
      "Both shades are symmetric about the dot, which belongs to both. Each is connected, with no 2x2 block."
      assert all((c in shaded) == (mirrored(c, centre) in shaded) for c in grid)
      for galaxy in [[c for c in grid if c in shade or c == centre] for shade in [shaded, unshaded]]:
          assert connected(galaxy) and no_2x2(galaxy)
rules: [sudoku, shading, galaxies: red circle, arrow, cage]
answer: digits
