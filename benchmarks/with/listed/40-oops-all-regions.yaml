# ctc-7nrei23yv6
# The rules of "Oops! All Regions", by ChinStrap.
digits: 1-7
define: |
  filled = grid - clued(void)
  digit = unknown(digits, per=filled)
  regions = split(filled, size=7)
  def view(c):
      return [ray(c, move) - border for move in ORTHOGONAL if ray(c, move) - border][0]
  def void(c: Cell):
      "A grey cell is empty, and in no region."
      assert digit[c] is blank
  def room(c: Cell, n: int):
      assert digit[view(c)][digit[view(c)[0]] - 1] == n
  def layout():
      "No digit repeats in an inner line or a region. Each digit on the rim is a numbered room clue."
      assert all(distinct(digit[line - border]) for line in rows + columns)
      assert all(distinct(digit[region]) for region in regions)
      assert all(room(c, digit[c]) for c in border & filled if view(c))
  def counts_rim(c: Cell):
      assert digit[c] == len(border & regions[c])
rules:
  - layout
  - void: grey cells
  - room: squares
  - different-regions: black borders
  - {counts-rim: circles, all-given: true}
ignore: [grey borders, grey drawings]
