# ctc-wxkk82qye4
# The rules of "Galactic Union", by Tacosian.
define: |
  owner = unknown(range(len(clued(half))), per=grid, empty=True)
  def half_at(c):
      return [other for other in grid if owner[other] == index(clued(half), c)]
  def half(c: Cell, total: int):
      "A number totals its half of a galaxy, which is connected and lies within one region."
      assert c in half_at(c) and connected(half_at(c)) and distinct(digit[half_at(c)])
      assert sum(digit[half_at(c)]) == total and all(joined(regions, c, other) for other in half_at(c))
  def galaxy(edge: Edge):
      "The halves beside a dot turn into each other about it, and lie in different regions."
      for a, b in [edge, reversed(edge)]:
          assert all(mirrored(c, middle(a, b)) in half_at(b) for c in half_at(a)) and regions[a] != regions[b]
rules: [chaos-construction, half, galaxy: white dots, different-regions: black borders]
answer: [digits, regions]
