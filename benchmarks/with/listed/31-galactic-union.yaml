# ctc-wxkk82qye4
# The rules of "Galactic Union", by Tacosian.
define: |
  halves = split(grid)
  def half(c: Cell, total: int):
      "A number totals its half of a galaxy, which lies within one region."
      assert sum(digit[halves[c]]) == total and all(other in regions[c] for other in halves[c])
  def galaxy(edge: Edge):
      "The halves beside a dot turn into each other about it, and lie in different regions."
      a, b = edge
      assert all((c in halves[a]) == (mirrored(c, middle(a, b)) in halves[b]) for c in grid)
      assert all(mirrored(c, middle(a, b)) in halves[a] for c in halves[b]) and regions[a] != regions[b]
rules: [chaos-construction, half, galaxy: white dots, different-regions: black borders]
answer: [digits, regions]
