# ctc-f4ec7xtau8
# The rules of "Spreading Through The Fog", by Rab3aron.
define: |
  def wide(c: Cell):
      assert digit[c] == sum(any(other in regions[c] for other in line) for line in columns)
  def tall(c: Cell):
      assert digit[c] == sum(any(other in regions[c] for other in line) for line in rows)
  def crossing(c: Cell):
      assert digit[c] == sum(any(other in region for other in rows[c] + columns[c]) for region in regions)
  def balance():
      "Just two circles share a digit, and just two squares. Together they total the same in each region."
      for marked in [clued(wide), clued(tall)]:
          assert sum(a == b for a, b in pairs(digit[marked])) == 1
      total = unknown(range(1, 46))
      assert all(sum(digit[(clued(wide) + clued(tall)) & region]) == total for region in regions)
rules: [chaos-construction, wide: circles, tall: squares, crossing: diamonds, balance]
