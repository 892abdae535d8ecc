# ctc-frb3c5cxkr
# The rules of "Smallest Chaotic Killer", by Belamis.
define: |
  def counts_regions(cells: Cells, total: int):
      "A killer cage's smallest digit is the number of regions that it touches."
      cage(cells, total)
      assert min(digit[cells]) == len(set(regions[c] for c in cells))
rules: [chaos-construction, counts-regions]
