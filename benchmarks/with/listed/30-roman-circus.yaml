# ctc-cd0mh5vccv
# The rules of "Roman Circus", by Jeff Wajes.
define: |
  hue = unknown(["red", "green", "teal"], per=clued(ring_of))
  @draw("circle", "{shown}")
  def ring_of(c: Cell, shown: str):
      "Circles get three colours, unlike side by side. A digit counts the circles of its colour that hold it."
      assert shown in ["white", hue[c]] and hue[c] not in hue[near(c)]
      assert sum(hue[other] == hue[c] and digit[other] == digit[c] for other in clued(ring_of)) == digit[c]
rules: [sudoku, ring-of, x-pair, v-pair]
